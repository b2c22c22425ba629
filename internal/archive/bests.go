package archive

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
)

// Bests are what a player did in one finished game that could be their best ever. Each is 0 if there is none.
type Bests struct {
	GameID   uuid.UUID
	WinMoves int // their own moves, if they won and got home
	Jumps    int // the most that one of their moves had
	JumpPly  int // the first such move
}

// BestsOf returns the bests of each player whose result in a game counts. A game from a position that someone set up
// has none, since any could be arranged there.
func BestsOf(g *game.Game, history []game.Event) map[uuid.UUID]Bests {
	all, moves := map[uuid.UUID]Bests{}, game.Moves(history)
	for _, id := range g.Participants() {
		part, seats, b := g.PartOf(id), g.SeatsOf(id), Bests{GameID: g.ID}
		if part.Rank == 0 {
			continue
		}
		if g.Start == g.Rules.Layout.Start() {
			for _, seat := range seats {
				if s := g.State.Seats[seat]; part.Won && s.Home {
					b.WinMoves = max(b.WinMoves, s.Moves)
				}
			}
			for _, m := range moves {
				if len(m.Path)-1 > b.Jumps && slices.Contains(seats, m.Seat) && len(m.Path.Over()) > 0 {
					b.Jumps, b.JumpPly = len(m.Path)-1, m.Ply
				}
			}
		}
		all[id] = b
	}
	return all
}

// BestsBackfillJobs returns the kind of job that stores the bests of earlier releases' games. A migration queues it.
// It passes over the games that have them, so after a kill it goes on where it was.
func (s *Archive) BestsBackfillJobs() jobs.Kind {
	return jobs.Kind{Name: "bests_backfill", PollEvery: 10 * time.Second, MaxAttempts: 1000, Do: func(ctx context.Context, _ jobs.Job) error {
		for after := uuid.Nil; ; {
			ids, next, err := s.Store.GamesWithoutBests(ctx, after)
			if next == uuid.Nil {
				return err
			}
			if err := s.fillBests(ctx, ids); err != nil {
				return err
			}
			after = next
		}
	}}
}

func (s *Archive) fillBests(ctx context.Context, ids []uuid.UUID) error {
	all, err := s.Games.Store.Games(ctx, ids)
	if err := game.SkipDamaged(ctx, s.Logger, err); err != nil {
		return err
	}
	for games := range game.Batches(all, exportBatchMoves) {
		histories, err := s.Games.Store.Histories(ctx, games)
		if err := game.SkipDamaged(ctx, s.Logger, err); err != nil {
			return err
		}
		var bests []map[uuid.UUID]Bests
		for i, g := range games {
			bests = append(bests, BestsOf(g, histories[i]))
		}
		if err := s.Store.StoreBests(ctx, bests); err != nil {
			return err
		}
	}
	return nil
}
