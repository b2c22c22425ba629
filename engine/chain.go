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

func (t *terrain) jumpGraph(set Corner, origin Hole) jumpGraph {
	g := jumpGraph{lattice: cells[origin].lattice, origin: cells[origin].bit}
	lifted := *t
	lifted.lift(origin)

	for pending := uint64(1) << g.origin; pending != 0; {
		bit := lowestBit(pending)
		from := g.hole(bit)
		var ends uint64
		for _, ray := range &rays[from] {
			if to := lifted.landing(ray); to != NoHole && to != origin {
				ends |= 1 << cells[to].bit
			}
		}
		if t.locks(set, from) {
			ends &= targets[set][g.lattice]
		}
		g.jumps[bit] = ends
		pending = pending&(pending-1) | ends&^g.landings
		g.landings |= ends
	}
	return g
}

// landing returns where a jump along a ray ends, or NoHole if there is no such jump.
func (t *terrain) landing(ray []Hole) Hole {
	for i := 0; 2*i+1 < len(ray); i++ {
		if t.occupied.has(ray[i]) {
			for _, behind := range ray[i+1 : 2*i+2] {
				if !t.empty.has(behind) {
					return NoHole
				}
			}
			return ray[2*i+1]
		}
		if !t.extendedJumps {
			break
		}
	}
	return NoHole
}

// rays holds the holes in each direction from each hole, nearest first, as far as the star's edge.
var rays = func() (all [holeCount][len(directions)][]Hole) {
	for h := range Hole(holeCount) {
		for i, direction := range directions {
			for p := points[h].plus(direction); p.hole() != NoHole; p = p.plus(direction) {
				all[h][i] = append(all[h][i], p.hole())
			}
		}
	}
	return all
}()

func (g *jumpGraph) hole(bit uint8) Hole { return cellHoles[g.lattice][bit] }

// routes holds the best route to each hole of a jumpGraph, were it allowed to jump a marble twice.
type routes struct {
	reached  uint64    // holes that have a route
	illegal  uint64    // those whose route does jump a marble twice
	previous [64]uint8 // the hole before each on its route
	over     [64]Hole  // the marble jumped to land on each
}

// routes searches breadth first and lowest bit first, which is the order of canonical paths.
func (g *jumpGraph) routes() routes {
	var r routes
	queue := [64]uint8{g.origin}
	for head, tail := 0, 1; head < tail; head++ {
		from := queue[head]
		fresh := g.jumps[from] &^ r.reached
		r.reached |= fresh
		for ; fresh != 0; fresh &= fresh - 1 {
			to := lowestBit(fresh)
			r.previous[to], r.over[to] = from, middle(g.hole(from), g.hole(to))
			if r.illegal>>from&1 != 0 || r.repeats(g.origin, to) {
				r.illegal |= 1 << to
			}
			queue[tail] = to
			tail++
		}
	}
	return r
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
	r := g.routes()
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
	r := g.routes()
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
