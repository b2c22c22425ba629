// Package eval estimates how near a set is to home, in hundredths of a move.
//
// A set's worth is a sum of weights: one for the hole of each marble, one for each two of its marbles,
// and one for each of its marbles with each other marble on the board. The first kind rewards progress
// and the middle of the board. The second rewards shapes that jump well, and punishes stragglers. The
// third knows where strangers are bridges, and where they are walls. All are as seen from the set's own
// corner, with left and right alike, so the same weights serve every set.
//
// The [Basic] table weighs a pair by its offset alone, and ignores other sets. Each trained table has
// a weight for any two holes, and is fitted to one kind of game.
package eval

import (
	"github.com/sternhalma/sternhalma/engine"
)

const (
	// Move is the worth of being one move nearer home.
	Move = 100
	// Sets is the number of sets, and of corners.
	Sets = 6
	// Holes sizes tables that are indexed by hole. It is a power of two, so a mask replaces a bounds check.
	Holes = 128
	// StarHoles is the number of holes on the board.
	StarHoles = 121

	setSize = 10
)

// The basic weights are two grids, one after the other: of holes, then of offsets. A line of either is a
// row of the board, and a column is a whole hole further to the side.
const (
	HoleRows   = 17
	OffsetRows = 12 // longer offsets share the last row
	Columns    = 5  // wider ones share the last column
	Features   = (HoleRows + OffsetRows) * Columns
)

// place returns a hole's row counted from the set's own tip, and how many half holes it is to the side.
func place(set engine.Corner, h engine.Hole) (row, side int) {
	q, r := h.Axial()
	for range set {
		q, r = q+r, -q // a sixth of a turn anticlockwise
	}
	return r + HoleRows/2, 2*q + r
}

func column(side int) int { return min(max(side, -side)/2, Columns-1) }

func holeFeature(set engine.Corner, h engine.Hole) int {
	row, side := place(set, h)
	return row*Columns + column(side)
}

func offsetFeature(set engine.Corner, a, b engine.Hole) int {
	rowA, sideA := place(set, a)
	rowB, sideB := place(set, b)
	rows := min(max(rowA-rowB, rowB-rowA), OffsetRows-1)
	return (HoleRows+rows)*Columns + column(sideA-sideB)
}

// BasicFeature returns the index in [Weights] for two holes of the set North, or for one hole given twice.
func BasicFeature(a, b engine.Hole) int {
	if a == b {
		return holeFeature(engine.North, a)
	}
	return offsetFeature(engine.North, a, b)
}

// StepsToGo holds, for each set, the steps from every hole to the tip of its target.
var StepsToGo = func() (steps [Sets][Holes]int8) {
	for set := range engine.Corner(Sets) {
		for h := range engine.Hole(StarHoles) {
			steps[set][h] = int8(h.Distance(set.Opposite().Tip()))
		}
	}
	return steps
}()

// Count returns how many times each basic weight is in the worth of a set.
func (all *Marbles) Count(set engine.Corner) [Features]int {
	var counts [Features]int
	holes := all.Of(set)
	for i, a := range holes {
		counts[holeFeature(set, a)]++
		for _, b := range holes[:i] {
			counts[offsetFeature(set, a, b)]++
		}
	}
	return counts
}
