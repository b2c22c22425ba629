// Package due runs work that is recorded as rows with a due time: timeouts, bots' turns and jobs.
//
// Any replica claims due rows under a lease. No timer in memory is the only record of work: if a replica dies,
// its leases run out and another takes over. So a job may run twice, and must be idempotent.
package due

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"
)

// Config describes one kind of work.
type Config[Job any] struct {
	Name string
	// Claim leases up to limit due jobs.
	Claim func(ctx context.Context, limit int) ([]Job, error)
	// Do does one job. After an error, the job is claimed again once its lease has expired.
	Do func(ctx context.Context, job Job) error
	// Slots is the most jobs that run at once. The rest stay in the database, for any replica.
	Slots int
	// Every is how often to poll for work without a [Worker.Nudge].
	Every time.Duration
	// BatchDelay is the least time between claims, so that each takes a batch of jobs. Zero means no wait.
	// While there is a backlog, the wait ends early once three quarters of the slots are free.
	BatchDelay time.Duration
	Logger     *slog.Logger
}

// Worker claims and does jobs.
type Worker[Job any] struct {
	cfg    Config[Job]
	nudged chan struct{}
}

// NewWorker returns a worker that starts with [Worker.Run].
func NewWorker[Job any](cfg Config[Job]) *Worker[Job] {
	return &Worker[Job]{cfg: cfg, nudged: make(chan struct{}, 1)}
}

// Nudge makes the worker look for work now. It never blocks.
func (w *Worker[Job]) Nudge() {
	select {
	case w.nudged <- struct{}{}:
	default:
	}
}

// Run works until the context ends, and returns when the running jobs have too.
func (w *Worker[Job]) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	defer jobs.Wait()
	ticker := time.NewTicker(w.cfg.Every)
	defer ticker.Stop()

	done := make(chan struct{}, w.cfg.Slots)
	free, poll, failing := w.cfg.Slots, true, false
	var (
		batchDelay <-chan time.Time // nil unless the next claim is to wait
		backlog    bool
	)
	for {
		if poll && free > 0 && (batchDelay == nil || backlog && free >= w.cfg.Slots*3/4) {
			claimed, err := w.cfg.Claim(ctx, free)
			if err != nil && !failing && ctx.Err() == nil {
				w.cfg.Logger.WarnContext(ctx, "cannot claim work; retrying without further warnings", "work", w.cfg.Name, "error", err)
			}
			failing = err != nil
			backlog = len(claimed) == free // a full claim may have left more behind
			poll, free = backlog, free-len(claimed)
			if w.cfg.BatchDelay > 0 {
				batchDelay = time.After(w.cfg.BatchDelay)
			}
			for _, job := range claimed {
				jobs.Go(func() {
					w.do(ctx, job)
					done <- struct{}{}
				})
			}
		}
		select {
		case <-done:
			for free++; len(done) > 0; free++ {
				<-done
			}
		case <-batchDelay:
			batchDelay = nil
		case <-w.nudged:
			poll = true
		case <-ticker.C:
			poll = true
		case <-ctx.Done():
			return
		}
	}
}

// do keeps a job that panics from taking down each replica that claims it.
func (w *Worker[Job]) do(ctx context.Context, job Job) {
	defer func() {
		if r := recover(); r != nil {
			w.cfg.Logger.ErrorContext(ctx, "job panicked", "work", w.cfg.Name, "panic", fmt.Sprint(r), "stack", string(debug.Stack()))
		}
	}()
	if err := w.cfg.Do(ctx, job); err != nil && ctx.Err() == nil {
		w.cfg.Logger.WarnContext(ctx, "job failed; it will be tried again", "work", w.cfg.Name, "error", err)
	}
}
