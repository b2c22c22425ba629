package games

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// ClaimDeadlines returns up to limit games whose clock has run out or whose wait has expired,
// and hides them from other claims for the length of the lease.
func (s *Store) ClaimDeadlines(ctx context.Context, limit int, lease time.Duration) ([]uuid.UUID, error) {
	return db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], claim("due_at", "ORDER BY due_at"), limit, lease.Seconds())
}

// ClaimBotTurns is like [Store.ClaimDeadlines], for the games where a bot is to move: one that thinks, or a quick one.
// Those in which a person waits come first.
func (s *Store) ClaimBotTurns(ctx context.Context, thinking bool, limit int, lease time.Duration) ([]uuid.UUID, error) {
	return db.List(ctx, s.DB, pgx.RowTo[uuid.UUID],
		claim("bot_due_at", "AND bot_thinks = $3 ORDER BY bot_awaited DESC, bot_due_at"), limit, lease.Seconds(), thinking)
}

// claim takes $1 games that are due, and makes them due again in $2 seconds. The commit that does the work rewrites the
// column; if a replica dies first, the lease just runs out.
func claim(column, choice string) string {
	return `
		UPDATE games SET ` + column + ` = now() + make_interval(secs => $2)
		WHERE id = ANY (ARRAY(SELECT id FROM games WHERE ` + column + ` <= now() ` + choice + ` LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED))
		RETURNING id`
}
