package engine

// terrain is a position as a moving marble meets it.
type terrain struct {
	occupied, empty           bitboard
	extendedJumps, targetLock bool
}

func newTerrain(r *Rules, p *Position) (t terrain) {
	t.survey(r, p)
	return t
}

// survey works in place and word by word: to copy a bitboard just after writing its words stalls the processor.
func (t *terrain) survey(r *Rules, p *Position) {
	a, b, c, d := p.occupiedIn(0), p.occupiedIn(1), p.occupiedIn(2), p.occupiedIn(3)
	holes := r.Board.holes()
	t.occupied[0], t.occupied[1], t.occupied[2], t.occupied[3] = a, b, c, d
	t.empty[0], t.empty[1], t.empty[2], t.empty[3] = holes[0]&^a, holes[1]&^b, holes[2]&^c, holes[3]&^d
	t.extendedJumps, t.targetLock = r.ExtendedJumps, r.TargetLock
}

// lift takes the marble out of h: its origin is empty while it moves.
func (t *terrain) lift(h Hole) {
	t.occupied.flip(h)
	t.empty.flip(h)
}

// locks reports whether a marble of the set must stay in its target once it is in h.
func (t *terrain) locks(set Corner, h Hole) bool {
	return t.targetLock && targets[set].has(h)
}

// steps returns the holes of one lattice that a marble can step to. Its own lattice has none.
func (t *terrain) steps(set Corner, from Hole, lattice uint8) uint64 {
	ends := neighbors[from][lattice] & t.empty[lattice]
	if t.locks(set, from) {
		return ends & targets[set][lattice]
	}
	return ends
}

// locked returns the holes that a marble of the set cannot leave, which the caller must not change.
func (t *terrain) locked(set Corner) *bitboard {
	if t.targetLock {
		return &targets[set]
	}
	return &noHoles
}

// jumps returns the holes where a chain can end, as a word of the marble's own lattice.
func (t *terrain) jumps(set Corner, from Hole) uint64 {
	if t.extendedJumps {
		lines := t.lines()
		return t.extendedEnds(&lines, set, from)
	}
	c := cells[from]
	return t.bridges(c.lattice).ends(1<<c.bit, t.empty[c.lattice], t.locked(set)[c.lattice])
}

// bridges marks the holes of one lattice that have an adjacent marble in each forward direction.
// Such a marble carries jumps both ways, and all marbles of the lattice share the same bridges.
type bridges struct{ east, southWest, southEast uint64 }

func (t *terrain) bridges(lattice uint8) bridges {
	// Moving on from an odd row or diagonal also moves on a cell, which the shifts undo.
	across, down := lattice&1, (lattice>>1&1)*stride
	return bridges{
		east:      t.occupied[lattice^1] >> across,
		southWest: t.occupied[lattice^2] >> down,
		southEast: t.occupied[lattice^3] >> (across + down),
	}
}

// cross returns the cells one jump from any of the holes, be they empty, taken or off the board.
func (b bridges) cross(holes uint64) uint64 {
	return (holes&b.east)<<1 | (holes&b.southWest)<<stride | (holes&b.southEast)<<(stride+1) |
		holes>>1&b.east | holes>>stride&b.southWest | holes>>(stride+1)&b.southEast
}

// flood adds to reached every open hole that chains of jumps lead to from it. It also returns all
// the cells one jump from those holes.
//
// It needs no memory of jumped marbles: within a lattice, a marble can only be jumped between one
// pair of holes, and a chain never returns to either.
func (b bridges) flood(reached, open uint64) (region, around uint64) {
	for {
		around = b.cross(reached)
		if around&open&^reached == 0 {
			return reached, around
		}
		reached |= around & open
	}
}

// ends returns the open holes where a chain from origin can end, if it never leaves the locked ones.
func (b bridges) ends(origin, open, locked uint64) uint64 {
	reached := origin
	if origin&locked == 0 {
		reached, _ = b.flood(reached, open&^locked)
	}
	reached, _ = b.flood(reached, open&locked)
	return reached &^ origin
}

// anyMove reports whether the sets have a move that passes the test. It tries every step before
// any jump, because a step is cheaper to find and nearly always settles the matter.
func (t *terrain) anyMove(p *Position, sets []Corner, test func(Corner, Move) bool) bool {
	for _, jumping := range [...]bool{false, true} {
		for _, set := range sets {
			for from := range p.sets[set].all {
				for lattice := range uint8(latticeCount) {
					ends := t.steps(set, from, lattice)
					if jumping && lattice == cells[from].lattice {
						ends = t.jumps(set, from)
					}
					for ; ends != 0; ends &= ends - 1 {
						if test(set, Move{from, cellHoles[lattice][lowestBit(ends)]}) {
							return true
						}
					}
				}
			}
		}
	}
	return false
}

// canonicalPath returns nil if the marble in m.From cannot get to m.To.
func (t *terrain) canonicalPath(set Corner, m Move) Path {
	to := cells[m.To]
	if t.steps(set, m.From, to.lattice)>>to.bit&1 != 0 {
		return Path{m.From, m.To}
	}
	if to.lattice != cells[m.From].lattice {
		return nil
	}
	var graph jumpGraph
	lines := t.lines()
	graph.fill(t, &lines, set, m.From)
	return graph.shortest(to.bit, nil)
}
