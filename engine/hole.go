package engine

import (
	"slices"
	"strconv"
	"strings"
)

// Hole is a place for a marble: its index, 0 to 120, in reading order on the star.
type Hole uint8

// NoHole is on no board. A move that names it is refused with [UnknownHole].
const NoHole Hole = 255

const (
	holeCount = 121
	gridSize  = 17 // rows a to q, diagonals 1 to 17
	centre    = gridSize / 2
)

// point is a place on the grid that the star is cut from, counted from 0, or the offset between two.
type point struct{ row, diagonal int }

// directions are the offsets of a hole's neighbours.
var directions = [...]point{{-1, -1}, {-1, 0}, {0, -1}, {0, 1}, {1, 0}, {1, 1}}

func (p point) plus(o point) point  { return point{p.row + o.row, p.diagonal + o.diagonal} }
func (p point) minus(o point) point { return point{p.row - o.row, p.diagonal - o.diagonal} }

// length is the number of steps that an offset spans.
func (p point) length() int {
	return max(p.row, p.diagonal, 0) - min(p.row, p.diagonal, 0)
}

// hole returns NoHole for a point outside the star.
func (p point) hole() Hole {
	if uint(p.row) >= gridSize || uint(p.diagonal) >= gridSize {
		return NoHole
	}
	return grid[p.row][p.diagonal]
}

var points, grid, holeNames = layOutStar()

// layOutStar numbers and names the holes of the star, which is two large triangles laid over each other.
func layOutStar() (places [holeCount]point, holes [gridSize][gridSize]Hole, names [holeCount]string) {
	const reach = 4 // from the centre to a side of either triangle
	var next Hole
	for row := range gridSize {
		for diagonal := range gridSize {
			holes[row][diagonal] = NoHole
			q, r := diagonal-row, row-centre
			if max(q, r, -q-r) <= reach || min(q, r, -q-r) >= -reach {
				holes[row][diagonal] = next
				places[next] = point{row, diagonal}
				names[next] = string(rune('a'+row)) + strconv.Itoa(diagonal+1)
				next++
			}
		}
	}
	return places, holes, names
}

// ParseHole reads a name such as "i9", in either case and with any surrounding spaces.
// It returns NoHole and false if the star has no such hole.
func ParseHole(name string) (Hole, bool) {
	name = strings.TrimSpace(name)
	if name == "" {
		return NoHole, false
	}
	// Only ASCII is folded: strings.ToLower would read the Kelvin sign as row k.
	if row := name[0]; 'A' <= row && row <= 'Z' {
		name = string(rune(row-'A'+'a')) + name[1:]
	}
	for h := range Hole(holeCount) {
		if holeNames[h] == name {
			return h, true
		}
	}
	return NoHole, false
}

func (h Hole) valid() bool { return h < holeCount }

// String returns the hole's row and diagonal, such as "i9", or "?" if it is not on the star.
func (h Hole) String() string {
	if !h.valid() {
		return "?"
	}
	return holeNames[h]
}

// Axial returns hexagonal coordinates around the centre, i9. The row r grows downwards, and a
// drawing puts the hole at x = q + r/2. A hole that is not on the star gives 0, 0.
func (h Hole) Axial() (q, r int) {
	if !h.valid() {
		return 0, 0
	}
	p := points[h]
	return p.diagonal - p.row, p.row - centre
}

// Triangle returns the corner whose triangle holds h, and false if there is none.
func (h Hole) Triangle() (Corner, bool) {
	if h.valid() {
		for c := range Corner(cornerCount) {
			if triangles[c].has(h) {
				return c, true
			}
		}
	}
	return 0, false
}

// Distance returns the fewest steps from h to other, or -1 if either is not on the star.
func (h Hole) Distance(other Hole) int {
	if !h.valid() || !other.valid() {
		return -1
	}
	return points[h].minus(points[other]).length()
}

// middle returns the hole halfway along the straight line from a to b, or NoHole if there is none.
func middle(a, b Hole) Hole {
	if !a.valid() || !b.valid() || a == b {
		return NoHole
	}
	d := points[b].minus(points[a])
	straight := d.row == 0 || d.diagonal == 0 || d.row == d.diagonal
	if !straight || d.length()%2 != 0 {
		return NoHole
	}
	return halfway(a, b)
}

// halfway is middle for two holes that are known to have one.
func halfway(a, b Hole) Hole {
	sum := points[a].plus(points[b])
	return grid[sum.row>>1][sum.diagonal>>1]
}

// mirror returns the hole as far behind over as from is before it, or NoHole if there is none.
func mirror(from, over Hole) Hole {
	return points[over].plus(points[over].minus(points[from])).hole()
}

// Corner is one of the star's six points. It also names the set of marbles that starts there.
type Corner uint8

// The corners, clockwise from the top.
const (
	North Corner = iota
	NorthEast
	SouthEast
	South
	SouthWest
	NorthWest
)

const cornerCount = 6

var (
	cornerNames = [cornerCount]string{"n", "ne", "se", "s", "sw", "nw"}
	tips        = [cornerCount]point{{0, 4}, {4, 12}, {12, 16}, {16, 12}, {12, 4}, {4, 0}}
)

// String returns "n", "ne", "se", "s", "sw" or "nw", or "?" if c is no corner.
func (c Corner) String() string {
	if c >= cornerCount {
		return "?"
	}
	return cornerNames[c]
}

// Opposite returns the corner across the board, whose triangle is the target of the set c.
func (c Corner) Opposite() Corner { return (c + cornerCount/2) % cornerCount }

// Tip returns the outermost hole of the corner's triangle, or NoHole if c is no corner.
func (c Corner) Tip() Hole {
	if c >= cornerCount {
		return NoHole
	}
	return tips[c].hole()
}

// Board is the shape that a game is played on. Holes have the same names and indexes on every board.
type Board string

// The boards.
const (
	Star    Board = "star"    // all 121 holes
	Diamond Board = "diamond" // 81 holes: the star without its four side triangles
)

var (
	noHoles      bitboard
	starHoles    = holesWhere(func(Hole) bool { return true })
	diamondHoles = starHoles.without(
		triangles[NorthEast].or(triangles[SouthEast]).or(triangles[SouthWest]).or(triangles[NorthWest]))
)

func (b Board) holes() *bitboard {
	switch b {
	case Star:
		return &starHoles
	case Diamond:
		return &diamondHoles
	default:
		return &noHoles
	}
}

// Holes returns the board's holes in index order. An unknown board has none.
func (b Board) Holes() []Hole { return slices.Sorted(b.holes().all) }

// Contains reports whether h is on the board.
func (b Board) Contains(h Hole) bool {
	return h.valid() && b.holes().has(h)
}

// Neighbors returns the board's holes one step from h, in index order, or nil if h is not on the board.
func (b Board) Neighbors(h Hole) []Hole {
	if !b.Contains(h) {
		return nil
	}
	return slices.Sorted(neighbors[h].and(*b.holes()).all)
}
