package repository

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/account"
)

const profileColumns = `p.id, p.name, p.deleted_at IS NOT NULL, coalesce(p.username, ''), p.created_at`

func profileFields(p *account.Profile) []any {
	return []any{&p.ID, &p.Name, &p.Deleted, &p.Username, &p.CreatedAt}
}

func scanProfile(row pgx.CollectableRow) (p account.Profile, err error) {
	err = row.Scan(profileFields(&p)...)
	return p, err
}

// CreatePlayer stores a player with their first token.
func (s *Store) CreatePlayer(ctx context.Context, p account.Profile, t account.Token, secret account.Secret) error {
	hash := secret.Hash()
	_, err := s.exec(ctx, `
		WITH player AS (INSERT INTO players (id, name, created_at) VALUES ($1, $2, $3))
		INSERT INTO tokens (id, player_id, hash, device, created_at) VALUES ($4, $1, $5, $6, $3)`,
		p.ID, p.Name, p.CreatedAt, t.ID, hash[:], orNull(t.Device))
	return err
}

// Player returns a player's profile, deleted or not, or ErrNotFound.
func (s *Store) Player(ctx context.Context, id uuid.UUID) (account.Profile, error) {
	return one(ctx, s, scanProfile, `SELECT `+profileColumns+` FROM players p WHERE p.id = $1`, id)
}

// Bearer returns who holds a token, and the token's id; or ErrNotFound.
func (s *Store) Bearer(ctx context.Context, secret account.Secret) (p account.Profile, tokenID uuid.UUID, err error) {
	hash := secret.Hash()
	p, err = one(ctx, s, func(row pgx.CollectableRow) (p account.Profile, err error) {
		err = row.Scan(append(profileFields(&p), &tokenID)...)
		return p, err
	}, `SELECT `+profileColumns+`, t.id FROM tokens t JOIN players p ON p.id = t.player_id WHERE t.hash = $1`, hash[:])
	return p, tokenID, err
}
