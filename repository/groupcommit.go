package repository

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
)

// Nearly every write is one move that changes nothing but the board and the turn. Such moves that arrive while a
// commit is under way are stored together by the next one: one statement and one flush for all of them.
// A move that arrives alone waits for nothing.

const (
	maxGroup = 128
	// groupPatience is how long a commit may hold up the next group, in case its connection has stalled.
	groupPatience = 50 * time.Millisecond
)

// isPlainMove reports whether a write can join a group.
func (w Write) isPlainMove() bool {
	return len(w.Games) == 1 && len(w.Games[0].Unsaved) == 1 && w.Receipt == nil &&
		w.Games[0].Unsaved[0].Type == match.Moved && w.Games[0].Unsaved[0].Checkpoint == nil
}

type pendingMove struct {
	game    *match.Game
	notices []match.Notice // of the next turn, if webhooks are on
	done    chan struct{}
	stored  bool
	err     error
}

// commitInGroup reports whether a plain move is stored. If it is not, and there is no error, nothing was written:
// the game had changed, or was locked, and a write of its own will find out which.
func (s *Store) commitInGroup(ctx context.Context, w Write) (bool, error) {
	p := &pendingMove{game: w.Games[0], notices: w.Notices, done: make(chan struct{})}
	select {
	case s.moves <- p:
	case <-ctx.Done():
		return false, ctx.Err()
	}
	<-p.done
	return p.stored, p.err
}

// commitGroups runs until the context ends.
func (s *Store) commitGroups(ctx context.Context) {
	var commits sync.WaitGroup
	defer commits.Wait()
	patience := time.NewTimer(groupPatience)
	for {
		var group []*pendingMove
		select {
		case p := <-s.moves:
			group = s.gather(p)
		case <-ctx.Done():
			return
		}
		committed := make(chan struct{})
		commits.Go(func() {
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
		case p := <-s.moves:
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
	sql, args := groupStatement(group)
	stored, err := list(ctx, s, pgx.RowTo[[16]byte], sql, args...)
	for _, p := range group {
		// Any failure but an outage was rolled back, and may be the fault of one game: let each try alone.
		if fault.Is(err, fault.Unavailable) {
			p.err = err
		}
		p.stored = err == nil && slices.Contains(stored, [16]byte(p.game.ID))
		close(p.done)
	}
}
