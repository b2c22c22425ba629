// Package lobby gets players into games and out again: creating, joining, leaving, rematches and matchmaking.
package lobby

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// Store finds players and their games.
type Store interface {
	Now() time.Time
	Account(ctx context.Context, id uuid.UUID) (account.Account, error)
	WaitingMatches(ctx context.Context, settings match.Settings) ([]*match.Game, error)
	Blocked(ctx context.Context, player uuid.UUID, others []uuid.UUID) (bool, error)
	UnfinishedGames(ctx context.Context, player uuid.UUID) ([]*match.Game, error)
	LeaveGame(ctx context.Context, player, game uuid.UUID) error
}

// Lobby seats players.
type Lobby struct {
	store        Store
	games        *play.Games
	inboxChanged func(player uuid.UUID)
	matchmaking  *gate.Keyed[string] // by settings
}

// New returns a lobby. It calls inboxChanged when an inbox changes though no game does.
func New(store Store, games *play.Games, inboxChanged func(player uuid.UUID)) *Lobby {
	return &Lobby{store, games, inboxChanged, gate.NewKeyed[string]("matching players", 1, maxMatchmakingQueue)}
}

func tossCoin() match.Coin { return match.Coin(rand.Uint32()) } //nolint:gosec // the runtime seeds it, and uses ChaCha8

// Create opens a game. Of an invited player, the plan needs only the id.
func (l *Lobby) Create(ctx context.Context, c account.Caller, plan match.Plan, key play.Key) (*match.Game, error) {
	return l.games.Once(ctx, c, key, func() (*match.Game, error) {
		if err := l.findInvited(ctx, plan.Seats); err != nil {
			return nil, err
		}
		g, err := l.newGame(c, plan)
		if err == nil && g.Start != g.Rules.Layout.Start() { // a bot's first move from there would be a hint
			err = l.games.AllowAdvice(ctx, c.ID, g.Start)
		}
		return g, err
	})
}

func (l *Lobby) newGame(c account.Caller, plan match.Plan) (*match.Game, error) {
	g, err := match.New(uuid.New(), c.ID, plan, tossCoin(), l.store.Now())
	if err == nil && g.Visibility == match.Private {
		g.JoinCodeHash = account.HashJoinCode(g.ID, c.Secret.JoinCode(g.ID, 0))
	}
	return g, err
}

func (l *Lobby) findInvited(ctx context.Context, seats []match.Seat) error {
	for i, seat := range seats {
		if !seat.Invited {
			continue
		}
		p, err := l.store.Account(ctx, seat.Player.ID)
		if errors.Is(err, storage.ErrNotFound) || p.Deleted {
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
	Seat    engine.Seat // NoSeat for any
	Colors  []match.Color
	Code    string
	HoldFor time.Duration
}

// Join seats the caller.
func (l *Lobby) Join(ctx context.Context, c account.Caller, id uuid.UUID, j Join) (*match.Game, error) {
	return l.games.Update(ctx, id, func(g *match.Game, now time.Time) error {
		if !g.VisibleTo(c.ID) && !account.Opens(j.Code, g) {
			return play.ErrNoGame
		}
		return g.Join(match.Join{Player: c.Player, Seat: j.Seat, Colors: j.Colors, Coin: tossCoin(), HoldFor: j.HoldFor}, now)
	})
}

// Leave takes the caller out of a game that has not started, or out of the way of one that goes on without them.
func (l *Lobby) Leave(ctx context.Context, c account.Caller, id uuid.UUID) (*match.Game, error) {
	g, err := l.games.UpdateFor(ctx, c, id, func(g *match.Game, now time.Time) error { return g.Leave(c.ID, now) })
	if err != nil || g.Status != match.Active {
		return g, err
	}
	defer l.inboxChanged(c.ID)
	return g, l.store.LeaveGame(ctx, c.ID, id)
}

// Withdraw takes a player out of all their games, by leaving or resigning.
func (l *Lobby) Withdraw(ctx context.Context, player uuid.UUID) error {
	games, err := l.store.UnfinishedGames(ctx, player)
	damage, damaged := errors.AsType[match.DamageError](err)
	if err != nil && !damaged {
		return err
	}
	for id := range damage { // which cannot be resigned
		if err := l.store.LeaveGame(ctx, player, id); err != nil {
			return err
		}
	}
	for _, g := range games {
		if _, err := l.games.Update(ctx, g.ID, func(g *match.Game, now time.Time) error { return g.Withdraw(player, now) }); err != nil {
			return err
		}
	}
	return nil
}
