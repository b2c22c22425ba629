package puzzle

import (
	"slices"

	"github.com/sternhalma/sternhalma/engine"
)

// solver finds shortest ways home for the seat to move, while the others stand still. It is iterative deepening A*.
// Its bound is the number of target holes left to fill, since a move fills at most one.
type solver struct {
	start engine.Game
	seat  engine.Seat
	// spend is called for each position that the search visits. Once it reports false, the search stops for good.
	spend   func() bool
	stopped bool

	toFill   [6][121]int // 1 for each hole that a set must fill to be home
	unfilled int         // how many of those are open at the start
	failed   map[key]int // the most moves in which a position is known to have no way home
	legal    [maxMoves + 1][]engine.Move
}

// key identifies a position of the search exactly, in less room than the position takes.
type key struct {
	changed [6][2]uint64 // by set, a bit for each hole that differs from the start
	home    [6]bool      // under anti-spoiling, a move can bring a rival home for good
}

func newSolver(start engine.Game, spend func() bool) *solver {
	s := &solver{start: start, seat: start.Turn(), spend: spend, failed: map[key]int{}}
	rules, position := start.Rules(), start.Position()
	var helps [6]bool // the sets whose marbles fill a hole of the seat's targets
	for other := range engine.Seat(rules.Layout.Seats()) {
		for _, set := range rules.Layout.Sets(other) {
			helps[set] = rules.AntiSpoiling && rules.Layout.Side(other) != rules.Layout.Side(s.seat)
		}
	}
	for _, set := range rules.Layout.Sets(s.seat) {
		for _, h := range rules.Board.Holes() {
			triangle, inTriangle := h.Triangle()
			marble, taken := position.At(h)
			if !inTriangle || triangle != set.Opposite() || taken && helps[marble] {
				continue
			}
			s.toFill[set][h] = 1
			if !taken || marble != set {
				s.unfilled++
			}
		}
	}
	return s
}

// shortest returns a shortest way home. It is nil if none has at most limit moves, or if the search has stopped.
func (s *solver) shortest(limit int) []engine.Move {
	for moves := max(1, s.unfilled); moves <= limit && !s.stopped; moves++ {
		if way := s.beginningWith(s.start.AppendMoves(nil), moves); way != nil {
			return way
		}
	}
	return nil
}

// beginningWith returns a way home of at most so many moves, of which the first is one of the given legal ones.
func (s *solver) beginningWith(first []engine.Move, moves int) []engine.Move {
	return s.search(&s.start, key{}, s.unfilled, first, moves)
}

func (s *solver) search(g *engine.Game, k key, unfilled int, candidates []engine.Move, left int) []engine.Move {
	position := g.Position()
	for _, m := range candidates {
		set, _ := position.At(m.From)
		open := unfilled + s.toFill[set][m.From] - s.toFill[set][m.To]
		if open >= left {
			continue
		}
		if s.stopped = s.stopped || !s.spend(); s.stopped {
			return nil
		}
		next, nextKey := *g, k
		next.PlayUnchecked(m)
		for seat, state := range next.State().Seats {
			nextKey.home[seat] = state.Home
		}
		if nextKey.home[s.seat] {
			return []engine.Move{m}
		}
		nextKey.changed[set][m.From/64] ^= 1 << (m.From % 64)
		nextKey.changed[set][m.To/64] ^= 1 << (m.To % 64)
		if s.failed[nextKey] >= left-1 || !next.SkipTo(s.seat) {
			continue
		}
		s.legal[left] = next.AppendMoves(s.legal[left][:0])
		if way := s.search(&next, nextKey, open, s.legal[left], left-1); way != nil {
			return slices.Insert(way, 0, m)
		}
		s.failed[nextKey] = left - 1
	}
	return nil
}
