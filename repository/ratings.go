package repository

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/internal/search"
)

// needsRating reports whether the game's unsaved events finish a rated game. Only one write can win that swap.
func needsRating(g *match.Game) bool {
	return g.Rated && g.Unsaved[len(g.Unsaved)-1].Type == match.GameFinished
}

// rate updates the players' ratings, in the transaction that finishes their game.
func rate(ctx context.Context, tx pgx.Tx, g *match.Game) error {
	players := make([]uuid.UUID, len(g.Seats))
	for i, s := range g.Seats {
		players[i] = s.Player.ID
	}
	before, err := lockRatings(ctx, tx, players)
	if err != nil {
		return err
	}

	var (
		sides [][]rating.Rating
		ranks []int
	)
	for i, player := range players {
		side := g.Rules.Layout.Side(engine.Seat(i))
		if side == len(sides) {
			sides, ranks = append(sides, nil), append(ranks, g.State.Seats[i].Rank)
		}
		sides[side] = append(sides[side], before[player])
	}
	sides = rating.Update(sides, ranks)

	var b pgx.Batch
	for i, player := range players {
		side := g.Rules.Layout.Side(engine.Seat(i))
		was, is := before[player], sides[side][0]
		sides[side] = sides[side][1:]
		b.Queue(`UPDATE ratings SET mu = $2, sigma = $3, ordinal = $4, games = games + 1 WHERE player_id = $1`,
			player, is.Mu, is.Sigma, is.Ordinal())
		b.Queue(`INSERT INTO rating_changes (game_id, player_id, mu_before, sigma_before, mu_after, sigma_after) VALUES ($1, $2, $3, $4, $5, $6)`,
			g.ID, player, was.Mu, was.Sigma, is.Mu, is.Sigma)
	}
	return tx.SendBatch(ctx, &b).Close()
}

// lockRatings returns the players' ratings, giving newcomers the initial one. It locks them in id order,
// so that games which finish together take turns and do not deadlock.
func lockRatings(ctx context.Context, tx pgx.Tx, players []uuid.UUID) (map[uuid.UUID]rating.Rating, error) {
	r := rating.Initial()
	rows, err := tx.Query(ctx, `
		INSERT INTO ratings (player_id, mu, sigma, ordinal, games)
		SELECT id, $2, $3, $4, 0 FROM unnest($1::uuid[]) id ORDER BY id
		ON CONFLICT (player_id) DO UPDATE SET games = ratings.games
		RETURNING player_id, mu, sigma`,
		players, r.Mu, r.Sigma, r.Ordinal())
	if err != nil {
		return nil, err
	}
	var (
		id      uuid.UUID
		ratings = map[uuid.UUID]rating.Rating{}
	)
	_, err = pgx.ForEachRow(rows, []any{&id, &r.Mu, &r.Sigma}, func() error {
		ratings[id] = r
		return nil
	})
	return ratings, err
}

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
