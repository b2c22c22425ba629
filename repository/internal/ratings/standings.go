package ratings

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/internal/storage"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

const selectStandings = `
	SELECT p.id, p.name, r.mu, r.sigma, r.games FROM ratings r JOIN players p ON p.id = r.player_id WHERE p.deleted_at IS NULL `

func scanStanding(row pgx.CollectableRow) (s search.Standing, err error) {
	err = row.Scan(&s.Player.ID, &s.Player.Name, &s.Rating.Mu, &s.Rating.Sigma, &s.Games)
	return s, err
}

// Standing returns a player's rating, or nil if they have finished no rated game or are deleted.
func (s *Store) Standing(ctx context.Context, player uuid.UUID) (*search.Standing, error) {
	standing, err := db.One(ctx, s.DB, scanStanding, selectStandings+`AND r.player_id = $1`, player)
	if errors.Is(err, storage.ErrNotFound) {
		return nil, nil
	}
	return &standing, err
}

// Leaderboard returns rated players, best first.
func (s *Store) Leaderboard(ctx context.Context, after search.Place, limit int) ([]search.Standing, error) {
	const order = `ORDER BY r.ordinal DESC, r.player_id DESC LIMIT $1`
	if after.Rank == 0 {
		return db.List(ctx, s.DB, scanStanding, selectStandings+order, limit)
	}
	return db.List(ctx, s.DB, scanStanding, selectStandings+`AND (r.ordinal, r.player_id) < ($2, $3) `+order, limit, after.Ordinal, after.PlayerID)
}
