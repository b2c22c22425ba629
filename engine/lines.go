package engine

import "math/bits"

// A straight line keeps its row, its diagonal, or the difference of the two.
const axisCount = 3

// longestJump is the most holes that a jump can span, which is from one end of the longest line to the other.
const longestJump = 12

// lines holds the marbles on every straight line of the star, a bit for each hole, so that an
// extended jump is found by looking up the bits to one side of a hole.
type lines [axisCount * gridSize]uint32

// crossing is where a hole lies on one of its three lines.
type crossing struct {
	line, place uint8
	// ahead and behind hold the bit where a jump lands, by the distance to the jumped marble. Where
	// there is no such jump they hold 0, which is a hole in no lattice.
	ahead, behind [8]uint8
}

var crossings = func() (all [holeCount][axisCount]crossing) {
	for h, p := range points {
		numbers := [axisCount]int{p.row, p.diagonal, p.diagonal - p.row + centre}
		places := [axisCount]int{p.diagonal, p.row, p.row}
		for axis, step := range [axisCount]point{{0, 1}, {1, 0}, {1, 1}} {
			c := &all[h][axis]
			c.line, c.place = uint8((axis*gridSize+numbers[axis])&63), uint8(places[axis]&31)
			for span := 1; 2*span <= longestJump; span++ {
				jump := point{2 * span * step.row, 2 * span * step.diagonal}
				if to := p.plus(jump).hole(); to != NoHole {
					c.ahead[span] = cells[to].bit
				}
				if to := p.minus(jump).hole(); to != NoHole {
					c.behind[span] = cells[to].bit
				}
			}
		}
	}
	return all
}()

const sightMask = 1<<longestJump - 1

// spansAhead takes the marbles ahead of a hole, the nearest in the lowest bit, to the distance of the
// one that can be jumped, or to 0. In spansBehind the nearest is in the highest bit.
var spansAhead, spansBehind = func() (ahead, behind [sightMask + 1]uint8) {
	for sight := range uint16(sightMask + 1) {
		for span := uint8(1); 2*span <= longestJump; span++ {
			if sight&(1<<(2*span)-1) == 1<<(span-1) {
				ahead[sight], behind[bits.Reverse16(sight)>>(16-longestJump)] = span, span
			}
		}
	}
	return ahead, behind
}()

// lines is empty unless the rules have extended jumps, as nothing else reads it.
func (t *terrain) lines() (l lines) {
	if t.extendedJumps {
		for h := range t.occupied.all {
			l.flip(h)
		}
	}
	return l
}

func (l *lines) flip(h Hole) {
	for axis := range axisCount {
		c := &crossings[h][axis]
		l[c.line] ^= 1 << (c.place & 31)
	}
}

// landings returns the cells where an extended jump from a hole ends. They may be off the board.
func (l *lines) landings(from Hole) (ends uint64) {
	for axis := range axisCount {
		c := &crossings[from][axis]
		sight := uint64(l[c.line]) << longestJump >> (c.place & 31)
		ends |= 1 << (c.behind[spansBehind[sight&sightMask]&7] & 63)
		ends |= 1 << (c.ahead[spansAhead[sight>>(longestJump+1)&sightMask]&7] & 63)
	}
	return ends
}
