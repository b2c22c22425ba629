package repository

import (
	"context"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Confirm returns once all that can be read of a game is as safe from a failover as a commit is.
//
// A commit that stopped waiting for its synchronous standby is visible, yet exists only on the primary.
// The standby receives commits in order, so a write that changes nothing waits for that one too.
func (s *Games) Confirm(ctx context.Context, game uuid.UUID) error {
	return db.Exec(ctx, s.DB, `UPDATE games SET ply = ply WHERE id = $1`, game)
}
