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
	return list(ctx, s, pgx.RowTo[uuid.UUID], claim("games", "due_at", "id"), limit, lease.Seconds())
}

// claim writes the statement behind all due work: take the $1 rows that have been due longest, and make them due
// again in $2 seconds. Finishing the work rewrites the column; if a replica dies first, the lease just runs out.
func claim(table, column, returning string) string {
	return `
		UPDATE ` + table + ` SET ` + column + ` = now() + make_interval(secs => $2)
		WHERE id = ANY (ARRAY(
			SELECT id FROM ` + table + ` WHERE ` + column + ` <= now() ORDER BY ` + column + `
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
