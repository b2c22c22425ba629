package bot

import (
	"cmp"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/eval"
)

// A search that is left to itself does not finish games: once it is losing, it gains most by sitting
// in its rival's target for ever. So conduct comes before strength, and a search only ever chooses
// among the moves with the least flaws.

// The flaws that a move can have, gravest first.
const (
	missesHome = iota // it does not bring the seat home
	stallsOut         // it takes the seat out, or to within one stall of that
	seals             // it leaves marbles of other sets shut in the seat's targets
	retreats          // it goes backwards
	lingers           // it does not advance a marble that others need out of its starting triangle
	trespasses        // it enters the target of another set
	dawdles           // it does not advance, and the seat has used up its patience
	flawCount
)

type flaws [flawCount]int

const (
	// patience is the stall count at which a bot stops making moves that only prepare others.
	patience = 2
	// crowd is the number of marbles that must arrive in a triangle before its first owner has to leave.
	crowd = 2
)

// candidates returns the legal moves with the least flaws, of which there is at least one.
func (t *turn) candidates() []candidate {
	legal := t.root.game.AppendMoves(nil)
	// The engine's order is unspecified, and a seed must give the same move whatever it is.
	slices.SortFunc(legal, func(a, b engine.Move) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	var best []candidate
	for _, m := range legal {
		c := candidate{Move: m, gain: t.root.marbles.Gain(m), flaws: t.judge(m)}
		if len(best) > 0 {
			switch order := slices.Compare(c.flaws[:], best[0].flaws[:]); {
			case order > 0:
				continue
			case order < 0:
				best = best[:0]
			}
		}
		best = append(best, c)
	}
	return best
}

func (t *turn) judge(m engine.Move) flaws {
	var next node
	next.follow(&t.root, m, 0)
	before, after := t.root.game.State().Seats[t.seat], next.game.State().Seats[t.seat]
	if after.Home {
		return flaws{}
	}
	set, progress := t.root.marbles.Set(m.From), t.root.progress(m)
	f := flaws{missesHome: 1, seals: t.sealed(&next.marbles)}
	if limit := t.rules.StallLimit; limit > 0 && after.Stalls > before.Stalls {
		f[stallsOut] = max(0, after.Stalls-(limit-2))
	}
	if progress < 0 {
		f[retreats] = 1
	}
	f[lingers] = targetRows
	if progress > 0 && t.crowded(set) {
		f[lingers] = min(int(stepsToGo[set.Opposite()][m.From]), targetRows)
	}
	if corner, ok := m.To.Triangle(); ok && corner != set && corner != set.Opposite() && t.owners[corner.Opposite()] != engine.NoSeat {
		f[trespasses] = 1
	}
	if progress <= 0 && before.Stalls >= patience {
		f[dawdles] = 1
	}
	return f
}

// crowded reports whether the set that races to this set's starting triangle has begun to fill it.
func (t *turn) crowded(set engine.Corner) bool {
	arrived := 0
	for _, h := range t.root.marbles.Of(set.Opposite()) {
		if stepsToGo[set.Opposite()][h] < targetRows {
			arrived++
		}
	}
	return arrived >= crowd
}

// sealed counts the marbles in the seat's targets that must leave before it can be home, or before
// the game can end, and that have no clear way out.
func (t *turn) sealed(marbles *eval.Marbles) int {
	count := 0
	for _, set := range t.sets {
		for other := range engine.Corner(eval.Sets) {
			if other == set || !t.isRacing(other) || t.rules.AntiSpoiling && !t.rules.PlayOn && !t.ours[t.owners[other]] {
				continue
			}
			for _, h := range marbles.Of(other) {
				if stepsToGo[set][h] < targetRows && !hasWayOut(h, set, marbles.Of(set)) {
					count++
				}
			}
		}
	}
	return count
}

var neighbors = func() (all [eval.Holes][]engine.Hole) {
	for _, h := range engine.Star.Holes() {
		all[h] = engine.Star.Neighbors(h)
	}
	return all
}()

// hasWayOut reports whether a line of holes without walls leads from h, ever further from the tip
// of the set's target, to the row in front of that target.
func hasWayOut(h engine.Hole, set engine.Corner, walls []engine.Hole) bool {
	steps := &stepsToGo[set]
	return steps[h] >= targetRows || slices.ContainsFunc(neighbors[h], func(next engine.Hole) bool {
		return steps[next] > steps[h] && !slices.Contains(walls, next) && hasWayOut(next, set, walls)
	})
}
