package positions

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/repository/internal/db"
	"github.com/sternhalma/sternhalma/repository/internal/games"
)

// common is the number of games from which a page of them is found sooner by reading from the newest than by sorting all.
// Among a million games, both ways then read about as many rows.
const common = 7000

// withBots is the filter of a query, whose argument may be null. The planner would take "bots = coalesce($2, bots)" to be rarely true.
const withBots = `($2::boolean IS NULL OR bots = $2)`

// withKeys is the filter for a query's position and seats. Its statement is planned afresh each time, so that absent seats fall away.
const withKeys = `keys @> ARRAY[$1::bigint] AND ($3::bigint[] IS NULL OR keys && $3)`

// CountOutcomes counts the games that a query picks, by how they went on.
func (s *Store) CountOutcomes(ctx context.Context, q search.PositionQuery) ([]search.Count, error) {
	if counts, err := s.totals(ctx, q); counts != nil || err != nil {
		return counts, err
	}
	return db.List(ctx, s.DB, pgx.RowToStructByPos[search.Count], `
		SELECT outcomes[array_position(keys, $1::bigint)], count(*) FROM explored_games WHERE `+withKeys+` AND `+withBots+` GROUP BY 1`,
		pgx.QueryExecModeExec, q.Position, q.Bots, q.Seats)
}

// totals returns nil if the games must be counted. A count is 0 where only games that the filter leaves out have that outcome.
func (s *Store) totals(ctx context.Context, q search.PositionQuery) ([]search.Count, error) {
	if q.Seats != nil {
		return nil, nil
	}
	return db.List(ctx, s.DB, pgx.RowToStructByPos[search.Count], `
		SELECT outcome, coalesce(sum(games) FILTER (WHERE `+withBots+`), 0) FROM position_totals WHERE key = $1 GROUP BY outcome`,
		q.Position, q.Bots)
}

// GamesThatReached returns the games that a query picks, newest first. With a match.DamageError it returns the sound ones,
// and has read on to make up their number.
func (s *Store) GamesThatReached(ctx context.Context, q search.PositionQuery, after search.Cursor, limit int) (found []search.Reached, _ error) {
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
		filter, order = `array_position(keys, $1::bigint) IS NOT NULL AND $3::bigint[] IS NULL`, `created_at`
	}
	for damage := (match.DamageError{}); ; {
		args, where := []any{pgx.QueryExecModeExec, q.Position, q.Bots, q.Seats, limit - len(found)}, filter
		if !after.IsZero() {
			args, where = append(args, after.CreatedAt, after.ID), where+` AND (created_at, game_id) < ($5, $6)`
		}
		page := fmt.Sprintf(`(
			SELECT game_id, created_at, plies[array_position(keys, $1::bigint)] AS first_ply FROM explored_games
			WHERE %s AND %s ORDER BY %s DESC, game_id DESC LIMIT $4) page JOIN games g ON g.id = page.game_id`, where, withBots, order)
		var ply, read int
		scan, wanted := games.Scanner(damage, &ply), limit-len(found)
		err := db.Each(ctx, s.DB, func(row pgx.CollectableRow) error {
			g, err := scan(row)
			if err != nil {
				return err
			}
			read, after = read+1, search.After(g)
			if damage[g.ID] == nil && !g.Hidden { // which a job is about to take out
				found = append(found, search.Reached{Game: g, Ply: ply})
			}
			return nil
		}, games.Select(page, `page.first_ply`)+`ORDER BY page.created_at DESC, page.game_id DESC`, args...)
		if err != nil {
			return nil, err
		}
		if read < wanted || len(found) == limit {
			return found, damage.OrNil()
		}
	}
}
