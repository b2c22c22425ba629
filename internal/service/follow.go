package service

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
)

// News is a run of a game's events, and the game as it was at their end or later. Followers may share it: do not change it.
type News struct {
	Page[match.Event]

	Game *match.Game
	// Renamed says that a player's name has changed since the last news, which is no event.
	Renamed bool
}

// Follower reads one game's events in order, for a long poll or a stream. It keeps only its place, and reads from the
// database when it is asked to: so a slow reader delays nobody, and waiting holds no connection.
type Follower struct {
	svc    *Service
	watch  *wake.Watch
	caller Caller
	id     uuid.UUID
	after  int
	limit  int
	last   News
}

// Follow starts following a game after a version, up to limit events at a time. Close the follower when done.
func (s *Service) Follow(c Caller, id uuid.UUID, after, limit int) *Follower {
	return &Follower{svc: s, watch: s.watch(c, wake.Game, id), caller: c, id: id, after: after, limit: limit}
}

// Close stops following.
func (f *Follower) Close() { f.watch.Close() }

// Released reports whether the server is shutting down, so that Next no longer waits.
func (f *Follower) Released() bool { return f.svc.hub.Released() }

// Next returns the next events. If there are none it waits up to wait for some, or for a change of name,
// and then returns none.
func (f *Follower) Next(ctx context.Context, wait time.Duration) (News, error) {
	patience, cancel := context.WithTimeout(ctx, wait)
	defer cancel()

	if f.last.Game == nil || f.last.More {
		read := f.read
		if wait > 0 {
			read = f.readUnlessKnown
		}
		if err := f.advance(ctx, read); err != nil || len(f.last.Items) > 0 {
			return f.last, err
		}
	}
	for f.watch.Wait(patience, f.last.Game.Mark()) {
		if err := f.advance(ctx, f.readWithOthers); err != nil || len(f.last.Items) > 0 || f.last.Renamed {
			return f.last, err
		}
	}
	return News{Game: f.last.Game}, nil
}

// advance reads on, and checks afresh that the caller may see what it has read.
func (f *Follower) advance(ctx context.Context, read func(context.Context) (News, error)) error {
	if err := f.svc.reauthenticate(ctx, f.caller); err != nil {
		return err
	}
	news, err := read(ctx)
	switch {
	case err != nil:
		return err
	case !news.Game.VisibleTo(f.caller.ID):
		return errNoGame
	case f.after > news.Game.Version:
		return fault.PastLimit("after", fault.TooHigh, news.Game.Version,
			"the game is only at version %d; get it again, and follow on from there", news.Game.Version)
	}
	news.Renamed = f.last.Game != nil && news.Game.Renames != f.last.Game.Renames
	f.last, f.after = news, f.after+len(news.Items)
	return nil
}

// read takes the game first and its events up to that version, so the game is never older than the events.
func (f *Follower) read(ctx context.Context) (News, error) {
	_, era, _ := f.svc.snapshots.get(f.id)
	g, err := f.svc.load(ctx, f.id)
	if err != nil {
		return News{}, err
	}
	f.svc.remember(g, era) // a follower is likely to move next

	news, was := News{Game: g}, f.last.Game
	switch through := min(f.after+f.limit, g.Version); {
	case was != nil && was.Version == f.after && g.Version == was.Version+1 && g.State.Ply == was.State.Ply+1:
		// The usual news is one move, which the snapshot holds.
		m := g.LastMove
		news.Items = []match.Event{{Version: g.Version, Type: match.Moved, At: m.PlayedAt, Seat: m.Seat, Move: m}}
	case through > f.after:
		news.More = through < g.Version
		news.Items, err = f.svc.store.Events(ctx, f.id, f.after, through)
	}
	return news, err
}

// readUnlessKnown reads only the version, if that confirms the snapshot in memory and that there is nothing new.
// That is how a poll usually begins: just after its player's own move.
func (f *Follower) readUnlessKnown(ctx context.Context) (News, error) {
	if g, _, ok := f.svc.snapshots.get(f.id); ok && g.Version == f.after {
		marks, err := f.svc.store.WatchMarks(ctx, []uuid.UUID{f.id})
		if err != nil || marks[f.id] == g.Mark() {
			return News{Game: g}, err
		}
	}
	return f.read(ctx)
}

// readWithOthers lets the followers that one move wakes share one read, however many watch the game.
func (f *Follower) readWithOthers(ctx context.Context) (News, error) {
	// With the wake-up in the key, nobody joins a read that began before the change that woke them.
	key := fmt.Sprint(f.id, f.after, f.limit, f.watch.WakeUp())
	news, err, _ := f.svc.readers.Do(key, func() (any, error) { return f.read(context.WithoutCancel(ctx)) })
	return news.(News), err
}
