package games

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// ClaimDeadlines returns up to limit games whose clock has run out or whose wait has expired,
// and hides them from other claims for the length of the lease.
func (s *Store) ClaimDeadlines(ctx context.Context, limit int, lease time.Duration) ([]uuid.UUID, error) {
	return s.claim(ctx, "due_at", "true", "due_at", limit, lease)
}

// ClaimBotTurns is like [Store.ClaimDeadlines], for the games where a bot is to move: one that thinks, or a quick one.
// Those in which a person waits come first.
func (s *Store) ClaimBotTurns(ctx context.Context, thinking bool, limit int, lease time.Duration) ([]uuid.UUID, error) {
	return s.claim(ctx, "bot_due_at", fmt.Sprint("bot_thinks = ", thinking), "bot_awaited DESC, bot_due_at", limit, lease)
}

// claim takes games that are due, and makes them due again after the lease. The commit that does the work rewrites the
// column; if a replica dies first, the lease just runs out.
func (s *Store) claim(ctx context.Context, column, condition, order string, limit int, lease time.Duration) ([]uuid.UUID, error) {
	return db.Take(ctx, s.DB, pgx.RowTo[uuid.UUID], db.Claim{
		Table: "games", ShardKey: "id", Due: column + ` <= now() AND ` + condition, Order: order,
		Set: column + ` = now() + make_interval(secs => $1)`, Returning: "id",
	}, limit, lease.Seconds())
}
