package repository

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/play"
)

// Ordinary moves that arrive while a commit is under way are stored together by the next one: one statement and one
// flush for all of them. A move that arrives alone waits for nothing. On a cluster, each worker has groups of its own.

const (
	maxGroup = 128
	// groupTimeout is how long a commit may hold up the next group, in case its connection has stalled.
	groupTimeout = 50 * time.Millisecond
)

type groups struct {
	queues  sync.Map        // of chan *pendingMove, by worker
	ctx     context.Context // of the goroutines that commit, one for each queue
	stop    context.CancelFunc
	commits sync.WaitGroup
}

type pendingMove struct {
	game   *game.Game
	jobs   []jobs.Job
	done   chan struct{}
	stored bool
	err    error
}

// start begins to commit groups. Call it before any commit, and [Games.stop] after the last.
func (s *Games) start() {
	s.groups.ctx, s.groups.stop = context.WithCancel(context.Background())
	for _, queue := range s.groups.queues.Range {
		s.serve(queue.(chan *pendingMove))
	}
}

func (s *Games) queueOf(worker int32) chan *pendingMove {
	queue, known := s.groups.queues.Load(worker)
	if !known {
		if queue, known = s.groups.queues.LoadOrStore(worker, make(chan *pendingMove)); !known {
			s.serve(queue.(chan *pendingMove))
		}
	}
	return queue.(chan *pendingMove)
}

func (s *Games) serve(queue chan *pendingMove) {
	s.groups.commits.Go(func() { s.commitGroups(s.groups.ctx, queue) })
}

// stop returns when the last group is committed.
func (s *Games) stop() {
	s.groups.stop()
	s.groups.commits.Wait()
}

// commitInGroup reports whether an ordinary move is stored. If it is not, and there is no error, nothing was written:
// the game had changed, or was locked, and a commit of its own will find out which.
func (s *Games) commitInGroup(ctx context.Context, c play.Commit) (bool, error) {
	p := &pendingMove{game: c.Games[0], jobs: c.Jobs, done: make(chan struct{})}
	select {
	case s.queueOf(s.backend.NodeOf(p.game.ID)) <- p:
	case <-ctx.Done():
		return false, ctx.Err()
	}
	<-p.done
	return p.stored, p.err
}

// commitGroups runs until the context ends.
func (s *Games) commitGroups(ctx context.Context, queue chan *pendingMove) {
	timeout := time.NewTimer(groupTimeout)
	for {
		var group []*pendingMove
		select {
		case p := <-queue:
			runtime.Gosched() // which lets requests that are about to arrive join, and costs a lone move nothing
			group = gather(p, queue)
		case <-ctx.Done():
			return
		}
		committed := make(chan struct{})
		s.groups.commits.Go(func() {
			s.commitGroup(ctx, group)
			close(committed)
		})
		timeout.Reset(groupTimeout)
		select {
		case <-committed:
		case <-timeout.C:
		}
	}
}

// gather takes the moves that are waiting, at most one for each game.
func gather(first *pendingMove, queue chan *pendingMove) []*pendingMove {
	group := []*pendingMove{first}
	for len(group) < maxGroup {
		select {
		case p := <-queue:
			if slices.ContainsFunc(group, func(q *pendingMove) bool { return q.game.ID == p.game.ID }) {
				close(p.done)
			} else {
				group = append(group, p)
			}
		default:
			return group
		}
	}
	return group
}

func (s *Games) commitGroup(ctx context.Context, group []*pendingMove) {
	stored, err := s.storeMoves(ctx, group)
	for _, p := range group {
		// Any failure but an outage was rolled back, and may be the fault of one game: let each try alone.
		if fault.Is(err, fault.Unavailable) {
			p.err = err
		}
		p.stored = err == nil && slices.Contains(stored, [16]byte(p.game.ID))
		close(p.done)
	}
}
