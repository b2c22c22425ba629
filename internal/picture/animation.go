package picture

import (
	"image"
	"image/draw"
	"math"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// maxFrames bounds the time and the bytes that an animation takes.
const maxFrames = 500

// How long a frame shows, in hundredths of a second.
const (
	startDelay = 100
	moveDelay  = 50
	endDelay   = 400
)

var (
	// gifArea is the PNG without its margins.
	gifArea    = image.Rect(160, 0, PNGWidth-160, PNGHeight)
	legendArea = image.Rect(pixel(point{x: height}).X, 0, gifArea.Max.X, PNGHeight)
)

// GIF animates all the frames of a game, in the look of [PNG]. It ends on the result, and then repeats.
// A game with more than 500 frames advances by several moves at a time.
func GIF(g *game.Game, frames []game.Frame) ([]byte, error) {
	start, end := drawableScene(g, frames[0]), drawableScene(g, g.Frame())
	start.stage, end.move = "Replay", nil
	for i := range start.seats {
		start.seats[i].status, start.seats[i].marked = "", false // these would not keep up with the moves
	}
	a, err := newAnimation(start)
	if err != nil {
		return nil, err
	}
	if err := a.drawLegend(start); err != nil {
		return nil, err
	}
	steps := min(len(frames), maxFrames) - 1
	for i := range steps + 1 {
		delay := moveDelay
		switch i {
		case steps:
			delay = endDelay
			if err := a.drawLegend(end); err != nil {
				return nil, err
			}
		case 0:
			delay = startDelay
		}
		if err := a.addFrame(frames[i*(len(frames)-1)/max(steps, 1)], delay); err != nil {
			return nil, err
		}
	}
	return a.file.finish(), nil
}

// animation draws the board and each kind of marble once, and then for each frame only the area that changes.
type animation struct {
	background *image.RGBA
	marbles    map[engine.Corner]*image.RGBA // each in the middle of the board
	screen     *image.RGBA
	position   engine.Position // on the screen
	stale      image.Rectangle // of the screen, whatever the next frame is
	file       *gifFile
}

func newAnimation(s scene) (*animation, error) {
	a := &animation{
		background: blank(gifArea), marbles: map[engine.Corner]*image.RGBA{}, screen: image.NewRGBA(gifArea),
		stale: gifArea, file: newGIFFile(gifArea),
	}
	for _, set := range s.sets() {
		a.marbles[set.corner] = image.NewRGBA(pixelsAround(middle, marbleRadius+2))
		if err := rasterize(a.marbles[set.corner], markupOf(func(c *canvas) { c.marbles(set, []point{middle}) })); err != nil {
			return nil, err
		}
	}
	return a, rasterize(a.background, markupOf(func(c *canvas) { c.emptyBoard(s) }))
}

func (a *animation) drawLegend(s scene) error {
	legend := blank(legendArea)
	err := rasterize(legend, markupOf(func(c *canvas) { c.legend(s) }))
	draw.Draw(a.background, legendArea, legend, legendArea.Min, draw.Src)
	a.stale = a.stale.Union(legendArea)
	return err
}

func (a *animation) addFrame(f game.Frame, delay int) error {
	var trail image.Rectangle
	if f.Move != nil {
		for _, h := range f.Move.Path {
			trail = trail.Union(pixelsAround(place(h), trailReach)).Intersect(gifArea)
		}
	}
	changed, holes := a.stale.Union(trail), engine.Star.Holes()
	for _, h := range holes {
		before, wasTaken := a.position.At(h)
		if after, isTaken := f.Position.At(h); before != after || wasTaken != isTaken {
			changed = changed.Union(pixelsAround(place(h), marbleRadius+4))
		}
	}
	area := a.screen.SubImage(changed).(*image.RGBA)
	draw.Draw(area, changed, a.background, changed.Min, draw.Src)
	for _, h := range holes {
		if corner, ok := f.Position.At(h); ok {
			marble := a.marbles[corner]
			draw.Draw(area, marble.Rect.Add(pixel(place(h)).Sub(pixel(middle))), marble, marble.Rect.Min, draw.Over)
		}
	}
	if f.Move != nil {
		if err := rasterize(a.screen.SubImage(trail).(*image.RGBA), markupOf(func(c *canvas) { c.move(f.Move.Path) })); err != nil {
			return err
		}
	}
	a.position, a.stale = f.Position, trail
	a.file.addFrame(area, delay)
	return nil
}

// trailReach is how far from a move's holes its rings and arcs can lie.
const trailReach = marbleRadius + 10

// pixel returns where a point of the SVG is in the PNG.
func pixel(p point) image.Point {
	return image.Pt(int(math.Round(pngLeft+p.x*pngScale)), int(math.Round(p.y*pngScale)))
}

// pixelsAround returns a square of the PNG that covers a circle of the SVG.
func pixelsAround(p point, radius float64) image.Rectangle {
	return image.Rectangle{pixel(p.plus(point{-radius, -radius})), pixel(p.plus(point{radius, radius})).Add(image.Pt(1, 1))}
}
