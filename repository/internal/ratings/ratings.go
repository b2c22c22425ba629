// Package ratings stores players' ratings.
package ratings

import (
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Store reads ratings. Only the end of a game writes them.
type Store struct{ DB *db.DB }

// QueueLocks reads the ratings that a finished game changes, giving newcomers the initial one. It locks them in id order,
// so that games which finish together take turns. The function that it returns queues the changes, in a later batch.
func QueueLocks(b *pgx.Batch, g *match.Game) (queueChanges func(*pgx.Batch)) {
	sides, ranks := g.RatedSides()
	if sides == nil {
		return func(*pgx.Batch) {}
	}
	r, before, played := rating.Initial(), map[uuid.UUID]rating.Rating{}, map[uuid.UUID]int{}
	b.Queue(`
		INSERT INTO ratings (player_id, mu, sigma, ordinal, games)
		SELECT id, $2, $3, $4, 0 FROM unnest($1::uuid[]) id ORDER BY id
		ON CONFLICT (player_id) DO UPDATE SET games = ratings.games
		RETURNING player_id, mu, sigma, games`,
		slices.Concat(sides...), r.Mu, r.Sigma, r.Ordinal(),
	).Query(func(rows pgx.Rows) error {
		var (
			id    uuid.UUID
			games int
		)
		_, err := pgx.ForEachRow(rows, []any{&id, &r.Mu, &r.Sigma, &games}, func() error {
			before[id], played[id] = r, games
			return nil
		})
		return err
	})
	return func(b *pgx.Batch) {
		for id, is := range rating.UpdatePlayers(before, sides, ranks) {
			b.Queue(`UPDATE ratings SET mu = $2, sigma = $3, ordinal = $4, games = $5 WHERE player_id = $1`,
				id, is.Mu, is.Sigma, is.Ordinal(), played[id]+1)
			b.Queue(`
				INSERT INTO rating_changes (game_id, player_id, nth, mu_before, sigma_before, mu_after, sigma_after)
				VALUES ($1, $2, $3, $4, $5, $6, $7)`,
				g.ID, id, played[id]+1, before[id].Mu, before[id].Sigma, is.Mu, is.Sigma)
		}
	}
}
