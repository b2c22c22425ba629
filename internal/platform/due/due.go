// Package due runs work that is recorded as rows with a due time: timeouts, bots' turns and jobs.
//
// Any replica claims due rows under a lease. No timer in memory is the only record of work: if a replica dies,
// its leases run out and another takes over. So a job may run twice, and must be harmless when it does.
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
	// Do does one job. After an error, the job comes round again when its lease has run out.
	Do func(ctx context.Context, job Job) error
	// Slots is the most jobs in hand at once. The rest stay in the database, for any replica.
	Slots int
	// Every is how often to look for work when nothing prompts it.
	Every time.Duration
	// Gather is how long after a claim the next one waits for more jobs to fall due, or more slots to come free.
	// While there is a backlog, it waits only until three quarters of the slots are free. Zero means no wait.
	Gather time.Duration
	Logger *slog.Logger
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

// Run works until the context ends, and returns when the jobs in hand have too.
func (w *Worker[Job]) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	defer jobs.Wait()
	ticker := time.NewTicker(w.cfg.Every)
	defer ticker.Stop()

	done := make(chan struct{}, w.cfg.Slots)
	free, look, failing := w.cfg.Slots, true, false
	var (
		gathering <-chan time.Time // nil unless the next claim is to wait
		backlog   bool
	)
	for {
		if look && free > 0 && (gathering == nil || backlog && free >= w.cfg.Slots*3/4) {
			claimed, err := w.cfg.Claim(ctx, free)
			if err != nil && !failing && ctx.Err() == nil {
				w.cfg.Logger.WarnContext(ctx, "cannot claim work; trying on quietly", "work", w.cfg.Name, "error", err)
			}
			failing = err != nil
			backlog = len(claimed) == free // a full claim may have left more behind
			look, free = backlog, free-len(claimed)
			if w.cfg.Gather > 0 {
				gathering = time.After(w.cfg.Gather)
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
		case <-gathering:
			gathering = nil
		case <-w.nudged:
			look = true
		case <-ticker.C:
			look = true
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
