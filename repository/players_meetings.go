package repository

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// These queries take a player as $1, and give a boolean.
const (
	// blockedSQL asks whether the player blocks any of the players $2, or is blocked by one.
	blockedSQL = `SELECT count(*) > 0 FROM blocks WHERE player_id = $1 AND blocked_id = ANY ($2) OR blocked_id = $1 AND player_id = ANY ($2)`
	// acquaintedSQL asks whether the player has finished a game with the player $2.
	acquaintedSQL = `SELECT EXISTS (
		SELECT 1 FROM participants a JOIN participants b ON b.game_id = a.game_id AND b.created_at = a.created_at
		WHERE a.player_id = $1 AND b.player_id = $2 AND a.status = 'finished' AND a.side IS NOT NULL AND b.side IS NOT NULL LIMIT 1)`
)

// Blocked reports whether a player blocks any of the others, or is blocked by one.
func (s *Players) Blocked(ctx context.Context, player uuid.UUID, others []uuid.UUID) (bool, error) {
	return db.One(ctx, s.DB, pgx.RowTo[bool], blockedSQL, player, others)
}
