package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// Ping checks that the database answers, and sets [DB.Now] by its clock.
func (d *DB) Ping(ctx context.Context) error {
	return d.call(ctx, probeTimeout, func(ctx context.Context) error {
		return d.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
			var theirs time.Time
			sent := time.Now()
			if err := conn.QueryRow(ctx, `SELECT clock_timestamp()`).Scan(&theirs); err != nil {
				return err
			}
			// The database read its clock at some moment of the round trip. Move the estimate only as far as
			// that demands, so that a slow reply cannot spoil a good one.
			least, most := time.Until(theirs), theirs.Sub(sent)
			d.skew.Store(min(max(d.skew.Load(), int64(least)), int64(most)))
			return nil
		})
	})
}

// Now returns the database's time, to the millisecond, without a query. All replicas therefore keep the same time.
func (d *DB) Now() time.Time {
	return time.Now().Add(time.Duration(d.skew.Load())).UTC().Truncate(time.Millisecond)
}
