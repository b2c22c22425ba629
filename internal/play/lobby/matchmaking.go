package lobby

import (
	"context"
	"errors"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// maxMatchmakingQueue is the most callers that wait on one replica for their turn at matchmaking with the same settings.
const maxMatchmakingQueue = 1000

// FindMatch seats the caller in the game that waits with the plan's settings, or opens the plan's game.
func (l *Lobby) FindMatch(ctx context.Context, c account.Caller, plan match.Plan, key play.Key) (*match.Game, error) {
	// The database keeps matchmaking correct. Taking turns only spares a crowd from losing races to each other.
	// Callers with other settings are in no race with them.
	leave, err := l.matchmaking.Enter(ctx, plan.MatchmakingKey())
	if err != nil {
		return nil, err
	}
	defer leave()

	return l.games.Once(ctx, c, key, func() (*match.Game, error) {
		g, err := l.store.WaitingMatch(ctx, plan.Settings)
		if errors.Is(err, storage.ErrNotFound) {
			return l.newGame(c, plan)
		} else if err != nil {
			return nil, err
		}
		now := l.store.Now()
		if !now.Before(g.DueAt()) {
			if err := l.games.KeepTime(ctx, g.ID); err != nil {
				return nil, err
			}
			return nil, storage.ErrConflict // look again
		}
		return g, g.JoinMatch(c.Player, plan.Seats[0].Colors, plan.ExpiresIn, tossCoin(), now)
	})
}
