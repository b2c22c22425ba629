package picture

import (
	"fmt"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
)

const (
	plateRadius = 362
	margin      = 22 // from the outer holes' centres to the edge of the star
	pitRadius   = 7
)

func (c *canvas) board(s scene) {
	c.emptyBoard(s)
	for _, set := range s.sets() {
		if len(set.holes) > 0 {
			c.marbles(set, places(set.holes))
		}
	}
	if s.move != nil {
		c.move(s.move.Path)
	}
}

func (c *canvas) emptyBoard(s scene) {
	c.line(`<circle cx="%g" cy="%g" r="%d" fill="%s"/>`, middle.x, middle.y, plateRadius, plate)
	c.line(`<circle cx="%g" cy="%g" r="%d" fill="none" stroke="%s"/>`, middle.x, middle.y, plateRadius-6, groove)
	c.area(boardOutline(s.board), margin, inlay)
	c.grid(s.board)
	c.discs(places(s.board.Holes()), pitRadius, pit)
	for _, set := range s.sets() {
		if len(set.holes) > 0 {
			c.target(set)
		}
	}
	c.coordinates(s.board)
}

// area fills an outline, grown by a margin with round corners.
func (c *canvas) area(outline string, margin float64, color string) {
	c.line(`<path d="%s" fill="%s" stroke="%[2]s" stroke-width="%g"/>`, outline, color, 2*margin)
}

// target tints the triangle that a set is heading for. Its holes take the shape of the set's symbol, so that it does
// not take colour to tell whose they are.
func (c *canvas) target(s set) {
	target := s.corner.Opposite()
	var holes []engine.Hole
	for _, h := range engine.Star.Holes() {
		if corner, ok := h.Triangle(); ok && corner == target {
			holes = append(holes, h)
		}
	}
	p := paints[s.color]
	c.area(triangleOutline(target), marbleRadius+3, p.tint)
	c.line(`<path d="%s" fill="%s"/>`, stamp(symbols[s.corner].shape, places(holes)), p.pit)
}

// The three directions of the board's lines, as axial steps.
var (
	alongRow      = [2]int{1, 0}
	alongDiagonal = [2]int{-1, 1}
	acrossBoth    = [2]int{0, 1}
)

// lines returns the first and last hole of each of the board's straight lines in one direction.
func lines(b engine.Board, step [2]int) [][2]engine.Hole {
	var ends [][2]engine.Hole
	seen := map[int]int{}
	for _, h := range b.Holes() {
		q, r := h.Axial()
		line := q*step[1] - r*step[0] // the same for all the holes of a line
		if i, ok := seen[line]; ok {
			ends[i][1] = h
		} else {
			seen[line] = len(ends)
			ends = append(ends, [2]engine.Hole{h, h})
		}
	}
	return ends
}

func (c *canvas) grid(b engine.Board) {
	var d strings.Builder
	for _, step := range [][2]int{alongRow, alongDiagonal, acrossBoth} {
		for _, ends := range lines(b, step) {
			fmt.Fprintf(&d, "M%s %s", place(ends[0]), place(ends[1]))
		}
	}
	c.line(`<path d="%s" stroke="%s" stroke-width="1.5"/>`, d.String(), shade)
}

// coordinates writes each row's letter at its left end, and each diagonal's number at its top.
func (c *canvas) coordinates(b engine.Board) {
	const baseline = 4 // centres a line of text on its point
	label := func(p point, text string) { c.line(`<text x="%.0f" y="%.0f">%s</text>`, p.x, p.y+baseline, text) }
	c.line(`<g font-family="%s" font-size="12" fill="%s" text-anchor="middle">`, holeFont, chalk)
	for _, row := range lines(b, alongRow) {
		label(place(row[0]).plus(point{-35, 0}), row[0].String()[:1])
	}
	var ticks []point // slanted, since a diagonal does not run straight down from its number
	for _, diagonal := range lines(b, alongDiagonal) {
		label(place(diagonal[0]).plus(point{19, -36}), diagonal[0].String()[1:])
		ticks = append(ticks, place(diagonal[0]).plus(point{13, -22}))
	}
	c.line(`</g>`)
	c.line(`<path d="%s" stroke="%s" stroke-width="1.5"/>`, stamp("l3-5", ticks), chalk)
}

// move draws a dashed ring where a marble was, a line through each landing, and a full ring where it stopped.
func (c *canvas) move(path engine.Path) {
	const originRadius, endRadius = marbleRadius - 2, marbleRadius + 4
	stops := places(path)
	last := len(stops) - 1
	d := ""
	for i := range last {
		from, to := stops[i], stops[i+1]
		bend := point{(from.x + to.x) / 2, (from.y + to.y) / 2}
		if path[i].Distance(path[i+1]) > 1 {
			// A jump bows upwards, clear of the symbol on the marble that it passes.
			v := from.towards(to, 38)
			if v.x < 0 {
				v = point{-v.x, -v.y}
			}
			bend = bend.plus(point{v.y, -v.x})
		}
		if i == 0 {
			d = "M" + from.plus(from.towards(bend, originRadius)).String()
		}
		if i == last-1 {
			to = to.plus(to.towards(bend, endRadius))
		}
		d += fmt.Sprintf("Q%s %s", bend, to)
	}
	c.line(`<g fill="none" stroke="%s" stroke-width="2.5">`, ink)
	c.line(`<path d="%s" stroke="%s" stroke-width="5.5"/><path d="%[1]s"/>`, d, inlay)
	c.line(`<circle cx="%.0f" cy="%.0f" r="%d" stroke-dasharray="2.5 5.5"/>`, stops[0].x, stops[0].y, originRadius)
	if last > 1 {
		c.discs(stops[1:last], 5, ink)
	}
	c.line(`<circle cx="%.0f" cy="%.0f" r="%d" stroke-width="3"/>`, stops[last].x, stops[last].y, endRadius)
	c.line(`</g>`)
}
