package bot

import (
	"cmp"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/eval"
)

const (
	// lastSteps is the distance from which every level plans its way home. The last holes often take
	// a sideways move, which no evaluation tells from shuffling.
	lastSteps = 8
	// longestFinish bounds a plan, in moves.
	longestFinish = 40
	// narrowestBeam is the width of the first plan. Each later one is four times as wide.
	narrowestBeam = 32
)

// inHomeStretch reports whether the other seats no longer matter to the bot's way home.
func (t *turn) inHomeStretch() bool {
	near := t.rules.Distance(t.root.game.Position(), t.seat) <= lastSteps
	passed := t.level.races
	for _, set := range t.sets {
		var rear int8
		for _, h := range t.root.marbles.Of(set) {
			rear = max(rear, stepsToGo[set][h])
		}
		for other := range engine.Corner(eval.Sets) {
			if t.owners[other] == t.seat || !t.isRacing(other) {
				continue
			}
			for _, h := range t.root.marbles.Of(other) {
				if stepsToGo[set][h] < targetRows && !t.rules.AntiSpoiling {
					return false
				}
				passed = passed && stepsToGo[set][h] >= rear
			}
		}
	}
	return near || passed
}

// finish looks for the fewest moves that bring the seat home while all others stand still. It
// searches breadth first and keeps only the best positions after each move, more of them on each pass.
func (t *turn) finish(moves []candidate) (best Choice, found bool) {
	p := planner{turn: t}
	limit := longestFinish
	for width := narrowestBeam; width <= t.level.beam && !t.stopped; width *= 4 {
		if choice, ok := p.plan(moves, width, limit); ok {
			best, found, limit = choice, true, choice.Depth-1
		}
		if !found || !p.pruned {
			break
		}
	}
	return best, found
}

type planner struct {
	*turn
	legal  []engine.Move
	leads  []lead
	seen   []uint64 // keys of positions already reached; a newer one replaces an older one
	floor  int32    // a lead must score more than this to be among the best
	pruned bool     // whether the pass has dropped a position, so that a wider one could do better
}

// route is a position on the way home, and the move that the way began with.
type route struct {
	node
	first engine.Move
}

// lead is a move that may extend a route.
type lead struct {
	engine.Move
	route uint16
	score int32
}

// plan returns the first move of a way home of at most limit moves.
func (p *planner) plan(moves []candidate, width, limit int) (Choice, bool) {
	routes, next := append(make([]route, 0, width), route{node: p.root}), make([]route, 0, width)
	p.seen, p.pruned = make([]uint64, 32*width), false
	p.leads = p.leads[:0]
	for _, c := range moves {
		p.leads = append(p.leads, lead{Move: c.Move, score: int32(c.gain)})
	}
	for length := 1; length <= limit && len(p.leads) > 0; length++ {
		next = next[:0]
		for _, l := range p.leads {
			from, r := &routes[l.route], &next[:len(next)+1][len(next)]
			r.follow(&from.node, l.Move, int(l.score)-from.score)
			if r.first = from.first; length == 1 {
				r.first = l.Move
			}
			if r.game.SkipTo(p.seat) {
				next = next[:len(next)+1]
			} else if r.game.State().Seats[p.seat].Home {
				return Choice{Move: r.first, Depth: length}, true
			}
			if p.spend(); p.stopped {
				return Choice{}, false
			}
			if len(next) == width {
				p.pruned = true
				break
			}
		}
		routes, next = next, routes
		p.extend(routes, width)
	}
	return Choice{}, false
}

// extend finds the best leads from the routes to positions that are new.
func (p *planner) extend(routes []route, width int) {
	p.leads, p.floor = p.leads[:0], -infinity
	for i := range routes {
		if i%pollEvery == 0 && p.ctx.Err() != nil {
			p.stopped = true
			return
		}
		r := &routes[i]
		p.legal = r.game.AppendMoves(p.legal[:0])
		for _, m := range p.legal {
			if r.progress(m) < 0 {
				continue
			}
			score, key := int32(r.score+r.marbles.Gain(m)), r.keyAfter(m)
			if slot := &p.seen[key&uint64(len(p.seen)-1)]; score > p.floor && *slot != key {
				*slot = key
				p.leads = append(p.leads, lead{m, uint16(i), score})
			}
		}
		if len(p.leads) >= 2*width {
			p.keepBest(width)
		}
	}
	p.keepBest(width)
}

func (p *planner) keepBest(width int) {
	slices.SortFunc(p.leads, func(a, b lead) int { return cmp.Compare(b.score, a.score) })
	if len(p.leads) > width {
		p.leads, p.floor, p.pruned = p.leads[:width], p.leads[width].score, true
	}
}
