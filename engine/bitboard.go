package engine

import "math/bits"

// A jump changes a marble's row and diagonal by even amounts, so their parities split the star into
// four lattices that no chain of jumps ever leaves. Each lattice fits one word, in which a jump
// over an adjacent marble is a shift: by 1 along a row, and by stride or stride+1 to the row below.
const (
	latticeCount = 4
	// stride is the only row width at which the largest lattice fits 64 bits and no shift wraps
	// from one edge of the star to a hole at the other.
	stride = 7
)

// bitboard is a set of holes, one word for each lattice. Within a word, bits are in index order.
type bitboard [latticeCount]uint64

// cell is where a bitboard keeps a hole. The lattice is twice the row's parity plus the diagonal's.
type cell struct{ lattice, bit uint8 }

var cells, cellHoles = layOutCells()

func layOutCells() (byHole [holeCount]cell, holes [latticeCount][64]Hole) {
	for h := range Hole(holeCount) {
		p := points[h]
		c := cell{
			lattice: uint8((p.row%2*2 + p.diagonal%2) & 3),
			bit:     uint8((p.row/2*stride + p.diagonal/2) & 63),
		}
		byHole[h], holes[c.lattice][c.bit] = c, h
	}
	return byHole, holes
}

var (
	triangles = func() (all [cornerCount]bitboard) {
		for c := range Corner(cornerCount) {
			all[c] = holesWhere(func(h Hole) bool { return h.Distance(c.Tip()) <= 3 })
		}
		return all
	}()

	// targets holds the triangle that each set races to.
	targets = func() (all [cornerCount]bitboard) {
		for set := range Corner(cornerCount) {
			all[set] = triangles[set.Opposite()]
		}
		return all
	}()

	neighbors = func() (all [holeCount]bitboard) {
		for h := range Hole(holeCount) {
			all[h] = holesWhere(func(other Hole) bool { return h.Distance(other) == 1 })
		}
		return all
	}()
)

func holesWhere(wanted func(Hole) bool) bitboard {
	var b bitboard
	for h := range Hole(holeCount) {
		if wanted(h) {
			b.flip(h)
		}
	}
	return b
}

// The masks change no value. They spare the compiler its checks of the index and the shift.
func (b *bitboard) has(h Hole) bool { return b[cells[h].lattice&3]>>(cells[h].bit&63)&1 != 0 }
func (b *bitboard) flip(h Hole)     { b[cells[h].lattice&3] ^= 1 << (cells[h].bit & 63) }

func (b bitboard) and(o bitboard) bitboard {
	return bitboard{b[0] & o[0], b[1] & o[1], b[2] & o[2], b[3] & o[3]}
}

func (b bitboard) or(o bitboard) bitboard {
	return bitboard{b[0] | o[0], b[1] | o[1], b[2] | o[2], b[3] | o[3]}
}

func (b bitboard) without(o bitboard) bitboard {
	return bitboard{b[0] &^ o[0], b[1] &^ o[1], b[2] &^ o[2], b[3] &^ o[3]}
}

func (b bitboard) isEmpty() bool { return b[0]|b[1]|b[2]|b[3] == 0 }

func (b bitboard) count() int {
	return bits.OnesCount64(b[0]) + bits.OnesCount64(b[1]) + bits.OnesCount64(b[2]) + bits.OnesCount64(b[3])
}

// all is an iterator over the holes, lattice by lattice.
func (b bitboard) all(yield func(Hole) bool) {
	for lattice := range latticeCount {
		for word := b[lattice]; word != 0; word &= word - 1 {
			if !yield(cellHoles[lattice][lowestBit(word)]) {
				return
			}
		}
	}
}

// lowestBit returns the number of the lowest set bit of a word that is not 0.
func lowestBit(word uint64) uint8 { return uint8(bits.TrailingZeros64(word) & 63) }
