// Package coalesce lets many callers share one read. Unlike singleflight, it never gives a caller the result of a read
// that began before they asked, so nobody misses a change.
package coalesce

import (
	"errors"
	"sync"
	"time"
)

// There is a delay between back-to-back reads of a key, so that one key cannot keep a core busy.
const (
	delayFactor = 3 // times as long as the read took
	maxDelay    = 250 * time.Millisecond
)

var errPanicked = errors.New("a shared read panicked")

// Group runs at most one read at a time for each key. The zero Group is ready to use.
type Group[K comparable, V any] struct {
	mu     sync.Mutex
	latest map[K]*call[V] // while one is under way or waiting
}

type call[V any] struct {
	started bool // guarded by Group.mu
	done    chan struct{}
	value   V
	err     error
	took    time.Duration
}

// Do returns the result of a read that starts after this call. It may be another caller's read for the same key.
// A read needs its own timeout, since callers cannot cancel.
func (g *Group[K, V]) Do(key K, read func() (V, error)) (V, error) {
	g.mu.Lock()
	previous := g.latest[key]
	if previous != nil && !previous.started {
		g.mu.Unlock()
		<-previous.done
		return previous.value, previous.err
	}
	if g.latest == nil {
		g.latest = map[K]*call[V]{}
	}
	r := &call[V]{done: make(chan struct{}), err: errPanicked}
	g.latest[key] = r
	g.mu.Unlock()

	if previous != nil {
		<-previous.done
		time.Sleep(min(delayFactor*previous.took, maxDelay))
	}
	g.run(key, r, read)
	return r.value, r.err
}

func (g *Group[K, V]) run(key K, r *call[V], read func() (V, error)) {
	g.mu.Lock()
	r.started = true
	g.mu.Unlock()

	defer func(start time.Time) {
		r.took = time.Since(start)
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.latest[key] == r {
			delete(g.latest, key)
		}
		close(r.done)
	}(time.Now())
	r.value, r.err = read()
}
