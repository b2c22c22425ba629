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

// Store reads ratings. Only the commit that finishes a game writes them.
type Store struct{ DB *db.DB }

// QueueLocks reads the ratings that a finished game changes, giving newcomers the initial one. It locks them in id order,
// so that games which finish together take turns. The function that it returns queues the changes, in a later batch.
func QueueLocks(b *pgx.Batch, g *match.Game) (queueChanges func(*pgx.Batch)) {
	sides, ranks := g.RatedSides()
	if sides == nil {
		return func(*pgx.Batch) {}
	}
	r, before := rating.Initial(), map[uuid.UUID]rating.Rating{}
	b.Queue(`
		INSERT INTO ratings (player_id, mu, sigma, ordinal, games)
		SELECT id, $2, $3, $4, 0 FROM unnest($1::uuid[]) id ORDER BY id
		ON CONFLICT (player_id) DO UPDATE SET games = ratings.games
		RETURNING player_id, mu, sigma`,
		slices.Concat(sides...), r.Mu, r.Sigma, r.Ordinal(),
	).Query(func(rows pgx.Rows) error {
		var id uuid.UUID
		_, err := pgx.ForEachRow(rows, []any{&id, &r.Mu, &r.Sigma}, func() error {
			before[id] = r
			return nil
		})
		return err
	})
	return func(b *pgx.Batch) {
		for id, is := range rating.UpdatePlayers(before, sides, ranks) {
			b.Queue(`
				WITH r AS (UPDATE ratings SET mu = $3, sigma = $4, ordinal = $5, games = games + 1 WHERE player_id = $2 RETURNING games)
				INSERT INTO rating_changes (game_id, player_id, nth, mu_before, sigma_before, mu_after, sigma_after)
				SELECT $1, $2, games, $6, $7, $3, $4 FROM r`,
				g.ID, id, is.Mu, is.Sigma, is.Ordinal(), before[id].Mu, before[id].Sigma)
		}
	}
}
