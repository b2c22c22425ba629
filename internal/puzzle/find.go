package puzzle

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/due"
)

const (
	// positionsPerSeat is the search's budget for one seat of one game. What it cannot prove within that is no puzzle.
	positionsPerSeat = 60_000
	// The search works in short bursts, so that no move or bot waits for a core.
	workFor, restFor = time.Millisecond, 9 * time.Millisecond
	// A puzzle's difficulty comes mostly from its length.
	baseDifficulty, difficultyPerMove = 400, 150
	// botLevel plays quickly, and carelessly enough to miss things.
	botLevel = 2
)

// paced returns a function for work to call often. It rests when that is due, and reports false once the context has ended.
func paced(ctx context.Context) func() bool {
	since := time.Now()
	return func() bool {
		if time.Since(since) < workFor {
			return true
		}
		if !due.Sleep(ctx, restFor) {
			return false
		}
		since = time.Now()
		return true
	}
}

// find returns the best puzzle of up to longest moves in a game. It goes back through each seat's turns until it can prove none.
func find(turns []game.Turn, longest int, pace func() bool) (best Puzzle, found bool) {
	var (
		spent [6]int
		done  [6]bool
	)
	for _, turn := range slices.Backward(turns) {
		seat := turn.Board.Turn()
		if done[seat] {
			continue
		}
		p, ok := puzzleAt(turn, longest, func() bool {
			spent[seat]++
			return spent[seat] <= positionsPerSeat && pace()
		})
		done[seat] = !ok
		if ok && len(p.Solution) >= minMoves && (!found || p.betterThan(best)) {
			best, found = p, true
		}
	}
	return best, found
}

// puzzleAt reports false unless it can prove a way home from a turn shortest, and judge the moves that were tempting.
func puzzleAt(turn game.Turn, longest int, spend func() bool) (Puzzle, bool) {
	state, rules := turn.Board.State(), turn.Board.Rules()
	rules.StallLimit, rules.TurnLimit = 0, engine.DefaultRules(rules.Layout).TurnLimit // neither may cut a way short
	start, err := engine.GameAt(rules, state.Position, state.Turn)
	if err != nil {
		return Puzzle{}, false
	}
	s := newSolver(start, spend)
	way := s.shortest(longest)
	if way == nil {
		return Puzzle{}, false
	}
	p := Puzzle{
		ID:    uuid.NewSHA1(uuid.Nil, fmt.Append(nil, rules, state.Position, state.Turn)),
		Rules: rules, Position: state.Position, Seat: state.Turn, Ply: state.Ply, Solution: way,
	}
	if s.beginningWith(greedyMoves(start), len(way)) == nil {
		p.Traps++
	}
	if turn.Move != nil && s.beginningWith([]engine.Move{turn.Move.Path.Move()}, len(way)) == nil {
		p.Traps++
	}
	// A move that fills no hole is harder to see than one that does.
	p.Difficulty = baseDifficulty + difficultyPerMove*len(way) + 100*p.Traps + 25*(len(way)-s.unfilled)
	return p, !s.stopped
}

// betterThan leaves a tie to the ids, which are as good as random, so that puzzles come in all lengths.
func (p Puzzle) betterThan(other Puzzle) bool {
	if p.Traps != other.Traps {
		return p.Traps > other.Traps
	}
	return bytes.Compare(p.ID[:], other.ID[:]) < 0
}

// greedyMoves returns the legal moves that gain the most ground.
func greedyMoves(g engine.Game) []engine.Move {
	gain := func(m engine.Move) int {
		set, _ := g.Position().At(m.From)
		return m.From.Distance(set.Opposite().Tip()) - m.To.Distance(set.Opposite().Tip())
	}
	moves := g.AppendMoves(nil)
	most := gain(slices.MaxFunc(moves, func(a, b engine.Move) int { return gain(a) - gain(b) }))
	return slices.DeleteFunc(moves, func(m engine.Move) bool { return gain(m) < most })
}

// playBots returns the turns of a game between bots.
func playBots(ctx context.Context, rules engine.Rules, seed uint64, pace func() bool) (turns []game.Turn, _ error) {
	g, err := engine.NewGame(rules, rules.Layout.Start(), 0)
	if err != nil {
		return nil, err
	}
	for !g.Over() && pace() {
		choice, err := bot.Choose(ctx, g, bot.Options{Level: botLevel, Seed: seed})
		if err != nil {
			return nil, err
		}
		turns = append(turns, game.Turn{Board: g, Move: &game.Move{Path: engine.Path{choice.Move.From, choice.Move.To}}})
		g.PlayUnchecked(choice.Move)
	}
	return turns, ctx.Err()
}
