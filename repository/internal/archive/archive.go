// Package archive answers questions about many games.
package archive

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/repository/internal/db"
	"github.com/sternhalma/sternhalma/repository/internal/games"
)

// Store reads the archive.
type Store struct{ DB *db.DB }

// GameIDs returns the ids of all games, in order, a page at a time. The first page is after uuid.Nil.
func (s *Store) GameIDs(ctx context.Context, after uuid.UUID, limit int) ([]uuid.UUID, error) {
	return db.List(ctx, s.DB, pgx.RowTo[uuid.UUID], `SELECT id FROM games WHERE id > $1 ORDER BY id LIMIT $2`, after, limit)
}

// RatedGamesSince returns the rated games that have finished since a time, in that order. It may read the whole archive.
func (s *Store) RatedGamesSince(ctx context.Context, since time.Time) ([]uuid.UUID, error) {
	return db.ListWithoutTimeout(ctx, s.DB, pgx.RowTo[uuid.UUID], `
		SELECT id FROM games WHERE rated AND status = 'finished' AND `+games.HasLifetime+` && tstzrange($1::timestamptz, NULL)
		ORDER BY finished_at, id`, pgx.QueryExecModeExec, since)
}

// CountGames returns the number of games stored.
func (s *Store) CountGames(ctx context.Context) (int, error) {
	return db.One(ctx, s.DB, pgx.RowTo[int], `SELECT count(*) FROM games`)
}

// CountActiveGames returns the number of games being played. Its cost does not grow with the archive.
func (s *Store) CountActiveGames(ctx context.Context) (int, error) {
	return db.One(ctx, s.DB, pgx.RowTo[int], `SELECT count(DISTINCT game_id) FROM participants WHERE unfinished AND status = 'active'`)
}

// Results returns a player's results in each layout that they have finished a game of.
func (s *Store) Results(ctx context.Context, player uuid.UUID, publicOnly bool) ([]search.Results, error) {
	return db.List(ctx, s.DB, pgx.RowToStructByPos[search.Results], `
		SELECT layout, count(*), count(*) FILTER (WHERE won), count(*) FILTER (WHERE rank = 1 AND NOT won), round(avg(rank), 2)::float8
		FROM participants WHERE player_id = $1 AND rank IS NOT NULL AND (public OR NOT $2)
		GROUP BY layout ORDER BY count(*) DESC, layout`,
		player, publicOnly)
}
