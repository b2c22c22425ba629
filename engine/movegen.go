package engine

// terrain is a position as a moving marble meets it.
type terrain struct {
	occupied, empty           bitboard
	extendedJumps, targetLock bool
}

func newTerrain(r *Rules, p *Position) terrain {
	occupied := p.occupied()
	return terrain{occupied, r.Board.holes().without(occupied), r.ExtendedJumps, r.TargetLock}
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

// jumps returns the holes where a chain can end, as a word of the marble's own lattice.
func (t *terrain) jumps(set Corner, from Hole) uint64 {
	if t.extendedJumps {
		graph := t.jumpGraph(set, from)
		return graph.reach(graph.landings)
	}

	// A flood fill needs no memory of jumped marbles: within a lattice, a marble can only be
	// jumped between one pair of holes, and a chain never returns to either.
	c := cells[from]
	origin := uint64(1) << c.bit
	open, over := t.empty[c.lattice], t.bridges(c.lattice)
	var locked uint64
	if t.targetLock {
		locked = targets[set][c.lattice]
	}
	reached := origin
	if origin&locked == 0 {
		reached = over.flood(reached, open&^locked)
	}
	return over.flood(reached, open&locked) &^ origin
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

// flood adds to reached every open hole that chains of jumps lead to from it.
func (b bridges) flood(reached, open uint64) uint64 {
	for edge := reached; edge != 0; reached |= edge {
		forward := (edge&b.east)<<1 | (edge&b.southWest)<<stride | (edge&b.southEast)<<(stride+1)
		backward := edge>>1&b.east | edge>>stride&b.southWest | edge>>(stride+1)&b.southEast
		edge = (forward | backward) & open &^ reached
	}
	return reached
}

func (t *terrain) appendMoves(moves []Move, p *Position, sets []Corner) []Move {
	for _, set := range sets {
		for from := range p.sets[set].all {
			own := cells[from].lattice
			moves = appendEnds(moves, from, own, t.jumps(set, from))
			for other := uint8(1); other < latticeCount; other++ {
				moves = appendEnds(moves, from, own^other, t.steps(set, from, own^other))
			}
		}
	}
	return moves
}

func appendEnds(moves []Move, from Hole, lattice uint8, ends uint64) []Move {
	for holes := &cellHoles[lattice]; ends != 0; ends &= ends - 1 {
		moves = append(moves, Move{from, holes[lowestBit(ends)]})
	}
	return moves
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
	graph := t.jumpGraph(set, m.From)
	return graph.shortest(to.bit, nil)
}
