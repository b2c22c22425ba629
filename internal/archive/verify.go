package archive

import (
	"context"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// Verdict is the outcome of checking one game.
type Verdict struct {
	GameID      uuid.UUID
	Problem     error // nil if the game is sound
	Done, Total int   // games checked so far, and in all
}

// Verify replays every stored game through the engine, compares it with its snapshot, and reports on each.
// It is safe while games are being played. It returns an error only if it could not finish.
func (s *Archive) Verify(ctx context.Context, report func(Verdict)) error {
	const pageSize = 500
	total, err := s.Store.CountGames(ctx)
	if err != nil {
		return err
	}
	var v Verdict
	for {
		ids, err := s.Store.GameIDs(ctx, v.GameID, pageSize)
		if len(ids) == 0 {
			return err
		}
		for _, id := range ids {
			v = Verdict{GameID: id, Problem: s.verify(ctx, id), Done: v.Done + 1, Total: max(total, v.Done+1)}
			if err := ctx.Err(); err != nil {
				return err
			}
			if fault.Is(v.Problem, fault.Unavailable) {
				return v.Problem
			}
			if v.Problem != nil && s.isDeleted(ctx, id) {
				v.Problem = nil
			}
			report(v)
		}
	}
}

func (s *Archive) verify(ctx context.Context, id uuid.UUID) error {
	g, err := s.Games.Load(ctx, id)
	if err != nil {
		return err
	}
	// Reading one event too many shows history that has run ahead of the snapshot.
	events, err := s.Games.Store.Events(ctx, id, 0, g.Version+1)
	if err != nil {
		return err
	}
	if len(events) > g.Version {
		later, err := s.Games.Load(ctx, id)
		if err != nil {
			return err
		}
		if later.Version != g.Version {
			events = events[:g.Version] // the game was played on meanwhile
		}
	}
	return g.Verify(events)
}
