package bot

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/eval"
)

// scoring is the most work that goes into comparing the moves of one position.
var scoring = level{nodes: 70_000, tableBits: 15, beam: 512, races: true}

const (
	// scoreExploration is held against a move that has had few playouts, so that a lucky one does not make it the best.
	scoreExploration = rootExploration / 2
	// usualWorth is about what playouts find for a good move. It is over one move, as the bot looks ahead in them, and rivals do not.
	usualWorth = 7 * eval.Move / 4
)

// scored is a move with a search's score, in the evaluation's unit. Only the differences between the scores
// of one position are reported: their level comes from the forecast.
type scored struct {
	candidate
	score int
}

// scorer compares the best few moves of a position, and the wanted move: the one that was played or chosen.
type scorer struct {
	*searcher
	top    int
	wanted engine.Move
}

func newScorer(ctx context.Context, g *engine.Game, l level, top int, wanted engine.Move) scorer {
	return scorer{newSearcher(newTurn(ctx, g, l)), top, wanted}
}

// score returns the top moves and the wanted one, best first.
//
// A trained table is picked by the sets on the board, whoever plays them. So three_double uses that of six.
func (s scorer) score() []scored {
	moves := s.contenders()
	if s.inHomeStretch() {
		if scores := s.byPlans(moves); scores != nil {
			return scores
		}
	}
	if s.root.progress(s.wanted) < 0 {
		// The trained tables have hardly seen a retreat, and the bias for roomy holes would flatter it.
		for i := range moves {
			moves[i].bias = 0
		}
	} else if table := eval.Trained(s.root.game.Position()); table != nil && len(s.racing) > 2 {
		return s.byPlayoutsAndSearch(moves, table)
	}
	return s.bySearch(moves)
}

func indexOf(scores []scored, m engine.Move) int {
	return slices.IndexFunc(scores, func(other scored) bool { return other.Move == m })
}

func (s scorer) topAndWanted(scores []scored) []scored {
	if i := indexOf(scores, s.wanted); i >= s.top {
		return append(scores[:s.top], scores[i])
	}
	return scores[:min(s.top, len(scores))]
}

func sortByScore(moves []scored) {
	slices.SortStableFunc(moves, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
}

// contenders returns the moves that a bot would consider, the next least flawed if those are too
// few, and the wanted one. The most promising come first.
//
// A bot keeps out of others' targets and makes headway even at a cost. A wanted move that does worse
// is also compared with the moves that do not pay that cost, or its loss would be too small.
func (s scorer) contenders() []candidate {
	moves, others := s.candidates(), s.legalMoves()
	others = slices.DeleteFunc(others, func(c candidate) bool { return slices.Contains(moves, c) })
	s.sortByWorth(moves)
	s.sortByWorth(others)
	least, wanted := moves[0].flaws, slices.IndexFunc(others, func(c candidate) bool { return c.Move == s.wanted })
	for _, c := range others {
		minor := slices.Equal(c.flaws[:entersOtherTarget], least[:entersOtherTarget]) && c.flaws != least
		if len(moves) < s.top || c.Move == s.wanted || minor && wanted >= 0 && byFlaws(c, others[wanted]) <= 0 {
			moves = append(moves, c)
		}
	}
	return moves
}

// sortByWorth gives each move its bias, and orders them by their flaws and then by their worth.
func (s scorer) sortByWorth(moves []candidate) {
	for i, c := range moves {
		moves[i].bias = -s.jamCost(c.Move)
	}
	slices.SortFunc(moves, func(a, b candidate) int {
		return cmp.Or(byFlaws(a, b), b.gain+b.bias-a.gain-a.bias, byHoles(a.Move, b.Move))
	})
}

// bySearch scores moves by the current lead, plus what a search finds that they add to it. Only
// a pass that is complete counts, so all the scores are from one depth.
func (s scorer) bySearch(moves []candidate) []scored {
	standing := s.lead(s.estimate(&s.root)) + tempo
	scores := make([]scored, len(moves))
	for i, c := range moves {
		scores[i] = s.settled(c, standing+c.gain+c.bias-eval.Move)
	}
	sortByScore(scores)

	// Two seats get as many moves each. At a full table, a pass ends on the bot's own move.
	depth := 1 + s.round
	if s.round == 2 {
		depth = 2
	}
	// Once a quarter of the budget is spent, a deeper pass would seldom be complete.
	for ; depth <= maxDepth && s.nodes < s.budget/4; depth += s.round {
		deeper := s.pass(scores, depth, standing-s.usualGain(depth))
		if s.stopped {
			break
		}
		scores = deeper
	}
	return s.topAndWanted(scores)
}

// usualGain returns what a search of this depth finds if each ply gains as much as a good move does.
func (s scorer) usualGain(depth int) int {
	first, gain := slices.Index(s.racing, s.seat), 0
	for ply := range depth {
		seat := s.racing[(first+ply)%s.round]
		gain += s.sign(seat) * s.share(seat, eval.Move)
	}
	return gain
}

// pass searches each move to a depth, and adds base to what it finds. It returns them best first.
// Past the top ones, any but the wanted move has only an upper bound for its score.
func (s scorer) pass(moves []scored, depth, base int) []scored {
	s.margin = func(n *node) int { return s.finalLead(n) - base }
	found := make([]scored, 0, len(moves))
	for i, m := range moves {
		index, alpha := 0, -infinity
		if i >= s.top && m.Move != s.wanted {
			index, alpha = i, found[s.top-1].score-base-m.bias
		}
		m.score = base + m.bias + s.try(0, step{Move: m.Move, gain: int16(m.gain)}, index, depth, alpha, infinity)
		if s.stopped {
			return nil
		}
		found = append(found, m)
		sortByScore(found)
	}
	return found
}

// byPlayouts scores moves by playouts that a trained table guides.
func (s scorer) byPlayouts(moves []candidate, table *eval.Table) []scored {
	const wantedEvery = 4 // one playout in so many goes to the wanted move, however poor it looks
	s.weighBy(table, moves)
	sim := newSimulator(s.turn, moves, rand.NewPCG(1, 1))
	wanted := slices.IndexFunc(moves, func(c candidate) bool { return c.Move == s.wanted })
	for n := 0; !s.stopped; n++ {
		if n%wantedEvery == 0 {
			sim.try(wanted)
		} else {
			sim.try(sim.best(rootExploration))
		}
	}

	// A trained table counts true moves, so its unit is eval.Move and not perMove.
	standing := s.lead(s.estimate(&s.root)) + eval.Move/2
	scores := make([]scored, len(moves))
	for i, c := range moves {
		scores[i] = s.settled(c, (standing+sim.worth(i, -scoreExploration)-usualWorth)*perMove/eval.Move)
	}
	sortByScore(scores)
	return s.topAndWanted(scores)
}

// byPlayoutsAndSearch scores moves at a full table. Playouts alone overrate whichever of many moves was
// lucky. A search alone overlooks the crowd, and would take many of the top level's moves for mistakes.
// So playouts pick a few finalists. Half the score of each is theirs, a quarter is the search's, and a
// quarter is what the move gains at once, which no rival can spoil.
func (s scorer) byPlayoutsAndSearch(moves []candidate, table *eval.Table) []scored {
	const finalists = 3
	half := s.level
	half.nodes /= 2
	playouts := newScorer(s.ctx, &s.root.game, half, max(s.top, finalists), s.wanted)
	scores := playouts.byPlayouts(slices.Clone(moves), table)

	moves = slices.DeleteFunc(moves, func(c candidate) bool { return indexOf(scores, c.Move) < 0 })
	for _, m := range newScorer(s.ctx, &s.root.game, half, len(moves), s.wanted).bySearch(moves) {
		score := &scores[indexOf(scores, m.Move)].score
		*score = (2*(*score) + m.score + m.gain + m.bias) / 4
	}
	sortByScore(scores)
	return s.topAndWanted(scores)
}

// settled gives a move the score of the result, if it gives the bot's side its rank, and otherwise the estimate.
func (s scorer) settled(c candidate, estimate int) scored {
	var next node
	if next.follow(&s.root, c.Move, 0); next.game.State().Seats[s.seat].Rank != 0 {
		return scored{c, s.finalLead(&next)}
	}
	return scored{c, estimate}
}

// byPlans scores moves by the length of the way home that each begins. It returns nil if it finds
// no way for one of them.
func (s scorer) byPlans(moves []candidate) []scored {
	var scores []scored
	for moves = slices.Clone(moves); len(moves) > 0; {
		if len(scores) >= s.top {
			if moves = slices.DeleteFunc(moves, func(c candidate) bool { return c.Move != s.wanted }); len(moves) == 0 {
				break
			}
		}
		plan, found := newTurn(s.ctx, &s.root.game, level{nodes: s.level.nodes / (s.top + 1), beam: s.level.beam, races: true}).finish(moves)
		if !found {
			return nil
		}
		i := slices.IndexFunc(moves, func(c candidate) bool { return c.Move == plan.Move })
		scores = append(scores, scored{moves[i], -plan.Depth * perMove})
		moves = slices.Delete(moves, i, i+1)
	}
	sortByScore(scores)
	return scores
}
