package service

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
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
			return s.acceptRematch(ctx, c, old)
		}
		rematch, err := s.newGame(c, plan)
		if err != nil {
			return nil, err
		}
		old.LinkRematch(rematch, rematch.CreatedAt)
		return rematch, s.save(ctx, repository.Write{Games: []*match.Game{rematch, old}})
	})
}

// acceptRematch lets a player of the old game in even after they have declined, if a seat is still open.
func (s *Service) acceptRematch(ctx context.Context, c Caller, old *match.Game) (*match.Game, error) {
	return s.update(ctx, old.RematchID, func(g *match.Game, now time.Time) error {
		if g.Over() || len(old.SeatsOf(c.ID)) == 0 {
			if !g.VisibleTo(c.ID) {
				return fault.New(fault.GameNotActive, "The rematch is no longer open to you. Create a new game.")
			}
			return nil
		}
		return g.Join(match.Join{Player: c.Player, Seat: engine.NoSeat, Coin: tossCoin()}, now)
	})
}
