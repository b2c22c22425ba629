package engine

import (
	"cmp"
	"slices"
)

// jumpGraph holds the single jumps open to one marble, between holes named by their bits in its lattice.
//
// With extended jumps, several of them can pass over the same marble, and a chain may use only one
// of those. Trying every chain takes time exponential in the number of holes. So the searches here
// ignore that rule, and split the graph in two only when the best route that they find breaks it.
type jumpGraph struct {
	lattice, origin uint8
	landings        uint64     // the ends of all the jumps
	jumps           [64]uint64 // from each hole
}

// fill makes an empty graph that of the marble in origin.
func (g *jumpGraph) fill(t *terrain, l *lines, set Corner, origin Hole) {
	g.lattice, g.origin = cells[origin].lattice, cells[origin].bit
	open, locked, over := t.empty[g.lattice], t.locked(set)[g.lattice], t.bridges(g.lattice)
	l.flip(origin)
	for pending := uint64(1) << g.origin; pending != 0; {
		bit := lowestBit(pending)
		var ends uint64
		if t.extendedJumps {
			ends = l.landings(g.hole(bit)) & open
		} else {
			ends = over.cross(1<<bit) & open
		}
		if locked>>bit&1 != 0 {
			ends &= locked
		}
		g.jumps[bit] = ends
		pending = pending&(pending-1) | ends&^g.landings
		g.landings |= ends
	}
	l.flip(origin)
}

// extendedEnds returns the holes where a chain of extended jumps can end, as a word of the marble's own lattice.
func (t *terrain) extendedEnds(l *lines, set Corner, from Hole) uint64 {
	var g jumpGraph
	g.fill(t, l, set, from)
	if g.landings == g.jumps[g.origin] {
		return g.landings // a single jump repeats no marble
	}
	return g.reach(g.landings)
}

func (g *jumpGraph) hole(bit uint8) Hole { return cellHoles[g.lattice][bit] }

// routes holds the best route to each hole of a jumpGraph, were it allowed to jump a marble twice.
type routes struct {
	reached  uint64    // holes that have a route
	illegal  uint64    // those whose route does jump a marble twice
	previous [64]uint8 // the hole before each on its route
	over     [64]Hole  // the marble jumped to land on each
}

// search fills empty routes, breadth first and lowest bit first, which is the order of canonical paths.
func (r *routes) search(g *jumpGraph) {
	queue := [64]uint8{g.origin}
	for head, tail := 0, 1; head < tail && r.reached != g.landings; head++ {
		from := queue[head]
		fresh := g.jumps[from] &^ r.reached
		r.reached |= fresh
		for ; fresh != 0; fresh &= fresh - 1 {
			to := lowestBit(fresh)
			r.previous[to], r.over[to] = from, halfway(g.hole(from), g.hole(to))
			if r.illegal>>from&1 != 0 || r.repeats(g.origin, to) {
				r.illegal |= 1 << to
			}
			queue[tail] = to
			tail++
		}
	}
}

// repeats reports whether the last jump of a route is over a marble that it has jumped before.
func (r *routes) repeats(origin, to uint8) bool {
	for at := r.previous[to]; at != origin; at = r.previous[at] {
		if r.over[at] == r.over[to] {
			return true
		}
	}
	return false
}

// split takes the first jump on an illegal route that repeats a marble. It returns the graph without
// that jump, and the graph in which it is the only jump over that marble. Neither holds the illegal
// route, and each legal chain is in at least one.
func (g *jumpGraph) split(r *routes, to uint8) (without, only jumpGraph) {
	for r.illegal>>r.previous[to]&1 != 0 {
		to = r.previous[to]
	}
	from, over := r.previous[to], r.over[to]

	without, only = *g, *g
	without.jumps[from] &^= 1 << to
	for others := (g.landings | 1<<g.origin) &^ (1 << from); others != 0; others &= others - 1 {
		other := lowestBit(others)
		if end := mirror(g.hole(other), over); end != NoHole {
			only.jumps[other] &^= 1 << cells[end].bit
		}
	}
	return without, only
}

// reach returns those of the wanted holes that a legal chain ends in.
func (g *jumpGraph) reach(wanted uint64) uint64 {
	var r routes
	r.search(g)
	found, doubtful := wanted&r.reached&^r.illegal, wanted&r.illegal
	if doubtful == 0 {
		return found
	}
	without, only := g.split(&r, lowestBit(doubtful))
	found |= without.reach(doubtful)
	if doubtful &^= found; doubtful != 0 {
		found |= only.reach(doubtful)
	}
	return found
}

// shortest returns the canonical path to a hole if the graph has one that beats best, and otherwise
// best, which may be nil.
func (g *jumpGraph) shortest(to uint8, best Path) Path {
	var r routes
	r.search(g)
	if r.reached>>to&1 == 0 {
		return best
	}
	path := make(Path, 0, 8)
	for at := to; at != g.origin; at = r.previous[at] {
		path = append(path, g.hole(at))
	}
	path = append(path, g.hole(g.origin))
	slices.Reverse(path)

	switch {
	case best != nil && cmp.Or(cmp.Compare(len(path), len(best)), slices.Compare(path, best)) >= 0:
		return best
	case r.illegal>>to&1 == 0:
		return path
	}
	without, only := g.split(&r, to)
	return only.shortest(to, without.shortest(to, best))
}
