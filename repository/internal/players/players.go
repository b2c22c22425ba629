// Package players stores accounts and their tokens.
package players

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Store keeps players.
type Store struct{ DB *db.DB }

const selectAccounts = `
	SELECT id, name, deleted_at IS NOT NULL, coalesce(username, ''), coalesce(password_hash, ''), created_at FROM players `

func scanAccount(row pgx.CollectableRow) (a account.Account, err error) {
	err = row.Scan(&a.ID, &a.Name, &a.Deleted, &a.Username, &a.PasswordHash, &a.CreatedAt)
	return a, err
}

// CreateAccount stores a player with their first token.
func (s *Store) CreateAccount(ctx context.Context, a account.Account, t account.Token, secret account.Secret) error {
	hash := secret.Hash()
	return explainUsername(db.Exec(ctx, s.DB, `
		WITH player AS (INSERT INTO players (id, name, username, password_hash, created_at) VALUES ($1, $2, $3, $4, $5))
		INSERT INTO tokens (id, player_id, hash, device, created_at) VALUES ($6, $1, $7, $8, $5)`,
		a.ID, a.Name, db.OrNull(a.Username), db.OrNull(a.PasswordHash), a.CreatedAt, t.ID, hash[:], db.OrNull(t.Device)))
}

func explainUsername(err error) error {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.ConstraintName == "players_username" {
		return fault.New(fault.UsernameTaken, "This username is taken. Choose another, or sign in.")
	}
	return err
}

// Account returns a player, deleted or not, or storage.ErrNotFound.
func (s *Store) Account(ctx context.Context, id uuid.UUID) (account.Account, error) {
	return db.One(ctx, s.DB, scanAccount, selectAccounts+`WHERE id = $1`, id)
}

// AccountByUsername returns the player with a username in any letter case, or storage.ErrNotFound.
func (s *Store) AccountByUsername(ctx context.Context, username string) (account.Account, error) {
	return db.One(ctx, s.DB, scanAccount, selectAccounts+`WHERE lower(username COLLATE "C") = lower($1 COLLATE "C")`, username)
}

// UpdateAccount replaces a name and credentials. It returns storage.ErrConflict if they are no longer those of was.
func (s *Store) UpdateAccount(ctx context.Context, was, is account.Account) error {
	return explainUsername(db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		b.Queue(`
			UPDATE players SET name = $2, username = $3, password_hash = $4
			WHERE id = $1 AND deleted_at IS NULL AND (name, username, password_hash) IS NOT DISTINCT FROM ($5, $6, $7)`,
			is.ID, is.Name, db.OrNull(is.Username), db.OrNull(is.PasswordHash), was.Name, db.OrNull(was.Username), db.OrNull(was.PasswordHash),
		).Exec(db.ConflictIfNone)
	}, func(b *pgx.Batch) {
		if is.Name != was.Name {
			b.Queue(countRename, is.ID)
		}
	}))
}

// countRename changes the mark of each of a player's games, by which their followers learn of a new name.
const countRename = `
	UPDATE games SET renames = renames + 1 WHERE id = ANY (ARRAY(
		SELECT id FROM games WHERE id IN (SELECT game_id FROM participants WHERE player_id = $1 AND unfinished)
		ORDER BY id FOR NO KEY UPDATE))`

// DeleteAccount removes all that names or signs in a player. It returns storage.ErrConflict while they take part in a waiting
// game or still race in an active one. It holds the lock that taking a seat needs, so neither can slip past the other.
func (s *Store) DeleteAccount(ctx context.Context, id uuid.UUID) error {
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		b.Queue(`
			UPDATE players SET name = '', username = NULL, password_hash = NULL, deleted_at = coalesce(deleted_at, now())
			WHERE id = $1`, id)
		b.Queue(`
			SELECT WHERE NOT EXISTS (
				SELECT FROM participants p JOIN games g ON g.id = p.game_id
				WHERE p.player_id = $1 AND p.unfinished AND NOT p.has_left AND (g.status = 'waiting' OR EXISTS (
					SELECT FROM seats s WHERE s.game_id = g.id AND s.player_id = $1 AND s.state = 'playing')))`, id,
		).Exec(db.ConflictIfNone)
	}, func(b *pgx.Batch) {
		b.Queue(`DELETE FROM tokens WHERE player_id = $1`, id)
		b.Queue(countRename, id)
		b.Queue(`
			WITH RECURSIVE labelled AS (
				SELECT g.id, g.rematch_game_id FROM participants p JOIN games g ON g.id = p.game_id WHERE p.player_id = $1 AND g.creator_id = $1
				UNION -- schema 4 copied a creator's labels into rematches that others asked for
				SELECT g.id, g.rematch_game_id FROM labelled JOIN games g ON g.id = labelled.rematch_game_id)
			UPDATE seats SET label = NULL WHERE label IS NOT NULL AND game_id IN (SELECT id FROM labelled)`, id)
	})
}
