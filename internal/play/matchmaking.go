package play

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/player"
)

// maxMatchmakingQueue is the most callers that wait on one replica for their turn at matchmaking with the same settings.
const maxMatchmakingQueue = 1000

// FindMatch seats the caller in the game that waits with the plan's settings, or opens the plan's game.
func (l *Lobby) FindMatch(ctx context.Context, c player.Caller, plan game.Plan, key Key) (*game.Game, error) {
	// The database keeps matchmaking correct. Taking turns only spares a crowd from losing races to each other.
	// Callers with other settings are in no race with them.
	leave, err := l.matchmaking.Enter(ctx, plan.MatchmakingKey())
	if err != nil {
		return nil, err
	}
	defer leave()

	return storage.RetryOnConflict(func() (*game.Game, error) {
		g, err := l.games.Once(ctx, c, key, func() (*game.Game, error) { return l.seat(ctx, c, plan) })
		if errors.Is(err, game.ErrKeptApart) { // by a block that came in between
			err = storage.ErrConflict
		}
		return g, err
	})
}

// seat finds the caller a table. Only blocks make more than one wait with the same settings.
func (l *Lobby) seat(ctx context.Context, c player.Caller, plan game.Plan) (*game.Game, error) {
	tables, err := l.games.Store.WaitingMatches(ctx, plan.Settings)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(tables, func(g *game.Game) bool { return len(g.SeatsOf(c.ID)) > 0 }); i >= 0 {
		return l.sitAt(ctx, c, plan, tables[i])
	}
	var passedOver []uuid.UUID
	for _, g := range tables {
		if blocked, err := l.players.Blocked(ctx, c.ID, g.Participants()); err != nil {
			return nil, err
		} else if !blocked {
			return l.sitAt(ctx, c, plan, g)
		}
		passedOver = append(passedOver, g.ID)
	}
	g, err := l.newGame(c, plan)
	if err == nil {
		g.PassedOver = passedOver
	}
	return g, err
}

func (l *Lobby) sitAt(ctx context.Context, c player.Caller, plan game.Plan, g *game.Game) (*game.Game, error) {
	now := l.games.Store.Now()
	if !now.Before(g.DueAt()) {
		return nil, cmp.Or(l.games.KeepTime(ctx, g.ID), storage.ErrConflict) // look again
	}
	return g, g.JoinMatch(c.Player, plan.Seats[0].Colors, plan.ExpiresIn, tossCoin(), now)
}
