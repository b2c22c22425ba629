package repository

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/rating"
)

// needsRating reports whether the game's unsaved events finish a rated game. Only one write can win that swap.
func needsRating(g *match.Game) bool {
	return g.Rated && g.Unsaved[len(g.Unsaved)-1].Type == match.GameFinished
}

// rate updates the players' ratings, in the transaction that finishes their game.
func rate(ctx context.Context, tx pgx.Tx, g *match.Game) error {
	players, ranks := g.RatedSides()
	if players == nil {
		return nil
	}
	before, err := lockRatings(ctx, tx, slices.Concat(players...))
	if err != nil {
		return err
	}
	sides := make([][]rating.Rating, len(players))
	for i, side := range players {
		sides[i] = column(side, func(id *uuid.UUID) rating.Rating { return before[*id] })
	}

	var b pgx.Batch
	for i, side := range rating.Update(sides, ranks) {
		for j, is := range side {
			was := sides[i][j]
			b.Queue(`
				WITH r AS (UPDATE ratings SET mu = $3, sigma = $4, ordinal = $5, games = games + 1 WHERE player_id = $2 RETURNING games)
				INSERT INTO rating_changes (game_id, player_id, nth, mu_before, sigma_before, mu_after, sigma_after)
				SELECT $1, $2, games, $6, $7, $3, $4 FROM r`,
				g.ID, players[i][j], is.Mu, is.Sigma, is.Ordinal(), was.Mu, was.Sigma)
		}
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
