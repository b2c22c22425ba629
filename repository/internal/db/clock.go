package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sternhalma/sternhalma/internal/platform/pgurl"
)

// Ping checks that the database answers and is not read-only, and sets [DB.Now] by its clock.
func (d *DB) Ping(ctx context.Context) error {
	readOnly, err := d.probe(ctx)
	if readOnly {
		d.pool.Reset() // a new connection may find a primary
		return Unavailable(pgurl.ErrReadOnly)
	}
	return err
}

func (d *DB) probe(ctx context.Context) (readOnly bool, err error) {
	err = d.call(ctx, probeTimeout, func(ctx context.Context) error {
		return d.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
			var theirs time.Time
			sent := time.Now()
			row := conn.QueryRow(ctx, `SELECT clock_timestamp(), current_setting('transaction_read_only')::boolean`)
			if err := row.Scan(&theirs, &readOnly); err != nil {
				return err
			}
			// The database read its clock at some moment of the round trip. Move the estimate only as far as
			// that demands, so that a slow reply cannot spoil a good one.
			least, most := time.Until(theirs), theirs.Sub(sent)
			d.skew.Store(min(max(d.skew.Load(), int64(least)), int64(most)))
			return nil
		})
	})
	return readOnly, err
}

// Now returns the database's time, to the millisecond, without a query. All replicas therefore keep the same time.
func (d *DB) Now() time.Time {
	return time.Now().Add(time.Duration(d.skew.Load())).UTC().Truncate(time.Millisecond)
}
