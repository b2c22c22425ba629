package service

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
)

// Game returns a game that the caller may see.
func (s *Service) Game(ctx context.Context, c Caller, id uuid.UUID) (*match.Game, error) {
	g, err := s.load(ctx, id)
	if err != nil {
		return nil, err
	}
	if !g.VisibleTo(c.ID) {
		return nil, errNoGame
	}
	return g, nil
}

// CreateGame opens a game. Of an invited player, the plan needs only the id.
func (s *Service) CreateGame(ctx context.Context, c Caller, plan match.Plan, key Key) (*match.Game, error) {
	return s.once(ctx, c, key, func() (*match.Game, error) {
		if err := s.findInvited(ctx, plan.Seats); err != nil {
			return nil, err
		}
		return s.newGame(c, plan)
	})
}

func (s *Service) newGame(c Caller, plan match.Plan) (*match.Game, error) {
	g, err := match.New(uuid.New(), c.ID, plan, tossCoin(), s.Now())
	if err == nil && g.Visibility == match.Private {
		g.JoinCodeHash = account.HashJoinCode(g.ID, c.secret.JoinCode(g.ID))
	}
	return g, err
}

func (s *Service) findInvited(ctx context.Context, seats []match.Seat) error {
	for i, seat := range seats {
		if !seat.Invited {
			continue
		}
		p, err := s.Player(ctx, seat.Player.ID)
		if fault.Is(err, fault.NotFound) || p.Deleted {
			return fault.BadField(fmt.Sprintf("seats[%d].player_id", i), fault.UnknownValue, "there is no such player; GET /v1/players?username= finds an id")
		} else if err != nil {
			return err
		}
		seats[i].Player = &p.Player
	}
	return nil
}

// Join is a request for a seat.
type Join struct {
	Seat   engine.Seat // NoSeat for any
	Colors []match.Color
	Code   string
}

// Join seats the caller.
func (s *Service) Join(ctx context.Context, c Caller, id uuid.UUID, j Join) (*match.Game, error) {
	return s.update(ctx, id, func(g *match.Game, now time.Time) error {
		if !g.VisibleTo(c.ID) && !opens(j.Code, g) {
			return errNoGame
		}
		return g.Join(match.Join{Player: c.Player, Seat: j.Seat, Colors: j.Colors, Coin: tossCoin()}, now)
	})
}

// Leave takes the caller out of a game that has not started, or out of the way of one that goes on without them.
func (s *Service) Leave(ctx context.Context, c Caller, id uuid.UUID) (*match.Game, error) {
	g, err := s.updateFor(ctx, c, id, func(g *match.Game, now time.Time) error { return g.Leave(c.ID, now) })
	if err != nil || g.Status != match.Active {
		return g, err
	}
	defer s.hub.Announce(c.ID)
	return g, s.store.LeaveGame(ctx, c.ID, id)
}

// Resign takes one of the caller's seats out of the race. The seat may be NoSeat if they have only one.
func (s *Service) Resign(ctx context.Context, c Caller, id uuid.UUID, seat engine.Seat) (*match.Game, error) {
	return s.updateFor(ctx, c, id, func(g *match.Game, now time.Time) error { return g.Resign(c.ID, seat, now) })
}
