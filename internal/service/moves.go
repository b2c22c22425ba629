package service

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
)

// Played is a stored move, and the game as it is now.
type Played struct {
	Move   match.Move
	Game   *match.Game
	Repeat bool // the move had been played before this request
}

// Play makes the caller's move exactly once. It returns only after the commit.
func (s *Service) Play(ctx context.Context, c Caller, id uuid.UUID, a match.Attempt) (Played, error) {
	g, err := s.updateFor(ctx, c, id, func(g *match.Game, now time.Time) error { return g.Play(c.ID, a, now) })
	if err == nil {
		return Played{Move: *g.LastMove, Game: g}, nil
	}
	if !fault.Is(err, fault.StalePly) || a.Ply < 1 || a.Ply > g.State.Ply {
		return Played{}, err
	}

	// The ply is taken, perhaps by this very move, whose reply was lost.
	stored, readErr := s.store.Moves(ctx, id, a.Ply-1, a.Ply)
	if readErr != nil {
		return Played{}, readErr
	}
	if len(stored) == 0 || !g.Repeats(c.ID, a, stored[0]) {
		return Played{}, err
	}
	return Played{Move: stored[0], Game: g, Repeat: true}, nil
}

// Moves returns a game's moves after a ply.
func (s *Service) Moves(ctx context.Context, c Caller, id uuid.UUID, after, limit int) (Page[match.Move], error) {
	if _, err := s.Game(ctx, c, id); err != nil {
		return Page[match.Move]{}, err
	}
	moves, err := s.store.Moves(ctx, id, after, after+limit+1)
	return pageOf(moves, limit), err
}
