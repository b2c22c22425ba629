package db

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// listenPingEvery is how long a listening connection may be silent before it must prove that it is alive.
const listenPingEvery = 5 * time.Second

// Notify sends a payload of under 8000 bytes to every replica that is listening.
// It is never part of a write's transaction, because PostgreSQL commits notifying transactions one at a time.
func (d *DB) Notify(ctx context.Context, payload string) error {
	return Exec(ctx, d, `SELECT pg_notify('sternhalma', $1)`, payload)
}

// Listen opens a connection of its own, calls ready once it is listening, and then receive with each payload.
// It returns when the context ends or the connection is lost. Through a pooler in transaction mode it hears little.
func (d *DB) Listen(ctx context.Context, ready func(), receive func(payload string)) error {
	conn, err := d.direct.Connect(ctx, func(cfg *pgconn.Config) {
		cfg.OnNotification = func(_ *pgconn.PgConn, n *pgconn.Notification) { receive(n.Payload) }
	})
	if err != nil {
		return err
	}
	defer func() { _ = within(ctx, probeTimeout, conn.Close) }()

	if err := within(ctx, callTimeout, func(ctx context.Context) error { return conn.Exec(ctx, `LISTEN sternhalma`).Close() }); err != nil {
		return err
	}
	ready()
	for {
		quiet, cancel := context.WithTimeout(ctx, listenPingEvery)
		err := conn.WaitForNotification(quiet)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			err = within(ctx, callTimeout, conn.Ping)
		}
		if err != nil {
			return err
		}
	}
}
