package repository

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// ClaimDeadlines returns up to limit games whose clock has run out or whose wait has expired,
// and hides them from other claims for the length of the lease.
func (s *Store) ClaimDeadlines(ctx context.Context, limit int, lease time.Duration) ([]uuid.UUID, error) {
	return list(ctx, s, pgx.RowTo[uuid.UUID], claim("games", "due_at", "true", "id"), limit, lease.Seconds())
}

// ClaimBotTurns is like [Store.ClaimDeadlines], for the games where a bot is to move: one that thinks, or a quick one.
func (s *Store) ClaimBotTurns(ctx context.Context, thinking bool, limit int, lease time.Duration) ([]uuid.UUID, error) {
	return list(ctx, s, pgx.RowTo[uuid.UUID], claim("games", "bot_due_at", "bot_thinks = $3", "id"), limit, lease.Seconds(), thinking)
}

// claim writes the statement behind all due work: take the $1 rows that have been due longest, and make them due
// again in $2 seconds. Finishing the work rewrites the column; if a replica dies first, the lease just runs out.
func claim(table, column, condition, returning string) string {
	return `
		UPDATE ` + table + ` SET ` + column + ` = now() + make_interval(secs => $2)
		WHERE id = ANY (ARRAY(
			SELECT id FROM ` + table + ` WHERE ` + column + ` <= now() AND ` + condition + ` ORDER BY ` + column + `
			LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED))
		RETURNING ` + returning
}

// prune deletes the rows that meet a condition, in statements that stay short, and returns how many.
func (s *Store) prune(ctx context.Context, table, condition string, args ...any) (total int64, err error) {
	for {
		deleted, err := s.exec(ctx,
			`DELETE FROM `+table+` WHERE ctid = ANY (ARRAY(SELECT ctid FROM `+table+` WHERE `+condition+` LIMIT 5000))`, args...)
		if total += deleted; deleted == 0 {
			return total, err
		}
	}
}
