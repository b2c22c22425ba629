package repository

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/search"
)

const selectStandings = `
	SELECT p.id, p.name, r.mu, r.sigma, r.games FROM ratings r JOIN players p ON p.id = r.player_id WHERE p.deleted_at IS NULL `

func scanStanding(row pgx.CollectableRow) (s search.Standing, err error) {
	err = row.Scan(&s.Player.ID, &s.Player.Name, &s.Rating.Mu, &s.Rating.Sigma, &s.Games)
	return s, err
}

// Standing returns a player's rating, or nil if they have finished no rated game or are deleted.
func (s *Store) Standing(ctx context.Context, player uuid.UUID) (*search.Standing, error) {
	standing, err := one(ctx, s, scanStanding, selectStandings+`AND r.player_id = $1`, player)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return &standing, err
}

// Leaderboard returns rated players, best first.
func (s *Store) Leaderboard(ctx context.Context, after search.Place, limit int) ([]search.Standing, error) {
	const order = `ORDER BY r.ordinal DESC, r.player_id DESC LIMIT $1`
	if after.Rank == 0 {
		return list(ctx, s, scanStanding, selectStandings+order, limit)
	}
	return list(ctx, s, scanStanding, selectStandings+`AND (r.ordinal, r.player_id) < ($2, $3) `+order, limit, after.Ordinal, after.PlayerID)
}

// Results returns a player's results in each layout that they have finished a game of.
func (s *Store) Results(ctx context.Context, player uuid.UUID, publicOnly bool) ([]search.Results, error) {
	return list(ctx, s, pgx.RowToStructByPos[search.Results], `
		SELECT layout, count(*), count(*) FILTER (WHERE won), round(avg(rank), 2)::float8
		FROM participants WHERE player_id = $1 AND rank IS NOT NULL AND (public OR NOT $2)
		GROUP BY layout ORDER BY count(*) DESC, layout`,
		player, publicOnly)
}
