package engine

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

const setSize = 10

// Position says where every marble is. It is a plain value: compare it with ==, or use it as a map
// key. The zero Position is the empty board.
type Position struct {
	sets [cornerCount]bitboard
}

// ParsePosition reads 121 characters, one for each hole in index order: '.' if it is empty, or else
// the digit of the [Corner] where its marble started. Whether the marbles suit a game is for
// [Rules.ValidatePosition] to say.
func ParsePosition(text string) (Position, error) {
	if n := utf8.RuneCountInString(text); n != holeCount {
		return Position{}, fmt.Errorf("a position needs %d characters, one for each hole, not %d", holeCount, n)
	}
	var p Position
	var h Hole
	for _, char := range text {
		switch {
		case '0' <= char && char < '0'+cornerCount:
			p.sets[char-'0'].flip(h)
		case char != '.':
			return Position{}, fmt.Errorf("the character for %s (index %d) must be '.' or a digit from 0 to 5, not %q", h, h, char)
		}
		h++
	}
	return p, nil
}

// String returns the text that [ParsePosition] reads.
func (p Position) String() string {
	text := bytes.Repeat([]byte{'.'}, holeCount)
	for set := range Corner(cornerCount) {
		for h := range p.sets[set].all {
			text[h] = '0' + byte(set)
		}
	}
	return string(text)
}

// Hash returns 64 bits that stand for the position, for indexes and transposition tables. It is the same in every
// release and on every machine, so it may be stored. It covers only the marbles, not the turn or the rules.
// Two positions can share a hash, with a chance of about one in 2^64.
//
// It is the XOR, over all marbles, of SplitMix64's nth output from the seed 0, where n is 121 × corner + hole index + 1.
// So the empty board gives 0, and a move changes the hash by the terms of its two ends.
func (p Position) Hash() (hash uint64) {
	for set := range Corner(cornerCount) {
		for h := range p.sets[set].all {
			z := (holeCount*uint64(set) + uint64(h) + 1) * 0x9E3779B97F4A7C15
			z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
			z = (z ^ z>>27) * 0x94D049BB133111EB
			hash ^= z ^ z>>31
		}
	}
	return hash
}

// At returns the set of the marble in h, and false if there is none.
func (p Position) At(h Hole) (Corner, bool) {
	if h.valid() {
		for set := range Corner(cornerCount) {
			if p.sets[set].has(h) {
				return set, true
			}
		}
	}
	return 0, false
}

func (p *Position) occupied() bitboard {
	return bitboard{p.occupiedIn(0), p.occupiedIn(1), p.occupiedIn(2), p.occupiedIn(3)}
}

func (p *Position) occupiedIn(lattice uint8) uint64 {
	s := &p.sets
	return s[0][lattice] | s[1][lattice] | s[2][lattice] | s[3][lattice] | s[4][lattice] | s[5][lattice]
}

// stepsToGo holds, for each set, the steps from every hole to the tip of its target.
var stepsToGo = func() (steps [cornerCount][holeCount]int) {
	for set := range Corner(cornerCount) {
		for h := range Hole(holeCount) {
			steps[set][h] = h.Distance(set.Opposite().Tip())
		}
	}
	return steps
}()

func (p *Position) distance(sets []Corner) int {
	const filledTarget = 20 // the steps to the tip that a set still has when it fills its target
	total := 0
	for _, set := range sets {
		if p.sets[set].isEmpty() {
			continue
		}
		for h := range p.sets[set].all {
			total += stepsToGo[set][h]
		}
		total -= filledTarget
	}
	return total
}
