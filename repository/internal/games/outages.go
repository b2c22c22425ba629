package games

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Heartbeat marks the time, records an outage if the last mark is older than gap, and returns the end of the latest.
func (s *Store) Heartbeat(ctx context.Context, gap time.Duration) (time.Time, error) {
	latest, err := db.One(ctx, s.DB, pgx.RowTo[*time.Time], `
		WITH beat AS (
			INSERT INTO heartbeat AS was (alive_at) VALUES (date_trunc('milliseconds', now()))
			ON CONFLICT (only_row) DO UPDATE SET
				alive_at = greatest(was.alive_at, excluded.alive_at),
				previous_at = was.alive_at,
				last_outage_at = CASE WHEN excluded.alive_at - was.alive_at > make_interval(secs => $1)
					THEN excluded.alive_at ELSE was.last_outage_at END
			RETURNING *
		), -- These write nothing, but wait for a lock on a whole table, as a move does.
		a AS (UPDATE games SET ply = ply WHERE false), b AS (UPDATE jobs SET kind = kind WHERE false),
		c AS (INSERT INTO moves SELECT * FROM moves WHERE false),
		found AS (
			INSERT INTO outages (began_at, ended_at) SELECT previous_at, alive_at FROM beat WHERE last_outage_at > previous_at
		)
		SELECT last_outage_at FROM beat`, gap.Seconds())
	return db.OrZero(latest), err
}

// Outages returns those that ended after a time, in order.
func (s *Store) Outages(ctx context.Context, after time.Time) ([]match.Outage, error) {
	return db.List(ctx, s.DB, pgx.RowToStructByPos[match.Outage], `SELECT began_at, ended_at FROM outages WHERE ended_at > $1 ORDER BY ended_at`, after)
}

// ClocksRunningSince returns a page of the clocks that have run since before a time, the nearest deadline first.
func (s *Store) ClocksRunningSince(ctx context.Context, before time.Time, after match.RunningClock, limit int) ([]match.RunningClock, error) {
	return db.List(ctx, s.DB, pgx.RowToStructByPos[match.RunningClock], `
		SELECT due_at, id FROM games WHERE due_at >= $2 AND (due_at, id) > ($2, $3) AND turn_started_at < $1
		ORDER BY due_at, id LIMIT $4`, before, after.DueAt, after.GameID, limit)
}
