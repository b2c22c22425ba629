package repository

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/explorer"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// common is the number of games from which a page of them is found sooner by reading from the newest than by sorting all.
// Among a million games, both ways then read about as many rows.
const common = 7000

// These are the filters of a query, whose arguments may be null. The planner would take "bots = coalesce($2, bots)" to be rarely true.
const (
	withBots    = `($2::boolean IS NULL OR bots = $2)`
	withRating  = `($3::integer IS NULL OR rating >= $3)`
	withFilters = withBots + ` AND ` + withRating + ` AND ($4::timestamptz IS NULL OR created_at >= $4)`
)

const countOutcomes = `SELECT outcomes[array_position(keys, $1::bigint)], count(*) FROM explored_games WHERE `

// entries is what a game is indexed under: its seats' keys, and its positions' keys or their buckets.
const entries = `index_entries(keys, cardinality(outcomes), key_bits)`

// withKeys is the filter for a query's position and seats. Its statement is planned afresh each time, so that absent seats fall away.
const withKeys = entries + ` && position_entries($1::bigint) AND array_position(keys, $1::bigint) IS NOT NULL
	AND ($5::bigint[] IS NULL OR ` + entries + ` && $5)`

// CountOutcomes counts the games that a query picks, by how they went on.
func (s *Explorer) CountOutcomes(ctx context.Context, q explorer.PositionQuery) ([]explorer.Count, error) {
	totals := s.totals
	if q.Seats == nil && (q.Since != nil || q.MinRating != nil) {
		totals = s.weeklyTotals
	}
	if counts, err := totals(ctx, q); counts != nil || err != nil {
		return counts, err
	}
	return db.List(ctx, s.DB, pgx.RowToStructByPos[explorer.Count], countOutcomes+withKeys+` AND `+withFilters+` GROUP BY 1`,
		pgx.QueryExecModeExec, q.Position, q.Bots, q.MinRating, q.Since, q.Seats)
}

// totals returns nil if the games must be counted. It heeds only the filter for bots.
// A count is 0 where only games that this leaves out have that outcome.
func (s *Explorer) totals(ctx context.Context, q explorer.PositionQuery) ([]explorer.Count, error) {
	if q.Seats != nil {
		return nil, nil
	}
	return db.List(ctx, s.DB, pgx.RowToStructByPos[explorer.Count], `
		SELECT outcome, coalesce(sum(games) FILTER (WHERE `+withBots+`), 0) FROM position_totals WHERE key = $1 GROUP BY outcome`,
		q.Position, q.Bots)
}

// GamesThatReached returns the games that a query picks, newest first. With a game.DamageError it returns the sound ones,
// and has read on to make up their number.
func (s *Explorer) GamesThatReached(ctx context.Context, q explorer.PositionQuery, after paging.Cursor, limit int) (found []explorer.Reached, _ error) {
	counts, err := s.totals(ctx, q)
	if err != nil {
		return nil, err
	}
	total := 0
	for _, c := range counts {
		total += c.Games
	}
	// The planner cannot tell a common key from a rare one, so each way hides the other's index from it.
	// It takes IS NOT NULL to be nearly always true, which makes it read from the newest.
	filter, order := withKeys, `created_at AT TIME ZONE 'UTC'`
	if total >= common {
		filter, order = `array_position(keys, $1::bigint) IS NOT NULL AND $5::bigint[] IS NULL`, `created_at`
	}
	for damage := (game.DamageError{}); ; {
		args, where := []any{pgx.QueryExecModeExec, q.Position, q.Bots, q.MinRating, q.Since, q.Seats, limit - len(found)}, filter
		if !after.IsZero() {
			args, where = append(args, after.CreatedAt, after.ID), where+` AND (created_at, game_id) < ($7, $8)`
		}
		page := fmt.Sprintf(`(
			SELECT game_id, created_at, coalesce(plies[array_position(keys, $1::bigint)], array_position(keys, $1::bigint) - 1) AS first_ply
			FROM explored_games
			WHERE %s AND %s ORDER BY %s DESC, game_id DESC LIMIT $6) page JOIN games g ON g.id = page.game_id`, where, withFilters, order)
		var ply, read int
		scan, wanted := gameScanner(damage, &ply), limit-len(found)
		err := db.Each(ctx, s.DB, func(row pgx.CollectableRow) error {
			g, err := scan(row)
			if err != nil {
				return err
			}
			read, after = read+1, game.After(g)
			if damage[g.ID] == nil && !g.Hidden { // which a job is about to take out
				found = append(found, explorer.Reached{Game: g, Ply: ply})
			}
			return nil
		}, selectGames(page, `page.first_ply`)+`ORDER BY page.created_at DESC, page.game_id DESC`, args...)
		if err != nil {
			return nil, err
		}
		if read < wanted || len(found) == limit {
			return found, damage.OrNil()
		}
	}
}
