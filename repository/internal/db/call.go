package db

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
)

const (
	// callTimeout bounds one call, from waiting for a connection to the commit. Past it, the statement is cancelled.
	callTimeout = 5 * time.Second
	// probeTimeout bounds a call that is made to find out whether the database is there.
	probeTimeout = 1500 * time.Millisecond
	// The database counts as unreachable when a call fails and none has been answered for this long.
	unreachableAfter = time.Second
)

var errUnreachable = errors.New("the database has stopped answering")

// breaker keeps requests from queueing for a database that is unreachable. It then lets one call through at a time,
// refuses the others at once, and closes again with the first answer.
type breaker struct {
	lastAnswer atomic.Int64 // as time since started
	open       atomic.Bool
	probing    atomic.Bool
}

var started = time.Now()

// observe takes the outcome of a call, and reports whether the database has only now come to count as unreachable.
func (b *breaker) observe(outage bool) bool {
	now := time.Since(started)
	if !outage {
		b.lastAnswer.Store(int64(now))
		b.open.Store(false)
		return false
	}
	return now-time.Duration(b.lastAnswer.Load()) > unreachableAfter && !b.open.Swap(true)
}

// newLane lets clients take turns at three quarters of the pool. Moves have one lane and all other requests another,
// so neither kind can take every connection. Group commits and background work need no lane.
func newLane(poolSize int) *gate.Gate {
	const waiting = 25_000 // more than the requests that a replica lets in
	return gate.New("with its database", max(1, poolSize*3/4), waiting)
}

// call runs one piece of work on the pool, and translates its error.
func (d *DB) call(ctx context.Context, timeout time.Duration, work func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if client, ok := gate.ClientOf(ctx); ok && !d.breaker.open.Load() {
		lane := d.others
		if client.Urgent {
			lane = d.moves
		}
		if err := lane.Enter(ctx); err != nil {
			return err
		}
		defer lane.Leave()
	}
	if d.breaker.open.Load() {
		if !d.breaker.probing.CompareAndSwap(false, true) {
			return Unavailable(errUnreachable)
		}
		defer d.breaker.probing.Store(false)
		timeout = probeTimeout
	}
	err := translate(within(ctx, timeout, work))
	outage := fault.Is(err, fault.Unavailable) && !isAboutAnotherNode(err)
	if outage {
		d.pool.hosts.Relocate()
	}
	if d.breaker.observe(outage) {
		d.pool.Reset() // or each idle connection would cost a probe to be found dead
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
