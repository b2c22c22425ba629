package lobby

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// Rematch opens a game's rematch, or if someone else has, accepts it.
func (l *Lobby) Rematch(ctx context.Context, c account.Caller, id uuid.UUID) (*match.Game, error) {
	return storage.RetryOnConflict(func() (*match.Game, error) {
		// An update that changes nothing itself, for a deadline that has passed may have ended the game.
		var plan match.Plan
		old, err := l.games.UpdateFor(ctx, c, id, func(g *match.Game, _ time.Time) (err error) {
			plan, err = g.RematchPlan(c.ID)
			return err
		})
		if err != nil {
			return nil, err
		}
		if old.RematchID != uuid.Nil {
			return l.acceptRematch(ctx, c, old.RematchID)
		}
		rematch, err := l.newGame(c, plan)
		if err != nil {
			return nil, err
		}
		old.LinkRematch(rematch, rematch.CreatedAt)
		return rematch, l.games.Commit(ctx, storage.Commit{Games: []*match.Game{rematch, old}})
	})
}

// acceptRematch changes nothing for a caller who is not, or no longer, invited.
func (l *Lobby) acceptRematch(ctx context.Context, c account.Caller, id uuid.UUID) (*match.Game, error) {
	if _, err := l.games.Load(ctx, id); errors.Is(err, play.ErrNoGame) {
		return nil, storage.ErrConflict // on a cluster, the link can show a moment before the game
	}
	return l.games.UpdateFor(ctx, c, id, func(g *match.Game, now time.Time) error {
		if len(g.InvitationsOf(c.ID)) == 0 {
			return nil
		}
		return g.Join(match.Join{Player: c.Player, Seat: engine.NoSeat, Coin: tossCoin()}, now)
	})
}
