package repository

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
)

const (
	// callTimeout bounds one call, from waiting for a connection to the commit. Past it, the statement is cancelled.
	callTimeout = 5 * time.Second
	// probeTimeout bounds a call that is made to find out whether the database is there.
	probeTimeout = 1500 * time.Millisecond
	// The database counts as away when a call fails and none has been answered for this long.
	awayAfter = time.Second
)

var errAway = errors.New("the database has stopped answering")

// breaker keeps requests from queueing for a database that is away. It then lets one call through at a time,
// refuses the others at once, and closes again with the first answer.
type breaker struct {
	lastAnswer atomic.Int64 // as time since started
	away       atomic.Bool
	probing    atomic.Bool
}

var started = time.Now()

// observe takes the outcome of a call, and reports whether the database has only now come to count as away.
func (b *breaker) observe(outage bool) bool {
	now := time.Since(started)
	if !outage {
		b.lastAnswer.Store(int64(now))
		b.away.Store(false)
		return false
	}
	return now-time.Duration(b.lastAnswer.Load()) > awayAfter && !b.away.Swap(true)
}

// sharedConnections bounds the work that is marked as a client's. The rest of the pool is for moves, clocks and bots.
func sharedConnections(poolSize int) *gate.Gate {
	const waiting = 25_000 // more than the requests that a replica lets in
	return gate.New("reading its database", max(1, poolSize*3/4), waiting)
}

// call runs one piece of work on the pool, and translates its error.
func (s *Store) call(ctx context.Context, timeout time.Duration, work func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if _, shares := gate.ClientOf(ctx); shares && !s.breaker.away.Load() {
		if err := s.shared.Enter(ctx); err != nil {
			return err
		}
		defer s.shared.Leave()
	}
	if s.breaker.away.Load() {
		if !s.breaker.probing.CompareAndSwap(false, true) {
			return unavailable(errAway)
		}
		defer s.breaker.probing.Store(false)
		timeout = probeTimeout
	}
	err := translate(within(ctx, timeout, work))
	if s.breaker.observe(fault.Is(err, fault.Unavailable)) {
		s.pool.Reset() // or each idle connection would cost a probe to be found dead
	}
	return err
}

// within gives work a time limit in place of its caller's context. So it outlives a caller that hangs up:
// cancelling would cost a connection, and leave the outcome of a commit unknown.
func within(ctx context.Context, timeout time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	return work(ctx)
}

// list runs a query and scans each of its rows.
func list[T any](ctx context.Context, s *Store, scan pgx.RowToFunc[T], sql string, args ...any) (items []T, err error) {
	err = s.call(ctx, callTimeout, func(ctx context.Context) error {
		rows, err := s.pool.Query(ctx, sql, args...)
		if err != nil {
			return err
		}
		items, err = pgx.CollectRows(rows, scan)
		return err
	})
	return items, err
}

// one is list for a query with at most one row. No row is ErrNotFound.
func one[T any](ctx context.Context, s *Store, scan pgx.RowToFunc[T], sql string, args ...any) (item T, err error) {
	items, err := list(ctx, s, scan, sql, args...)
	if err != nil {
		return item, err
	}
	if len(items) == 0 {
		return item, ErrNotFound
	}
	return items[0], nil
}

// exec runs a statement and returns the number of rows that it touched.
func (s *Store) exec(ctx context.Context, sql string, args ...any) (rows int64, err error) {
	err = s.call(ctx, callTimeout, func(ctx context.Context) error {
		tag, err := s.pool.Exec(ctx, sql, args...)
		rows = tag.RowsAffected()
		return err
	})
	return rows, err
}

// transact runs work in a transaction. If this replica is cut off meanwhile, PostgreSQL itself frees the locks.
func (s *Store) transact(ctx context.Context, work func(context.Context, pgx.Tx) error) error {
	options := pgx.TxOptions{BeginQuery: `BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5s'`}
	return s.call(ctx, callTimeout, func(ctx context.Context) error {
		return pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error { return work(ctx, tx) })
	})
}
