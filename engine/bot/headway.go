package bot

import (
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/eval"
)

// A search can go in circles: beside a rival who shuffles, the best plan begins with a step to the
// left on one turn, and with a step to the right on the next. A bot that might be doing so has to
// make headway, which means moving down one fixed order of its set's positions.

const (
	// stallsAllowed is the stall count at which a bot stops making moves that only prepare others.
	stallsAllowed = 2
	// clearRows is how far behind a set another's marble is of no use to it, and not in its way.
	clearRows = 3
	// unreachable stands for the steps of a walk that does not exist.
	unreachable = 100
)

// knowsHistory is false for a game from [engine.GameAt], whose counts say nothing of what came before.
func (t *turn) knowsHistory() bool { return t.root.game.State().Ply > 0 }

// mustMakeHeadway reports whether the seat might be going in circles.
func (t *turn) mustMakeHeadway(legal []engine.Move) bool {
	me := t.root.game.State().Seats[t.seat]
	switch {
	case me.Stalls >= stallsAllowed:
		return true
	case t.inHomeStretch() && t.hasPassed(clearRows):
		return false // nobody can upset its plan, so the next one will be shorter
	}
	// A seat with no move forwards is not blamed, so its stall count does not tell.
	blocked := !slices.ContainsFunc(legal, func(m engine.Move) bool { return t.root.progress(m) > 0 })
	return !t.knowsHistory() || blocked || t.rules.Distance(t.root.game.Position(), t.seat) > me.BestDistance
}

// makesHeadway reports whether a move takes its set down the order. With no history, every move has to,
// so a move to a better shape counts too: there are only so many of those.
func (t *turn) makesHeadway(m engine.Move, from, to remainder) bool {
	if from == to {
		return !t.knowsHistory() && t.root.marbles.Gain(m) > 0
	}
	return slices.Compare(to[:], from[:]) < 0
}

// remainder is what a set has still to do, in order of importance: the marbles outside its
// target, the steps to go inside it, the walks of those outside, and their steps to go.
type remainder [4]int

func remaining(marbles *eval.Marbles, set engine.Corner) remainder {
	var outside, inside, walked, far int
	walks := walksTo(marbles, set)
	for _, h := range marbles.Of(set) {
		if steps := int(stepsToGo[set][h]); steps < targetRows {
			inside += steps
		} else {
			outside, walked, far = outside+1, walked+walks[h], far+steps
		}
	}
	return remainder{outside, inside, walked, far}
}

// walksTo returns the steps from each hole to an empty one in a set's target, round other sets' marbles.
// A jump over one counts as two steps, so a marble that comes and goes changes little.
func walksTo(marbles *eval.Marbles, set engine.Corner) (walks [eval.Holes]int) {
	var taken, walls [eval.Holes]bool
	for other := range engine.Corner(eval.Sets) {
		for _, h := range marbles.Of(other) {
			taken[h], walls[h] = true, other != set
		}
	}
	queue := make([]engine.Hole, 0, eval.StarHoles)
	for h := range engine.Hole(eval.StarHoles) {
		if walks[h] = unreachable; stepsToGo[set][h] < targetRows && !taken[h] {
			walks[h], queue = 0, append(queue, h)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, next := range neighbors[queue[i]] {
			walk := walks[queue[i]] + 1
			if walls[next] {
				next, walk = beyond[queue[i]][next], walk+1
			}
			if next != engine.NoHole && !walls[next] && walk < walks[next] {
				walks[next], queue = walk, append(queue, next)
			}
		}
	}
	return walks
}
