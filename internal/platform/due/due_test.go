package due_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/platform/due"
)

const (
	every = time.Second
	slots = 3
)

// queue is a list of numbered jobs with a worker on it. Its tests run on synctest's clock, where sleeping takes no time.
type queue struct {
	worker *due.Worker[int]
	stop   context.CancelFunc
	ended  chan struct{}
	log    bytes.Buffer // to be read once the worker has ended

	mu       sync.Mutex
	waiting  []int
	begun    []int
	claims   int
	claimErr error
}

func startQueue(t *testing.T, do func(context.Context, int) error, jobs ...int) *queue {
	t.Helper()
	return startGathering(t, 0, do, jobs...)
}

func startGathering(t *testing.T, gather time.Duration, do func(context.Context, int) error, jobs ...int) *queue {
	t.Helper()
	q := &queue{waiting: jobs, ended: make(chan struct{})}
	q.worker = due.NewWorker(due.Config[int]{
		Name: "tasks", Slots: slots, Every: every, BatchDelay: gather, Logger: slog.New(slog.NewTextHandler(&q.log, nil)),
		Claim: q.claim,
		Do: func(ctx context.Context, job int) error {
			q.locked(func() { q.begun = append(q.begun, job) })
			return do(ctx, job)
		},
	})
	var ctx context.Context
	ctx, q.stop = context.WithCancel(t.Context())
	go func() {
		defer close(q.ended)
		q.worker.Run(ctx)
	}()
	return q
}

func (q *queue) claim(_ context.Context, limit int) ([]int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.claims++
	if q.claimErr != nil {
		return nil, q.claimErr
	}
	claimed := q.waiting[:min(limit, len(q.waiting))]
	q.waiting = q.waiting[len(claimed):]
	return claimed, nil
}

// locked runs f under the queue's lock.
func (q *queue) locked(f func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	f()
}

// add queues a job once the worker is idle.
func (q *queue) add(job int) {
	synctest.Wait()
	q.locked(func() { q.waiting = append(q.waiting, job) })
}

// settled returns the jobs that have begun, in order of number, once the worker is idle.
func (q *queue) settled() (begun []int) {
	synctest.Wait()
	q.locked(func() { begun = slices.Sorted(slices.Values(q.begun)) })
	return begun
}

func (q *queue) finalLog() string {
	q.stop()
	<-q.ended
	return q.log.String()
}

func succeed(context.Context, int) error { return nil }

func TestABacklogIsClearedWithoutWaitingForTheNextLook(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := startQueue(t, succeed, 1, 2, 3, 4, 5, 6, 7, 8)
		assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7, 8}, q.settled())
	})
}

func TestNewWorkIsFoundAtTheNextLook(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := startQueue(t, succeed)
		q.add(1)
		time.Sleep(every - time.Nanosecond)
		assert.Empty(t, q.settled())
		time.Sleep(time.Nanosecond)
		assert.Equal(t, []int{1}, q.settled())
		q.locked(func() { assert.Equal(t, 2, q.claims, "one at the start and one for the look; none for the job's end") })
	})
}

func TestANudgeFindsWorkAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := startQueue(t, succeed)
		q.add(1)
		q.worker.Nudge()
		assert.Equal(t, []int{1}, q.settled())
	})
}

func TestWorkBeyondTheSlotsIsLeftForOthersUntilOneIsFree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		finish := make(chan struct{})
		defer close(finish)
		q := startQueue(t, func(context.Context, int) error { <-finish; return nil }, 1, 2, 3, 4, 5)
		for range 5 {
			q.worker.Nudge()
			time.Sleep(every)
		}
		assert.Equal(t, []int{1, 2, 3}, q.settled())

		finish <- struct{}{}
		assert.Equal(t, []int{1, 2, 3, 4}, q.settled())
		q.locked(func() { assert.Equal(t, []int{5}, q.waiting) })
	})
}

func TestAFailedClaimIsTriedAgainAtTheNextLook(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := startQueue(t, succeed)
		q.add(1)
		q.locked(func() { q.claimErr = errors.New("no database") })
		time.Sleep(3 * every)
		assert.Empty(t, q.settled())
		q.locked(func() {
			assert.Equal(t, 4, q.claims)
			q.claimErr = nil
		})
		time.Sleep(every)
		assert.Equal(t, []int{1}, q.settled())
	})
}

func TestAJobThatFailsOrPanicsIsLoggedAndFreesItsSlot(t *testing.T) {
	for want, do := range map[string]func(context.Context, int) error{
		`level=WARN msg="job failed; it will be tried again" work=tasks error=jammed`: func(context.Context, int) error {
			return errors.New("jammed")
		},
		`level=ERROR msg="job panicked" work=tasks panic=jammed`: func(context.Context, int) error { panic("jammed") },
	} {
		synctest.Test(t, func(t *testing.T) {
			q := startQueue(t, do, 1, 2, 3, 4)
			assert.Equal(t, []int{1, 2, 3, 4}, q.settled())
			assert.Contains(t, q.finalLog(), want)
		})
	}
}

func TestStoppingCancelsTheJobsInHandAndWaitsForThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := startQueue(t, func(ctx context.Context, _ int) error {
			<-ctx.Done()
			time.Sleep(time.Minute)
			return ctx.Err()
		}, 1)
		assert.Equal(t, []int{1}, q.settled())

		start := time.Now()
		assert.Empty(t, q.finalLog(), "being stopped is not a failure")
		assert.Equal(t, time.Minute, time.Since(start))
	})
}

func TestJobsThatFallDueSoonAfterAClaimShareTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const gather = every / 10
		q := startGathering(t, gather, func(context.Context, int) error { return nil })
		defer q.stop()
		for job := range 2 {
			synctest.Wait()
			q.locked(func() { q.waiting = append(q.waiting, job) })
			q.worker.Nudge()
		}
		synctest.Wait()
		q.locked(func() { assert.Empty(t, q.begun) })

		time.Sleep(gather)
		synctest.Wait()
		q.locked(func() {
			assert.ElementsMatch(t, []int{0, 1}, q.begun)
			assert.Equal(t, 2, q.claims, "one at the start, and one for both jobs")
		})
	})
}

func TestGatheringDoesNotSlowABacklogEvenBesideAJobThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := startGathering(t, every/10, func(ctx context.Context, job int) error {
			if job == 0 {
				<-ctx.Done()
			}
			return nil
		}, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9)
		defer q.stop()
		synctest.Wait()
		q.locked(func() { assert.Len(t, q.begun, 10) })
	})
}
