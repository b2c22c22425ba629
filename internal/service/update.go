package service

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/repository"
)

// maxAttempts bounds the races that one command may lose. Each loss means that another writer made progress.
const maxAttempts = 100

// snapshotLifetime is the longest that a reply can show a name that was changed on another replica.
const snapshotLifetime = 5 * time.Second

var errNoGame = fault.New(fault.NotFound,
	"There is no such game. Check the id; a private game needs a player's token, or its join_code to join.")

// command decides on a game. If it returns an error, it has left the game as it was.
type command func(g *match.Game, now time.Time) error

// update is the path of every change to a game: load, apply a deadline that has passed, decide, and swap.
// If another writer got in between, it starts again.
//
// It first tries the snapshot that this replica last saw, which spares the read. That is only a guess, and only
// a successful swap proves it right, so any other outcome is decided again from the database.
func (s *Service) update(ctx context.Context, id uuid.UUID, decide command) (*match.Game, error) {
	guess, era, guessed := s.snapshots.get(id)
	return untilSettled(func() (g *match.Game, err error) {
		if guessed {
			g = guess.Clone()
		} else if g, err = s.load(ctx, id); err != nil {
			return nil, err
		}
		now, err := s.keepTime(ctx, g)
		if err != nil {
			return nil, err
		}
		refusal := decide(g, now)
		unproven := guessed && len(g.Unsaved) == 0
		if guessed = false; unproven {
			return nil, repository.ErrConflict
		}
		// A deadline that has passed is saved even if the command is refused, so the caller can see why it was.
		if err := s.save(ctx, repository.Write{Games: []*match.Game{g}}); err != nil {
			return nil, err
		}
		s.remember(g, era)
		return g, refusal
	})
}

// remember keeps an active game's snapshot, which was read during the given era, for the next update to try.
func (s *Service) remember(g *match.Game, era time.Time) {
	if g.Status == match.Active {
		s.snapshots.put(g.ID, g.Clone(), era)
	} else {
		s.snapshots.drop(g.ID)
	}
}

// updateFor is update on behalf of a caller, to whom a private game of others looks absent.
func (s *Service) updateFor(ctx context.Context, c Caller, id uuid.UUID, decide command) (*match.Game, error) {
	return s.update(ctx, id, func(g *match.Game, now time.Time) error {
		if !g.VisibleTo(c.ID) {
			return errNoGame
		}
		return decide(g, now)
	})
}

// untilSettled repeats an attempt for as long as it loses races.
func untilSettled[T any](attempt func() (T, error)) (result T, err error) {
	for range maxAttempts {
		if result, err = attempt(); !errors.Is(err, repository.ErrConflict) {
			return result, err
		}
	}
	return result, fault.New(fault.Unavailable,
		"Too many requests are changing this at once. Wait for Retry-After seconds, then send the same request again.")
}

func (s *Service) load(ctx context.Context, id uuid.UUID) (*match.Game, error) {
	g, err := s.store.Game(ctx, id)
	if errors.Is(err, repository.ErrNotFound) {
		return nil, errNoGame
	}
	return g, err
}

// save commits a write, and then wakes those whom it concerns.
func (s *Service) save(ctx context.Context, w repository.Write) error {
	w.Games = slices.DeleteFunc(w.Games, func(g *match.Game) bool { return len(g.Unsaved) == 0 })
	if len(w.Games) == 0 && w.Receipt == nil {
		return nil
	}
	if s.webhooks != nil {
		for _, g := range w.Games {
			w.Notices = append(w.Notices, g.Notices()...)
		}
	}
	if err := s.store.Save(ctx, w); err != nil {
		return err
	}
	for _, g := range w.Games {
		s.hub.Announce(append(g.Concerned(), g.ID)...)
		s.nudgeBots(g)
		g.MarkSaved()
	}
	if len(w.Notices) > 0 {
		s.webhooks.Nudge()
	}
	return nil
}

func tossCoin() match.Coin { return match.Coin(rand.Uint32()) } //nolint:gosec // the runtime seeds it, and uses ChaCha8
