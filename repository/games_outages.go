package repository

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Heartbeat stores the time, records an outage if the last heartbeat is older than gap, and returns the end of the latest.
// While any server of the database takes no moves it stores nothing, and the latest outage lasts up to the present.
func (s *Games) Heartbeat(ctx context.Context, gap time.Duration) (time.Time, error) {
	if all, err := s.backend.TakesMoves(ctx); err != nil {
		return time.Time{}, err
	} else if !all {
		s.partialOutage.Store(&gap)
		return s.Now(), nil
	}
	latest, err := db.One(ctx, s.DB, pgx.RowTo[*time.Time], `
		WITH beat AS (
			INSERT INTO heartbeat AS was (alive_at) VALUES (date_trunc('milliseconds', now()))
			ON CONFLICT (only_row) DO UPDATE SET
				alive_at = greatest(was.alive_at, excluded.alive_at),
				previous_at = was.alive_at,
				last_outage_at = CASE WHEN excluded.alive_at - was.alive_at > make_interval(secs => $1)
					THEN excluded.alive_at ELSE was.last_outage_at END
			RETURNING *
		), found AS (
			INSERT INTO outages (began_at, ended_at) SELECT previous_at, alive_at FROM beat WHERE last_outage_at > previous_at
		)
		SELECT last_outage_at FROM beat`, gap.Seconds())
	if err == nil {
		s.partialOutage.Store(nil)
	}
	return db.OrZero(latest), err
}

// Outages returns those that ended after a time, in order.
func (s *Games) Outages(ctx context.Context, after time.Time) ([]game.Outage, error) {
	// Nobody knows which games were out of reach when, so no clock at all is charged during a partial outage.
	var gap *float64
	if d := s.partialOutage.Load(); d != nil {
		gap = new(d.Seconds())
	}
	return db.List(ctx, s.DB, pgx.RowToStructByPos[game.Outage], `
		SELECT began_at, ended_at FROM outages WHERE ended_at > $1
		UNION ALL SELECT alive_at, date_trunc('milliseconds', now()) FROM heartbeat WHERE now() - alive_at > make_interval(secs => $2)
		ORDER BY ended_at`, after, gap)
}

// ClocksRunningSince returns a page of the clocks that have run since before a time, the nearest deadline first.
func (s *Games) ClocksRunningSince(ctx context.Context, before time.Time, after game.RunningClock, limit int) ([]game.RunningClock, error) {
	if s.partialOutage.Load() != nil {
		return nil, nil // the outage has yet to end, and each would have to be told again
	}
	return db.List(ctx, s.DB, pgx.RowToStructByPos[game.RunningClock], `
		SELECT due_at, id FROM games WHERE due_at >= $2 AND (due_at, id) > ($2, $3) AND turn_started_at < $1
		ORDER BY due_at, id LIMIT $4`, before, after.DueAt, after.GameID, limit)
}
