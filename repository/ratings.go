package repository

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/rating"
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
		b.Queue(`
			WITH r AS (UPDATE ratings SET mu = $3, sigma = $4, ordinal = $5, games = games + 1 WHERE player_id = $2 RETURNING games)
			INSERT INTO rating_changes (game_id, player_id, nth, mu_before, sigma_before, mu_after, sigma_after)
			SELECT $1, $2, games, $6, $7, $3, $4 FROM r`,
			g.ID, player, is.Mu, is.Sigma, is.Ordinal(), was.Mu, was.Sigma)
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
