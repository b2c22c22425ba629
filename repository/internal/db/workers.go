package db

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
)

const (
	// workerPatience is how long a check waits for a worker's probe, which then goes on by itself.
	workerPatience = 500 * time.Millisecond
	// workerAwayAfter is how long a worker may fail its probes before it is no longer asked anything else.
	workerAwayAfter = 2 * time.Second
)

var errWorkerAway = errors.New("the worker that holds this game has stopped committing")

// workers knows which of a cluster's workers can commit. One that cannot may refuse, be read-only, or never answer.
type workers struct {
	mu     sync.Mutex
	probes map[int32]*workerProbe // the latest of each
}

type workerProbe struct {
	done          chan struct{}
	err           error
	doubtfulSince time.Time // when the first of the probes began that have not succeeded; zero after one that has
}

// ProbeWorkers has write commit something on each worker, given an id that belongs there. It reports whether all did so promptly.
func (d *DB) ProbeWorkers(ctx context.Context, write func(context.Context, uuid.UUID) error) (bool, error) {
	if err := d.readShards(ctx); err != nil {
		return false, err
	}
	var probes []*workerProbe
	for worker, id := range d.idOnEachWorker() {
		probes = append(probes, d.workers.probe(worker, func() error { return write(ctx, id) }))
	}
	patience, all := time.After(workerPatience), true
	for _, p := range probes {
		select {
		case <-p.done:
			all = all && p.err == nil
		case <-patience:
			return false, nil
		}
	}
	return all, nil
}

// probe starts one, unless the worker's last is still running.
func (w *workers) probe(worker int32, write func() error) *workerProbe {
	w.mu.Lock()
	defer w.mu.Unlock()
	p := &workerProbe{done: make(chan struct{}), doubtfulSince: time.Now()}
	if last := w.probes[worker]; last != nil {
		select {
		case <-last.done:
		default:
			return last
		}
		if last.err != nil {
			p.doubtfulSince = last.doubtfulSince
		}
	} else if w.probes == nil {
		w.probes = map[int32]*workerProbe{}
	}
	w.probes[worker] = p
	go func() {
		err := write()
		w.mu.Lock()
		defer w.mu.Unlock()
		if p.err = err; err == nil {
			p.doubtfulSince = time.Time{}
		}
		close(p.done)
	}()
	return p
}

func (d *DB) awayWorkers() (away []int32) {
	d.workers.mu.Lock()
	defer d.workers.mu.Unlock()
	for worker, p := range d.workers.probes {
		if !p.doubtfulSince.IsZero() && time.Since(p.doubtfulSince) > workerAwayAfter {
			away = append(away, worker)
		}
	}
	return away
}

// RequireWorkerOf refuses at once a game whose worker is away, so that its requests hold no connection that other games need.
func (d *DB) RequireWorkerOf(game uuid.UUID) error {
	if d.Sharded() && slices.Contains(d.awayWorkers(), d.WorkerOf(game)) {
		return unavailable(errWorkerAway)
	}
	return nil
}
