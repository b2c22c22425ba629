package game

import (
	"bytes"
	"sync"

	"github.com/sternhalma/sternhalma/engine"
)

// symmetry is a rotation or reflection of the star. It says where each hole goes, and each set.
type symmetry struct {
	holes map[engine.Hole]engine.Hole
	sets  [6]engine.Corner
}

var symmetries = sync.OnceValue(func() (all [12]symmetry) {
	holeAt := map[[2]int]engine.Hole{}
	for _, h := range engine.Star.Holes() {
		q, r := h.Axial()
		holeAt[[2]int{q, r}] = h
	}
	for i := range all {
		s := &all[i]
		s.holes = map[engine.Hole]engine.Hole{}
		for at, h := range holeAt {
			q, r := at[0], at[1]
			if i >= 6 { // swap left and right
				q = -q - r
			}
			for range i % 6 { // turn a sixth of a circle
				q, r = -r, q+r
			}
			s.holes[h] = holeAt[[2]int{q, r}]
		}
		for set := range s.sets {
			s.sets[set], _ = s.holes[engine.Corner(set).Tip()].Triangle()
		}
	}
	return all
})

// PositionSet holds positions, as text, in all 12 of their rotations and reflections.
type PositionSet map[string]bool

// PositionsOf returns the present positions of games.
func PositionsOf(games []*Game) PositionSet {
	positions := PositionSet{}
	for _, g := range games {
		for _, s := range symmetries() {
			text := bytes.Repeat([]byte("."), len(s.holes))
			for from, to := range s.holes {
				if set, ok := g.State.Position.At(from); ok {
					text[to] = '0' + byte(s.sets[set])
				}
			}
			positions[string(text)] = true
		}
	}
	return positions
}

// Has reports whether a position is in the set.
func (s PositionSet) Has(p engine.Position) bool { return s[p.String()] }
