package service

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/repository"
)

// Rematch opens a game's rematch, or if someone else has, accepts it.
func (s *Service) Rematch(ctx context.Context, c Caller, id uuid.UUID) (*match.Game, error) {
	return untilSettled(func() (*match.Game, error) {
		// An update that changes nothing itself, for a deadline that has passed may have ended the game.
		var plan match.Plan
		old, err := s.updateFor(ctx, c, id, func(g *match.Game, _ time.Time) (err error) {
			plan, err = g.RematchPlan(c.ID)
			return err
		})
		if err != nil {
			return nil, err
		}
		if old.RematchID != uuid.Nil {
			return s.acceptRematch(ctx, c, old.RematchID)
		}
		rematch, err := s.newGame(c, plan)
		if err != nil {
			return nil, err
		}
		old.LinkRematch(rematch, rematch.CreatedAt)
		return rematch, s.save(ctx, repository.Write{Games: []*match.Game{rematch, old}})
	})
}

// acceptRematch changes nothing for a caller who is not, or no longer, invited.
func (s *Service) acceptRematch(ctx context.Context, c Caller, id uuid.UUID) (*match.Game, error) {
	return s.updateFor(ctx, c, id, func(g *match.Game, now time.Time) error {
		if len(g.InvitationsOf(c.ID)) == 0 {
			return nil
		}
		return g.Join(match.Join{Player: c.Player, Seat: engine.NoSeat, Coin: tossCoin()}, now)
	})
}
