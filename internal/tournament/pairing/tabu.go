package pairing

import (
	"math"
	"slices"
)

// The bounds of a tabu search. They count work and not time, so that every replica finds the same round.
const (
	stepsPerPlayer = 20        // swaps made
	maxTrials      = 5_000_000 // swaps considered
)

// tabuSearch returns the arrangement with the fewest repeats that it finds. Unlike a descent, it takes the best swap
// even if that makes things worse, and a player may not go straight back, so it gets out of a local minimum.
func (f field) tabuSearch(start [][]int) [][]int {
	s := newSearch(f, start)
	best, fewest := start, s.repeats
	for ; fewest > 0 && s.step < stepsPerPlayer*len(f) && s.trials < maxTrials; s.step++ {
		if p, q := s.bestSwap(fewest); p != nobody {
			s.swap(p, q)
		}
		if s.repeats < fewest {
			best, fewest = cloneTables(s.tables), s.repeats
		}
	}
	return best
}

type search struct {
	field   field
	tables  [][]int
	tableOf []int
	repeats int
	met     [][]int // by table and player: the player's earlier games with those at the table
	tabu    [][]int // by table and player: the step from which the player may return to it

	step, trials int
}

func newSearch(f field, tables [][]int) *search {
	s := &search{field: f, tables: cloneTables(tables), tableOf: make([]int, len(f)), repeats: f.repeats(tables...)}
	for t, table := range tables {
		s.met = append(s.met, make([]int, len(f)))
		s.tabu = append(s.tabu, make([]int, len(f)))
		for _, p := range table {
			s.tableOf[p] = t
			for q, games := range f[p].met {
				s.met[t][q] += games
			}
		}
	}
	return s
}

// bestSwap returns the swap of a player who has a repeat that leaves the fewest, and of those the one between the
// closest points. A tabu swap is allowed only if it beats the record. Without any, it returns nobody.
func (s *search) bestSwap(record int) (int, int) {
	bestP, bestQ, fewest, closest := nobody, nobody, math.MaxInt, 0
	for p, a := range s.tableOf {
		if s.met[a][p] == 0 {
			continue
		}
		s.trials += len(s.tableOf)
		for q, b := range s.tableOf {
			repeats := s.repeatsAfter(p, q)
			if repeats > fewest || a == b || !s.field.maySit(p, s.tables[b]) {
				continue
			}
			if repeats >= record && max(s.tabu[b][p], s.tabu[a][q]) > s.step {
				continue
			}
			gap := s.field[p].points - s.field[q].points
			if gap *= gap; repeats < fewest || gap < closest {
				bestP, bestQ, fewest, closest = p, q, repeats, gap
			}
		}
	}
	return bestP, bestQ
}

func (s *search) repeatsAfter(p, q int) int {
	a, b := s.met[s.tableOf[p]], s.met[s.tableOf[q]]
	return s.repeats + a[q] - a[p] + b[p] - b[q] - 2*s.field[p].met[q]
}

func (s *search) swap(p, q int) {
	s.repeats = s.repeatsAfter(p, q)
	a, b := s.tableOf[p], s.tableOf[q]
	s.replace(a, p, q)
	s.replace(b, q, p)
}

func (s *search) replace(t, out, in int) {
	s.tables[t][slices.Index(s.tables[t], out)] = in
	s.tableOf[in] = t
	for p := range s.met[t] {
		s.met[t][p] += s.field[in].met[p] - s.field[out].met[p]
	}
	// A tenure that varies keeps the search from going round in a cycle.
	s.tabu[t][out] = s.step + 3 + s.step%11
}

func cloneTables(tables [][]int) [][]int {
	clone := make([][]int, len(tables))
	for t, table := range tables {
		clone[t] = slices.Clone(table)
	}
	return clone
}
