package picture_test

import (
	"bytes"
	"image"
	imagedraw "image/draw"
	"image/gif"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/picture"
)

func animate(t *testing.T, g *game.Game, frames []game.Frame) (decoded *gif.GIF, size int) {
	t.Helper()
	file, err := picture.GIF(g, frames)
	require.NoError(t, err)
	decoded, err = gif.DecodeAll(bytes.NewReader(file))
	require.NoError(t, err)
	return decoded, len(file)
}

// The parts of a GIF, and how far to the right they are in a PNG.
var boardArea, legendArea, pngOffset = image.Rect(0, 0, 630, 630), image.Rect(630, 0, 880, 630), 160

// strayPixels allows for the sharp corners of symbols. A marble has over 500 pixels.
const strayPixels = 50

// unlike counts the pixels in an area of a GIF's nth screen that are far from those of a frame's PNG.
// Marbles are drawn to the nearest pixel, so a pixel may match a neighbour instead.
func unlike(t *testing.T, animation *gif.GIF, n int, area image.Rectangle, g *game.Game, f game.Frame) (count int) {
	t.Helper()
	screen := image.NewRGBA(animation.Image[0].Rect)
	for _, frame := range animation.Image[:n+1] {
		imagedraw.Draw(screen, frame.Rect, frame, frame.Rect.Min, imagedraw.Over)
	}
	decoded, err := png.Decode(bytes.NewReader(drawPNG(t, g, f)))
	require.NoError(t, err)
	want := decoded.(*image.RGBA)
	matches := func(x, y int) bool {
		got := screen.RGBAAt(x, y)
		for _, near := range [...]image.Point{{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			c := want.RGBAAt(x+near.X+pngOffset, y+near.Y)
			if r, g, b := int(c.R)-int(got.R), int(c.G)-int(got.G), int(c.B)-int(got.B); r*r+g*g+b*b < 120*120 {
				return true
			}
		}
		return false
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if !matches(x, y) {
				count++
			}
		}
	}
	return count
}

func TestAnOrdinaryGameOfTwoHasAFrameForEachMoveInUnderAMegabyte(t *testing.T) {
	t.Parallel()
	g, frames := vectors(t)["two"].play(t)
	require.Greater(t, g.State.Ply, 80)
	animation, size := animate(t, g, frames)
	assert.Less(t, size, 1_000_000)
	require.Len(t, animation.Image, g.State.Ply+1)
	assert.Equal(t, image.Rect(0, 0, 880, 630), animation.Image[0].Rect)
	assert.Zero(t, animation.LoopCount, "it repeats")

	last := g.State.Ply
	assert.Equal(t, []int{100, 50, 400}, []int{animation.Delay[0], animation.Delay[1], animation.Delay[last]})
	for _, n := range []int{0, 41, last} {
		assert.Less(t, unlike(t, animation, n, boardArea, g, frames[n]), strayPixels, n)
	}
	assert.Greater(t, unlike(t, animation, 40, boardArea, g, frames[41]), 2*strayPixels)

	result := frames[last]
	result.Move = nil
	assert.Less(t, unlike(t, animation, last, legendArea, g, result), strayPixels)
	assert.Greater(t, unlike(t, animation, last-1, legendArea, g, result), 2*strayPixels, "only the last frame gives the result")
}

func TestMarblesThatLeaveTheBoardLeaveTheAnimation(t *testing.T) {
	t.Parallel()
	g, frames := vectors(t)["resignations clear marbles"].play(t)
	animation, _ := animate(t, g, frames)
	require.Greater(t, len(frames), g.State.Ply+1)
	assert.Less(t, unlike(t, animation, len(frames)-1, boardArea, g, frames[len(frames)-1]), strayPixels)
}

func TestAGameWithNoMovesIsOneFrame(t *testing.T) {
	t.Parallel()
	g, f := open(t, engine.Two, person("Ada"), game.Seat{})
	animation, _ := animate(t, g, []game.Frame{f})
	require.Len(t, animation.Image, 1)
	assert.Less(t, unlike(t, animation, 0, boardArea.Union(legendArea), g, f), strayPixels)
}

func BenchmarkGIF(b *testing.B) {
	for _, name := range []string{"two", "six"} {
		g, frames := vectors(b)[name].play(b)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				file, err := picture.GIF(g, frames)
				require.NoError(b, err)
				b.ReportMetric(float64(len(file)), "bytes")
			}
			b.ReportMetric(float64(g.State.Ply), "moves")
		})
	}
}
