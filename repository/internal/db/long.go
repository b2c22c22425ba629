package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// ListWithoutTimeout is [List] for a query that may read a whole table. Only its context ends it.
func ListWithoutTimeout[T any](ctx context.Context, d *DB, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	rows, _ := d.pool.Query(ctx, sql, args...) // CollectRows returns its error
	items, err := pgx.CollectRows(rows, scan)
	return items, translate(err)
}

// Exclusively runs work that may take minutes, in turn with all other work of that name on any replica.
// It holds a connection meanwhile, so a replica that dies gives up its turn.
func (d *DB) Exclusively(ctx context.Context, name string, work func() error) error {
	tx, err := d.pool.Begin(ctx)
	if err != nil {
		return translate(err)
	}
	defer tx.Rollback(context.WithoutCancel(ctx)) //nolint:errcheck // it has written nothing

	var b pgx.Batch
	b.Queue(`SET LOCAL idle_in_transaction_session_timeout = 0`)
	QueueLock(&b, name)
	if err := tx.SendBatch(ctx, &b).Close(); err != nil {
		return translate(err)
	}
	return work()
}
