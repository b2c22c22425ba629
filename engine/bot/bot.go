// Package bot chooses moves for a game of the engine package, at five levels of strength, in every
// layout and under every rule option. In a team, it plays for the team.
//
// Bots play to finish. At every level a bot heads for home, clears its own corner for the marbles
// that are coming in, lets others out of its target, and keeps clear of the stall limit.
//
// The middle game is an alpha-beta search. Many short playouts replace it at level 4 while five or more
// seats are racing, and at level 5 while three or more are. The finish is a beam search for the shortest
// way home. A level's budget of positions is divided by the sets that a seat plays, and by 4 for extended jumps.
//
// [Choose] picks a move. [Analyze] also says who is ahead, and what the other good moves are. [Judge]
// says what a move that was played gave up. A score is the number of moves by which the side of the
// seat to move can expect to finish ahead of its best rival that is still racing. The closest win is +0.5.
// A score is always finite, and is rounded to two decimals. Each comes with every seat's [Chances].
package bot

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/eval"
)

// The weakest and the strongest level.
const (
	MinLevel = 1
	MaxLevel = 5
)

// Options say how a bot plays.
type Options struct {
	// Level is the strength, from MinLevel to MaxLevel. It has no default.
	Level int
	// Seed varies the play. One seed can serve a whole game.
	Seed uint64
	// MaxNodes, if it is above 0, lowers the level's budget to so many positions. Unlike a deadline, it gives the same move on any machine.
	MaxNodes int
}

// Choice is a move, and the work that went into it.
type Choice struct {
	// Move is legal for the seat to move.
	Move engine.Move
	// Depth is how many plies ahead the bot looked, at least 1. If it found a way home with nobody
	// in its way, this is the number of its own moves on that way.
	Depth int
	// Nodes is the number of positions that it searched.
	Nodes int
}

// level is the work that a bot may do for one move, and how carelessly it does it.
type level struct {
	noise     int // the most that chance adds to the worth of a move
	depth     int // in plies, when two seats play
	nodes     int
	tableBits int // the transposition table has 2 to this power entries
	beam      int // the widest search for a finish
	// races makes the bot plan its finish as soon as the armies have passed, not just its last moves.
	races bool
	// trained makes the bot use the table that was trained for its kind of game.
	trained bool

	playoutSeats int // the fewest racing seats at which playouts replace the search, or 0 for never
	playoutNodes int // the most positions for all of a move's playouts
	horizon      int // the bot's own moves in a playout, if more than shortHorizon
}

var levels = [MaxLevel + 1]level{
	1: {noise: 3 * eval.Move, depth: 1, nodes: 2_000, beam: 32},
	2: {noise: eval.Move / 2, depth: 1, nodes: 2_000, beam: 32},
	3: {noise: eval.Move / 4, depth: 3, nodes: 3_000, tableBits: 8, beam: 32},
	4: {noise: eval.Move / 10, depth: 5, nodes: 20_000, tableBits: 12, beam: 32, races: true, playoutSeats: 5, playoutNodes: 500},
	5: {depth: maxDepth, nodes: 800_000, tableBits: 18, beam: 16384, races: true, trained: true, playoutSeats: 3, playoutNodes: 100_000, horizon: longHorizon},
}

// budget returns the nodes for one move. Where listing moves is slower there are fewer, so that a level
// takes about the same time under any rules, but never fewer than it takes to plan the last moves.
func (l level) budget(r engine.Rules) int {
	cost := len(r.Layout.Sets(0))
	if r.ExtendedJumps {
		cost *= 4
	}
	return max(l.nodes/cost, levels[MinLevel].nodes)
}

// Choose returns a move for the seat to move. The error is for a level out of range, or is
// [engine.ErrGameOver].
//
// Each level has a fixed budget of work, so the same game and options give the same choice, unless
// ctx ends first. Then Choose returns its best move so far within a few milliseconds, and no error,
// even if ctx had ended before the call. A seat that is walled in near the stall limit, or has sealed a
// marble in, first searches for a way out, which can take 20 ms more. Choose runs on the caller's
// goroutine, and allocates under 8 MB.
func Choose(ctx context.Context, g engine.Game, o Options) (Choice, error) {
	if o.Level < MinLevel || o.Level > MaxLevel {
		return Choice{}, fmt.Errorf("a bot's level must be from %d to %d, not %d", MinLevel, MaxLevel, o.Level)
	}
	if g.Over() {
		return Choice{}, engine.ErrGameOver
	}
	t := newTurn(ctx, &g, levels[o.Level])
	if o.MaxNodes > 0 {
		t.budget = min(t.budget, o.MaxNodes)
	}
	return t.choose(o.Seed), nil
}

func (t *turn) choose(seed uint64) Choice {
	moves := t.candidates()
	random := rand.NewPCG(seed, uint64(t.root.game.State().Ply))
	if t.level.trained {
		// It plans the same finish with any seed, and ranks its moves only for the middle game.
		slices.SortStableFunc(moves, func(a, b candidate) int { return b.gain - a.gain })
	} else {
		t.rank(moves, random)
	}

	choice, decided := Choice{Move: moves[0].Move, Depth: 1}, len(moves) == 1
	if !decided && t.inHomeStretch() {
		choice, decided = t.finish(moves)
	}
	if !decided {
		choice = t.middleGame(moves, random)
	}
	choice.Nodes = t.nodes
	return choice
}

// middleGame picks the evaluation and the search that suit the table. A seat with several sets
// uses no trained table, as it would not play better.
func (t *turn) middleGame(moves []candidate, random *rand.PCG) Choice {
	position := t.root.game.Position()
	if t.level.playoutSeats > 0 && len(t.racing) >= t.level.playoutSeats {
		table := t.ordinary()
		if t.level.trained && len(t.sets) == 1 {
			table = cmp.Or(eval.Tempered(position), table)
		}
		t.weighBy(table, moves)
		t.rank(moves, random)
		t.budget = min(t.budget, t.nodes+t.level.playoutNodes)
		return t.simulate(moves, random)
	}
	if t.level.trained {
		if table := eval.Trained(position); table != nil && t.rules.Layout == engine.Two {
			t.weighBy(table, moves)
		}
		t.rank(moves, random)
	}
	return t.search(moves)
}
