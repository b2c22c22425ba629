package picture

import (
	"fmt"
	"math"

	"github.com/sternhalma/sternhalma/engine"
)

// pitch is the distance between neighbouring holes.
const pitch = 44

var middle = point{height / 2, height / 2}

type point struct{ x, y float64 }

// String rounds to whole pixels, which keeps the picture small.
func (p point) String() string { return fmt.Sprintf("%.0f %.0f", p.x, p.y) }

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y} }

// towards returns the vector of a given length that leads from p in the direction of q.
func (p point) towards(q point, length float64) point {
	scale := length / math.Hypot(q.x-p.x, q.y-p.y)
	return point{(q.x - p.x) * scale, (q.y - p.y) * scale}
}

func place(h engine.Hole) point {
	q, r := h.Axial()
	return middle.plus(point{pitch * (float64(q) + float64(r)/2), pitch * float64(r) * math.Sqrt(3) / 2})
}

func places(holes []engine.Hole) []point {
	points := make([]point, len(holes))
	for i, h := range holes {
		points[i] = place(h)
	}
	return points
}

// triangleOutline returns path data that joins the three outermost holes of a corner's triangle.
func triangleOutline(corner engine.Corner) string {
	var base []engine.Hole
	for _, h := range engine.Star.Holes() {
		if c, ok := h.Triangle(); ok && c == corner && h.Distance(corner.Tip()) == 3 {
			base = append(base, h)
		}
	}
	return fmt.Sprintf("M%s %s %sz", place(corner.Tip()), place(base[0]), place(base[len(base)-1]))
}

// boardOutline returns path data that covers a board's holes and no more.
func boardOutline(b engine.Board) string {
	tip := func(c engine.Corner) point { return place(c.Tip()) }
	if b == engine.Diamond {
		half := point{4 * pitch, 0}
		return fmt.Sprintf("M%s %s %s %sz", tip(engine.North), middle.plus(half), tip(engine.South), middle.plus(point{-half.x, 0}))
	}
	return fmt.Sprintf("M%s %s %szM%s %s %sz",
		tip(engine.North), tip(engine.SouthEast), tip(engine.SouthWest),
		tip(engine.NorthEast), tip(engine.South), tip(engine.NorthWest))
}
