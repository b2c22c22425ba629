package repository

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/explorer"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// veryPopular is the number of games from which a position also gets totals for each week and rating, which answer the queries
// that filter by those. They can take a row for each game, so fewer games are counted afresh.
const veryPopular = 3000

const week = 7 * 24 * time.Hour

// weekOf returns the start of a time's week: Monday, in UTC.
func weekOf(t time.Time) time.Time { return t.UTC().Truncate(week) }

// queueWeeklyTotals adds new games to the positions that have weekly totals, and all games to those that are due to get them.
func queueWeeklyTotals(b *pgx.Batch, newGames []uuid.UUID, kept, due []explorer.Key) {
	add := func(games string) string {
		return `
			INSERT INTO weekly_totals (key, week, rating, outcome, bots, games)
			SELECT key, date_trunc('week', created_at AT TIME ZONE 'UTC')::date, rating, outcomes[array_position(keys, key)], bots, count(*)
			FROM unnest($1::bigint[]) key JOIN explored_games ON ` + games + ` WHERE array_position(keys, key) IS NOT NULL GROUP BY 1, 2, 3, 4, 5
			ON CONFLICT (key, week, rating, outcome, bots) DO UPDATE SET games = weekly_totals.games + excluded.games`
	}
	if len(kept) > 0 {
		b.Queue(add(`game_id = ANY ($2)`), kept, newGames)
	}
	if len(due) > 0 {
		b.Queue(add(entries+` && position_entries(key)`), due)
	}
}

// weeklyTotals returns nil if the games must be counted. Otherwise it counts only those of the part of a week that the query begins with.
// An outcome may come twice.
func (s *Explorer) weeklyTotals(ctx context.Context, q explorer.PositionQuery) ([]explorer.Count, error) {
	var firstWeek *time.Time
	if q.Since != nil {
		firstWeek = new(weekOf(q.Since.Add(week - 1)))
	}
	whole, err := db.List(ctx, s.DB, pgx.RowToStructByPos[explorer.Count], `
		SELECT outcome, coalesce(sum(games) FILTER (WHERE `+withBots+` AND `+withRating+` AND ($4::date IS NULL OR week >= $4)), 0)
		FROM weekly_totals WHERE key = $1 GROUP BY outcome`, q.Position, q.Bots, q.MinRating, firstWeek)
	if whole == nil || q.Since == nil {
		return whole, err
	}
	part, err := db.List(ctx, s.DB, pgx.RowToStructByPos[explorer.Count],
		countOutcomes+`array_position(keys, $1::bigint) IS NOT NULL AND `+withFilters+` AND created_at < $5 GROUP BY 1`,
		pgx.QueryExecModeExec, q.Position, q.Bots, q.MinRating, q.Since, firstWeek)
	return append(whole, part...), err
}
