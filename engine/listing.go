package engine

import "math/bits"

// This file is the inner loop of every search. Its functions write to an array rather than append,
// which leaves their loops with no calls or bounds checks, and so with their values in registers.

// listSize is the power of two above the most moves of one set: 10 marbles, each with 6 steps and 36
// other holes in its lattice.
const listSize = 512

// moveList is room for the moves of one set. Functions take the count so far and return the new one.
type moveList [listSize]Move

// add lists the moves that the set bits of a word pick from a table.
func (l *moveList) add(n int, moves *[64]Move, picks uint64) int {
	for ; picks != 0; picks &= picks - 1 {
		l[n&(listSize-1)] = moves[bits.TrailingZeros64(picks)]
		n++
	}
	return n
}

func (t *terrain) appendMoves(moves []Move, p *Position, sets []Corner) []Move {
	for _, set := range sets {
		if spare := moves[len(moves):cap(moves)]; len(spare) >= listSize {
			moves = moves[:len(moves)+t.list((*moveList)(spare), set, &p.sets[set])]
		} else {
			var list moveList
			moves = append(moves, list[:t.list(&list, set, &p.sets[set])]...)
		}
	}
	return moves
}

// list names each lattice by a constant, which makes all the shifts between lattices constant too.
func (t *terrain) list(list *moveList, set Corner, marbles *bitboard) int {
	e, rule := &t.empty, set
	if !t.targetLock {
		rule = cornerCount
	}
	// A hole has two opposite neighbours in each other lattice. The shifts bring the upper or left
	// one to the hole's own bit.
	n := stepTables[0].list(list, 0, rule, marbles[0], e[3]<<(stride+1), e[2]<<stride, e[1]<<1)
	n = stepTables[1].list(list, n, rule, marbles[1], e[2]<<stride, e[3]<<stride, e[0])
	n = stepTables[2].list(list, n, rule, marbles[2], e[1]<<1, e[0], e[3]<<1)
	n = stepTables[3].list(list, n, rule, marbles[3], e[0], e[1], e[2])

	if t.extendedJumps {
		return t.listExtendedJumps(list, n, set, marbles)
	}
	locked := t.locked(set)
	n = t.bridges(0).list(list, n, &jumpMoves[0], marbles[0], e[0], locked[0])
	n = t.bridges(1).list(list, n, &jumpMoves[1], marbles[1], e[1], locked[1])
	n = t.bridges(2).list(list, n, &jumpMoves[2], marbles[2], e[2], locked[2])
	return t.bridges(3).list(list, n, &jumpMoves[3], marbles[3], e[3], locked[3])
}

// stepTable holds the steps from the holes of one lattice, by their index in directions.
type stepTable struct {
	moves [len(directions)][64]Move
	// origins marks the holes that have the step: for each set under the target lock, and then for any set without it.
	origins [cornerCount + 1][len(directions)]uint64
}

var stepTables = func() (all [latticeCount]stepTable) {
	for from := range Hole(holeCount) {
		table, bit := &all[cells[from].lattice], cells[from].bit
		for i, direction := range directions {
			to := points[from].plus(direction).hole()
			if to == NoHole {
				continue
			}
			table.moves[i][bit] = Move{from, to}
			table.origins[cornerCount][i] |= 1 << bit
			for set := range targets {
				if !targets[set].has(from) || targets[set].has(to) {
					table.origins[set][i] |= 1 << bit
				}
			}
		}
	}
	return all
}()

// list takes the holes of the lattice that have an empty neighbour in each of the first three
// directions. The rule is an index of origins.
func (s *stepTable) list(list *moveList, n int, rule Corner, marbles, northWest, northEast, west uint64) int {
	_ = list[0] // one check for nil, in place of one in each loop
	origins := &s.origins[rule]
	n = list.add(n, &s.moves[0], marbles&origins[0]&northWest)
	n = list.add(n, &s.moves[1], marbles&origins[1]&northEast)
	n = list.add(n, &s.moves[2], marbles&origins[2]&west)
	n = list.add(n, &s.moves[3], marbles&origins[3]&(west>>1))
	n = list.add(n, &s.moves[4], marbles&origins[4]&(northEast>>stride))
	return list.add(n, &s.moves[5], marbles&origins[5]&(northWest>>(stride+1)))
}

// jumpMoves holds the move between any two holes of a lattice, by their bits.
var jumpMoves = func() (all [latticeCount][64][64]Move) {
	for from := range Hole(holeCount) {
		c := cells[from]
		for bit, to := range cellHoles[c.lattice] {
			all[c.lattice][c.bit][bit] = Move{from, to}
		}
	}
	return all
}()

// list floods each region of open holes once, however many marbles can jump into it. A plain jump
// can be made both ways, so each of them can reach all of the region, unless the region straddles
// the edge of a locked target.
func (b bridges) list(list *moveList, n int, moves *[64][64]Move, marbles, open, locked uint64) int {
	_, _ = list[0], moves[0] // as in stepTable.list
	for entries := b.cross(marbles) & open; entries != 0; {
		region, around := b.flood(entries&-entries, open)
		entries &^= region
		jumpers := around & marbles
		if region&locked == 0 {
			jumpers &^= locked
		} else if region&^locked != 0 {
			n = b.listEach(list, n, moves, jumpers, region, locked)
			continue
		}
		for ; jumpers != 0; jumpers &= jumpers - 1 {
			n = list.add(n, &moves[bits.TrailingZeros64(jumpers)], region)
		}
	}
	return n
}

// listEach is list with a flood for each marble.
func (b bridges) listEach(list *moveList, n int, moves *[64][64]Move, marbles, open, locked uint64) int {
	for ; marbles != 0; marbles &= marbles - 1 {
		n = list.add(n, &moves[lowestBit(marbles)], b.ends(marbles&-marbles, open, locked))
	}
	return n
}

// listExtendedJumps takes one marble at a time, since lifting each opens different jumps.
func (t *terrain) listExtendedJumps(list *moveList, n int, set Corner, marbles *bitboard) int {
	lines := t.lines()
	for from := range marbles.all {
		c := cells[from]
		n = list.add(n, &jumpMoves[c.lattice][c.bit], t.extendedEnds(&lines, set, from))
	}
	return n
}
