package eval

import (
	"slices"
	"sync"

	"github.com/sternhalma/sternhalma/engine"
)

// row holds a weight for each hole, four to a word, to be added to a [field].
type row [(StarHoles + 3) / 4]uint64

func (r *row) add(h engine.Hole, weight int16) {
	r[h/4] += uint64(weight) << (h % 4 * 16) // a negative weight borrows, as it must
}

// Table holds the weights as each set sees them.
type Table struct {
	pairs     [Sets][Holes][Holes]int16 // for two marbles of the set
	friends   [Sets][StarHoles]row      // the same weights
	strangers *[Sets][StarHoles]row     // by the hole of another set's marble; nil if they are all 0
	empty     [Sets]field               // the fields of an empty board
	home      int                       // the worth of a set that is home
}

// Pairing gives the index of each weight in a list. A pair shares one with its mirror image. Index 0 is
// the worth of a set that is home.
type Pairing struct {
	// Friends is for two marbles of the set North. A hole paired with itself is for a marble in that hole.
	Friends [StarHoles][StarHoles]uint16
	// Strangers is for a marble of North, and then one of another set. These indexes come last.
	Strangers [StarHoles][StarHoles]uint16
	// FirstStranger is the lowest index in Strangers, and Count the length of a whole list.
	FirstStranger, Count int
}

// Pairs is the order of the weights of every table.
var Pairs = func() *Pairing {
	p := &Pairing{Count: 1}
	mirror := view(engine.North, -1)
	number := func(indexes *[StarHoles][StarHoles]uint16, unordered bool) {
		for a := range StarHoles {
			for b := range StarHoles {
				if indexes[a][b] != 0 {
					continue
				}
				next := uint16(p.Count)
				indexes[a][b], indexes[mirror[a]][mirror[b]] = next, next
				if unordered {
					indexes[b][a], indexes[mirror[b]][mirror[a]] = next, next
				}
				p.Count++
			}
		}
	}
	number(&p.Friends, true)
	p.FirstStranger = p.Count
	number(&p.Strangers, false)
	return p
}()

// view returns the hole that is to North what each hole is to a set. A hand of -1 swaps left and right.
func view(set engine.Corner, hand int) (holes [StarHoles]engine.Hole) {
	byPlace := map[[2]int]engine.Hole{}
	for h := range engine.Hole(StarHoles) {
		row, side := place(engine.North, h)
		byPlace[[2]int{row, side}] = h
	}
	for h := range engine.Hole(StarHoles) {
		row, side := place(set, h)
		holes[h] = byPlace[[2]int{row, hand * side}]
	}
	return holes
}

// AsNorth holds, for each set, the hole that is to North what a hole is to that set.
var AsNorth = func() (all [Sets][StarHoles]engine.Hole) {
	for set := range engine.Corner(Sets) {
		all[set] = view(set, 1)
	}
	return all
}()

// NewTable takes weights in the order of [Pairs]. Those for strangers may be left off.
func NewTable(weights []int16) *Table {
	t := &Table{home: int(weights[0])}
	if len(weights) > Pairs.FirstStranger {
		t.strangers = new([Sets][StarHoles]row)
	}
	for set, seen := range &AsNorth {
		var alone row
		for a := range engine.Hole(StarHoles) {
			alone.add(a, weights[Pairs.Friends[seen[a]][seen[a]]])
			t.empty[set][2*int(a)+1] = zero >> 8
			for b := range engine.Hole(StarHoles) {
				if a == b {
					continue
				}
				w := weights[Pairs.Friends[seen[a]][seen[b]]]
				t.pairs[set][a][b] = w
				t.friends[set][a].add(b, w)
				if t.strangers != nil {
					t.strangers[set][a].add(b, weights[Pairs.Strangers[seen[b]][seen[a]]])
				}
			}
		}
		t.empty[set].shift(&row{}, &alone)
	}
	return t
}

// BasicWeights returns [Weights] in the order of [Pairs].
func BasicWeights() []int16 {
	weights := make([]int16, Pairs.FirstStranger)
	for a := range engine.Hole(StarHoles) {
		for b := range a + 1 {
			w := Weights[BasicFeature(a, b)]
			weights[Pairs.Friends[a][b]] = w
			if b >= StarHoles-setSize {
				weights[0] += w
			}
		}
	}
	return weights
}

// Basic returns the table of [Weights]. It serves every layout.
var Basic = sync.OnceValue(func() *Table { return NewTable(BasicWeights()) })

// Ordinary returns the table by which an ordinary player is expected to move, on a board with so many
// sets. It is the basic one, but in a crowd it also shuns holes next to other marbles.
func Ordinary(sets int) *Table {
	if sets < Crowd {
		return Basic()
	}
	return wary()
}

// Crowd is the number of sets from which they can lock each other in at the centre.
const Crowd = 4

var wary = sync.OnceValue(func() *Table { return NewTable(waryWeights()) })

func waryWeights() []int16 {
	const perNeighbor, targetRows = Move / 8, 4
	basic := BasicWeights()
	weights := append(slices.Clone(basic), make([]int16, Pairs.Count-len(basic))...)
	for a := range engine.Hole(StarHoles) {
		for _, b := range engine.Star.Neighbors(a) {
			if steps := &StepsToGo[engine.North]; steps[a] >= targetRows && steps[b] >= targetRows {
				weights[Pairs.Friends[a][b]] = basic[Pairs.Friends[a][b]] - perNeighbor
				weights[Pairs.Strangers[a][b]] = -perNeighbor
			}
		}
	}
	return weights
}
