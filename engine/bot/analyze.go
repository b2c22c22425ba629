package bot

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sternhalma/sternhalma/engine"
)

const (
	// maxTop bounds the moves that one analysis lists.
	maxTop = 5
	// lineLength is the plies in a line: enough for the seat's next move at any table.
	lineLength = 8
	// scoringTime is about how long the scores take with their whole budget.
	scoringTime = 100 * time.Millisecond
)

// greedy is the level that carries a line on where the search knows no move.
var greedy = level{depth: 1, nodes: 2_000, beam: narrowestBeam, races: true}

// Analysis is a bot's choice, and how it sees the position.
type Analysis struct {
	Choice

	// Score is the score after Move.
	Score float64
	// Chances are those after Move.
	Chances Chances
	// Line is Move and the moves expected to follow it, by all seats in turn: 8 plies, or fewer if the game ends.
	Line []engine.Move
	// Top holds the best moves, best first. At MaxLevel the first is Move. A lower level is careless
	// on purpose, so its Move may come later, or not at all.
	Top []ScoredMove
}

// ScoredMove is a move, the score after it for the side that makes it, and the chances after it.
type ScoredMove struct {
	Move    engine.Move
	Score   float64
	Chances Chances
}

// Analyze returns what [Choose] does, with its score, the line expected to follow, and the top best
// moves, or all legal ones if they are fewer. The error is for a top outside 1 to 5, or is that of Choose.
//
// The same arguments give the same analysis, unless ctx ends first. Then it is a shallower one, but
// whole, and there is no error. If ctx has a deadline, the last quarter of the time, up to 100 ms, is
// kept for the scores.
func Analyze(ctx context.Context, g engine.Game, o Options, top int) (Analysis, error) {
	if top < 1 || top > maxTop {
		return Analysis{}, fmt.Errorf("an analysis lists from 1 to %d moves, not %d", maxTop, top)
	}
	choosing := ctx
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		choosing, cancel = context.WithDeadline(ctx, deadline.Add(-min(time.Until(deadline)/4, scoringTime)))
		defer cancel()
	}
	choice, err := Choose(choosing, g, o)
	if err != nil {
		return Analysis{}, err
	}

	work := scoring
	work.nodes, work.beam = min(work.nodes, levels[o.Level].nodes), min(work.beam, levels[o.Level].beam)
	s := newScorer(ctx, &g, work, top, choice.Move)
	scores := s.score()
	at := indexOf(scores, choice.Move)
	chosen := scores[at]
	if o.Level == MaxLevel {
		scores = slices.Insert(slices.Delete(scores, at, at+1), 0, chosen)
	}
	race := s.raceAfter(choice.Move)
	own := s.standing(race, choice.Move, 0)
	a := Analysis{Choice: choice, Score: own.Score, Chances: own.Chances, Line: s.line(choice.Move)}
	for _, m := range scores[:min(top, len(scores))] {
		standing := s.standing(race, m.Move, hundredths(m.score)-hundredths(chosen.score))
		if o.Level == MaxLevel && standing.Score > own.Score {
			standing = own // the choice rests on a deeper search than the scores do, so it overrules them
		}
		a.Top = append(a.Top, ScoredMove{m.Move, standing.Score, standing.Chances})
	}
	// A move that ends the seat's game has the score of the result, which the search may have placed otherwise.
	slices.SortStableFunc(a.Top, func(a, b ScoredMove) int { return cmp.Compare(b.Score, a.Score) })
	return a, nil
}

// line follows the moves that the search found best.
func (s scorer) line(first engine.Move) []engine.Move {
	line, n := []engine.Move{first}, s.root
	for {
		if n.follow(&n, line[len(line)-1], 0); n.game.Over() || len(line) == lineLength {
			return line
		}
		next := s.table.get(n.tableKey()).move
		if !slices.Contains(n.game.AppendMoves(nil), next) {
			next = newTurn(s.ctx, &n.game, greedy).choose(0).Move
		}
		line = append(line, next)
	}
}
