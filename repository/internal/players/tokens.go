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
	hash := secret.Hash()
	created, err := db.Count(ctx, s.DB, `
		WITH player AS (SELECT id FROM players WHERE id = $1 AND password_hash = $2 FOR SHARE),
		surplus AS (
			DELETE FROM tokens WHERE id IN (
				SELECT t.id FROM tokens t JOIN player p ON p.id = t.player_id ORDER BY t.created_at DESC, t.id DESC OFFSET $3))
		INSERT INTO tokens (id, player_id, hash, device, created_at) SELECT $4, id, $5, $6, $7 FROM player`,
		a.ID, a.PasswordHash, account.MaxTokens-1, t.ID, hash[:], db.OrNull(t.Device), t.CreatedAt)
	if err == nil && created == 0 {
		return storage.ErrConflict
	}
	return err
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
	deleted, err := db.Count(ctx, s.DB, `DELETE FROM tokens WHERE player_id = $1 AND id = $2`, player, id)
	if err == nil && deleted == 0 {
		return storage.ErrNotFound
	}
	return err
}

// RevokedTokens returns 1 for each of the tokens that no longer exists.
func (s *Store) RevokedTokens(ctx context.Context, tokens []uuid.UUID) (map[uuid.UUID]int64, error) {
	return db.Numbers(ctx, s.DB, `SELECT t.id, 1 FROM unnest($1::uuid[]) t (id) WHERE NOT EXISTS (SELECT FROM tokens WHERE id = t.id)`, tokens)
}
