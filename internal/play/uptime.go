package play

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

// An outage is a time in which no replica could take a move, and no clock is charged for it. Every replica keeps writing
// the time to one row. A write that finds the last one old has found an outage: no replica was serving, or the database
// was unreachable, stalled, read-only, or had locked a table that moves write.

const (
	// beatEvery is how often a replica calls [Uptime.Beat].
	beatEvery = 500 * time.Millisecond
	// defaultShortestOutage is the shortest gap that counts. A shorter one may be only a busy moment.
	defaultShortestOutage = 2 * time.Second
	// freshFor is how long a beat shows that no outage has gone unnoticed.
	freshFor = 2 * beatEvery
	// outageMemory is longer than the longest turn.
	outageMemory = 31 * 24 * time.Hour
)

// Uptime is one replica's knowledge of outages.
type Uptime struct {
	store    Store
	shortest time.Duration

	beats   singleflight.Group
	healthy bool // the last beat succeeded; only a beat touches it
	known   atomic.Pointer[knowledge]
	stopped atomic.Bool
}

type knowledge struct {
	asOf    time.Time
	outages []game.Outage
}

// newUptime returns a value that knows nothing until its first beat. A gap counts from shortest on; zero means 2 seconds.
func newUptime(store Store, shortest time.Duration) *Uptime {
	m := &Uptime{store: store, shortest: cmp.Or(shortest, defaultShortestOutage)}
	m.known.Store(&knowledge{})
	return m
}

// Outages returns the recent outages up to a time, in order. Usually it knows them. If it has not written a heartbeat
// lately, one may have only just ended, so it does that first.
func (m *Uptime) Outages(ctx context.Context, upTo time.Time) ([]game.Outage, error) {
	for {
		if k := m.known.Load(); upTo.Sub(k.asOf) <= freshFor {
			return k.outages, nil
		}
		if err := m.Beat(ctx); err != nil {
			return nil, err
		}
	}
}

// LastOutage returns the latest outage that is known, or zero.
func (m *Uptime) LastOutage() game.Outage {
	if outages := m.known.Load().outages; len(outages) > 0 {
		return outages[len(outages)-1]
	}
	return game.Outage{}
}

// Writable returns nil if a write like a move's has been committed within the last second, and otherwise tries one.
// So it notices what no read can: a missing synchronous standby, a full disk, or a locked table.
func (m *Uptime) Writable(ctx context.Context) error {
	_, err := m.Outages(ctx, m.store.Now())
	if err == nil || fault.Is(err, fault.Unavailable) {
		return err
	}
	return &fault.Error{Code: fault.Unavailable, Detail: "The database refuses writes. Wait for Retry-After seconds, then ask again.", Cause: err}
}

// Stop ends the beats, for a replica that takes no more moves but has yet to exit.
func (m *Uptime) Stop() { m.stopped.Store(true) }

// Beat writes a heartbeat, and learns of new outages. Its callers share it, so it runs in none of their contexts.
func (m *Uptime) Beat(context.Context) error {
	if m.stopped.Load() {
		return fault.New(fault.Unavailable, "The server is shutting down. Wait for Retry-After seconds, then send the same request again.")
	}
	_, err, _ := m.beats.Do("", func() (any, error) {
		err := m.beat(context.Background())
		m.healthy = err == nil
		return nil, err
	})
	return err
}

func (m *Uptime) beat(ctx context.Context) error {
	gap := m.shortest
	if !m.healthy {
		gap /= 2 // this replica has just started or failed, so a gap is more than a busy moment
	}
	k := knowledge{asOf: m.store.Now(), outages: m.known.Load().outages}
	latest, err := m.store.Heartbeat(ctx, gap)
	if err != nil {
		return err
	}
	since := k.asOf.Add(-outageMemory)
	if latest.After(since) && (len(k.outages) == 0 || !latest.Equal(k.outages[len(k.outages)-1].To)) {
		if k.outages, err = m.store.Outages(ctx, since); err != nil {
			return err
		}
	}
	m.known.Store(&k)
	return nil
}
