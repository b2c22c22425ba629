package pairing

import (
	"math/bits"
	"slices"
)

// The bounds of an exhaustive search.
const (
	maxExhaustive = 64        // players, so that a set of them is one word
	maxVisits     = 3_000_000 // players looked at
)

// withoutRepeats backtracks through the ways to fill tables of the same sizes with players who have met fewer times than limit.
// It returns nil if there is none, or if it reaches a bound first.
func (f field) withoutRepeats(like [][]int, limit int) [][]int {
	if len(f) > maxExhaustive {
		return nil
	}
	b := backtracker{field: f, strangers: make([]uint64, len(f))}
	for p := range f {
		for q, games := range f[p].met {
			if games < limit && q != p {
				b.strangers[p] |= 1 << q
			}
		}
	}
	for _, table := range like {
		b.empty[len(table)]++
	}
	if !b.seat(1<<len(f) - 1) {
		return nil
	}
	return b.tables
}

type backtracker struct {
	field     field
	strangers []uint64 // for each player, the set of those not met
	empty     [7]int   // by size, the tables still to fill
	tables    [][]int  // the answer, collected on the way back from a success
	visits    int
}

// seat seats a set of players, starting with the one who has the fewest possible opponents.
func (b *backtracker) seat(waiting uint64) bool {
	if waiting == 0 {
		return true
	}
	hardest, fewest := nobody, maxExhaustive
	for rest := waiting; rest != 0; rest &= rest - 1 {
		b.visits++
		p := bits.TrailingZeros64(rest)
		if n := bits.OnesCount64(b.strangers[p] & waiting); n < fewest {
			hardest, fewest = p, n
		}
	}

	var table [6]int
	for size := len(table); size > 0; size-- {
		if b.empty[size] == 0 || !b.field.maySit(hardest, table[:size]) {
			continue
		}
		table[0] = hardest
		b.empty[size]--
		if b.fill(table[:size], 1, b.strangers[hardest]&waiting, waiting&^(1<<hardest)) {
			return true
		}
		b.empty[size]++
	}
	return false
}

// fill completes a table from candidates, who have met none of those seated at it, and then seats everyone else.
func (b *backtracker) fill(table []int, seated int, candidates, waiting uint64) bool {
	if seated == len(table) {
		if !b.seat(waiting) {
			return false
		}
		b.tables = append(b.tables, slices.Clone(table))
		return true
	}
	for ; bits.OnesCount64(candidates) >= len(table)-seated && b.visits < maxVisits; candidates &= candidates - 1 {
		b.visits++
		p := bits.TrailingZeros64(candidates)
		table[seated] = p
		if b.fill(table, seated+1, candidates&b.strangers[p], waiting&^(1<<p)) {
			return true
		}
	}
	return false
}
