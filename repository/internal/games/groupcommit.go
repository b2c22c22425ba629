package games

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// Ordinary moves that arrive while a commit is under way are stored together by the next one: one statement and one
// flush for all of them. A move that arrives alone waits for nothing.

const (
	maxGroup = 128
	// groupPatience is how long a commit may hold up the next group, in case its connection has stalled.
	groupPatience = 50 * time.Millisecond
)

type group struct {
	moves   chan *pendingMove
	stop    context.CancelFunc
	commits sync.WaitGroup
}

type pendingMove struct {
	game   *match.Game
	jobs   []jobs.Job
	done   chan struct{}
	stored bool
	err    error
}

// Start begins to commit groups. Call it before any commit, and [Store.Stop] after the last.
func (s *Store) Start() {
	if s.group.moves == nil {
		s.group.moves = make(chan *pendingMove)
	}
	ctx, stop := context.WithCancel(context.Background())
	s.group.stop = stop
	s.group.commits.Go(func() { s.commitGroups(ctx) })
}

// Stop returns when the last group is committed.
func (s *Store) Stop() {
	s.group.stop()
	s.group.commits.Wait()
}

// commitInGroup reports whether an ordinary move is stored. If it is not, and there is no error, nothing was written:
// the game had changed, or was locked, and a commit of its own will find out which.
func (s *Store) commitInGroup(ctx context.Context, c storage.Commit) (bool, error) {
	p := &pendingMove{game: c.Games[0], jobs: c.Jobs, done: make(chan struct{})}
	select {
	case s.group.moves <- p:
	case <-ctx.Done():
		return false, ctx.Err()
	}
	<-p.done
	return p.stored, p.err
}

// commitGroups runs until the context ends.
func (s *Store) commitGroups(ctx context.Context) {
	patience := time.NewTimer(groupPatience)
	for {
		var group []*pendingMove
		select {
		case p := <-s.group.moves:
			group = s.gather(p)
		case <-ctx.Done():
			return
		}
		committed := make(chan struct{})
		s.group.commits.Go(func() {
			s.commitGroup(ctx, group)
			close(committed)
		})
		patience.Reset(groupPatience)
		select {
		case <-committed:
		case <-patience.C:
		}
	}
}

// gather takes the moves that are waiting, at most one for each game.
func (s *Store) gather(first *pendingMove) []*pendingMove {
	group := []*pendingMove{first}
	for len(group) < maxGroup {
		select {
		case p := <-s.group.moves:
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

func (s *Store) commitGroup(ctx context.Context, group []*pendingMove) {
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
