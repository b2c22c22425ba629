package engine

import (
	"cmp"
	"strings"
)

// Move takes a marble from one hole to another, by whichever route.
type Move struct{ From, To Hole }

func (m Move) compare(o Move) int {
	return cmp.Or(cmp.Compare(m.From, o.From), cmp.Compare(m.To, o.To))
}

// Path is a move with its route: the marble's origin, then every hole that it lands in.
//
// The canonical path of a [Move] is the one with the fewest jumps and, among those, the lowest hole
// indexes from left to right.
type Path []Hole

// String joins the holes' names with hyphens, as in "b5-d5-f7".
func (p Path) String() string {
	names := make([]string, len(p))
	for i, h := range p {
		names[i] = h.String()
	}
	return strings.Join(names, "-")
}

// Move returns the path's first and last holes. Both are NoHole if the path is empty.
func (p Path) Move() Move {
	if len(p) == 0 {
		return Move{NoHole, NoHole}
	}
	return Move{p[0], p[len(p)-1]}
}

// Over returns the holes that the path jumps, in order, judged by geometry alone. A step has none.
func (p Path) Over() []Hole {
	var over []Hole
	for i := 1; i < len(p); i++ {
		if h := middle(p[i-1], p[i]); h != NoHole {
			over = append(over, h)
		}
	}
	return over
}
