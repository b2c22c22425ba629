package players

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/internal/storage"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Bearer returns who holds a token, and the token's id; or storage.ErrNotFound.
func (s *Store) Bearer(ctx context.Context, secret account.Secret) (player match.Player, tokenID uuid.UUID, err error) {
	hash := secret.Hash()
	tokenID, err = db.One(ctx, s.DB, func(row pgx.CollectableRow) (id uuid.UUID, err error) {
		err = row.Scan(&id, &player.ID, &player.Name)
		return id, err
	}, `SELECT t.id, p.id, p.name FROM tokens t JOIN players p ON p.id = t.player_id WHERE t.hash = $1`, hash[:])
	return player, tokenID, err
}

// CreateToken gives an account another token. It returns storage.ErrConflict if the account's password has changed since it
// was read, or the account has been deleted.
func (s *Store) CreateToken(ctx context.Context, a account.Account, t account.Token, secret account.Secret) error {
	oldest := revocation{player: a.ID}
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		QueueLock(s.DB, b, a.ID, func(is account.Account) error { return db.ConflictIf(is.Deleted || is.PasswordHash != a.PasswordHash) })
		oldest.queueDelete(b, `id IN (SELECT id FROM tokens WHERE player_id = $1 ORDER BY created_at DESC, id DESC OFFSET $2)`, account.MaxTokens-1)
	}, func(b *pgx.Batch) {
		s.queueRevoked(b, oldest)
		queueToken(b, a.ID, t, secret)
	})
}

func queueToken(b *pgx.Batch, player uuid.UUID, t account.Token, secret account.Secret) {
	hash := secret.Hash()
	b.Queue(`INSERT INTO tokens (id, player_id, hash, device, created_at) VALUES ($1, $2, $3, $4, $5)`,
		t.ID, player, hash[:], db.OrNull(t.Device), t.CreatedAt)
}

// Tokens returns a player's tokens, newest first.
func (s *Store) Tokens(ctx context.Context, player uuid.UUID, after search.Cursor, limit int) ([]account.Token, error) {
	return db.List(ctx, s.DB, pgx.RowToStructByPos[account.Token], `
		SELECT id, coalesce(device, ''), created_at FROM tokens
		WHERE player_id = $1 AND ($2 OR (created_at, id) < ($3, $4))
		ORDER BY created_at DESC, id DESC LIMIT $5`,
		player, after.IsZero(), after.CreatedAt, after.ID, limit)
}

// DeleteToken revokes one of a player's tokens, or returns storage.ErrNotFound.
func (s *Store) DeleteToken(ctx context.Context, player, id uuid.UUID) error {
	r := revocation{player: player}
	err := db.Transact(ctx, s.DB, func(b *pgx.Batch) { r.queueDelete(b, `id = $2`, id) }, func(b *pgx.Batch) { s.queueRevoked(b, r) })
	if err == nil && len(r.tokens) == 0 {
		return storage.ErrNotFound
	}
	return err
}

// RevokedTokens returns 1 for each of the tokens that no longer exists.
func (s *Store) RevokedTokens(ctx context.Context, tokens []uuid.UUID) (map[uuid.UUID]int64, error) {
	return db.Numbers(ctx, s.DB, `SELECT t.id, 1 FROM unnest($1::uuid[]) t (id) WHERE NOT EXISTS (SELECT FROM tokens WHERE id = t.id)`, tokens)
}
