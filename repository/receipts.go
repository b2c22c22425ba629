package repository

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Receipt records which game a request with an Idempotency-Key led to.
type Receipt struct {
	PlayerID  uuid.UUID
	Operation string
	Key       string

	RequestHash []byte
	GameID      uuid.UUID
}

// Receipt returns the receipt that is stored under a player's key for an operation, or ErrNotFound.
func (s *Store) Receipt(ctx context.Context, player uuid.UUID, operation, key string) (Receipt, error) {
	return one(ctx, s, pgx.RowToStructByPos[Receipt], `
		SELECT player_id, operation, key, request_hash, game_id
		FROM idempotency_keys WHERE player_id = $1 AND operation = $2 AND key = $3`,
		player, operation, key)
}

// PruneReceipts deletes the receipts that are over 24 hours old.
func (s *Store) PruneReceipts(ctx context.Context) error {
	_, err := s.prune(ctx, "idempotency_keys", `created_at < now() - interval '24 hours'`)
	return err
}

func (r *Receipt) queue(b *pgx.Batch) {
	if r != nil {
		b.Queue(`INSERT INTO idempotency_keys (player_id, operation, key, request_hash, game_id) VALUES ($1, $2, $3, $4, $5)`,
			r.PlayerID, r.Operation, r.Key, r.RequestHash, r.GameID)
	}
}
