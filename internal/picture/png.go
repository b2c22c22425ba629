package picture

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"

	"github.com/sternhalma/sternhalma/internal/game"
)

// The size of a PNG, which chats and social sites show without cropping.
const (
	PNGWidth  = 1200
	PNGHeight = 630
)

// The SVG is scaled to the PNG's height, and centred.
const (
	pngScale = float64(PNGHeight) / height
	pngLeft  = (PNGWidth - width*pngScale) / 2
)

var pngArea = image.Rect(0, 0, PNGWidth, PNGHeight)

// recentPNGs is keyed by a hash of the SVG, so an entry is never stale.
var recentPNGs, _ = lru.New[[sha256.Size]byte, []byte](128) // only a bad size fails

// PNG draws what [SVG] does, for programs that show no SVG. The caller must not change the result.
// Its font has Latin, Greek and Cyrillic letters, and a name in another script is drawn as "Player 1" or the like.
func PNG(g *game.Game, f game.Frame) ([]byte, error) {
	s := drawableScene(g, f)
	svg := markupOf(func(c *canvas) {
		c.board(s)
		c.legend(s)
	})
	key := sha256.Sum256(svg)
	if file, ok := recentPNGs.Get(key); ok {
		return file, nil
	}
	img := blank(pngArea)
	var encoded bytes.Buffer
	if err := errors.Join(rasterize(img, svg), png.Encode(&encoded, img)); err != nil {
		return nil, fmt.Errorf("draw a PNG: %w", err)
	}
	file := bytes.Clone(encoded.Bytes())
	recentPNGs.Add(key, file)
	return file, nil
}

// drawableScene has only names that the font can draw.
func drawableScene(g *game.Game, f game.Frame) scene {
	s := newScene(g, f)
	for i, seat := range s.seats {
		s.seats[i].name = drawable(seat.name, fmt.Sprintf("Player %d", i+1))
	}
	return s
}

// markupOf returns an SVG of what a function draws, with no background.
func markupOf(content func(*canvas)) []byte {
	var c canvas
	c.open()
	content(&c)
	c.line(`</svg>`)
	return c.Bytes()
}

// rgba converts one of the package's own colours.
func rgba(hex string) color.RGBA {
	c, _ := oksvg.ParseSVGColor(hex)
	return color.RGBAModel.Convert(c).(color.RGBA)
}

func blank(area image.Rectangle) *image.RGBA {
	img := image.NewRGBA(area)
	draw.Draw(img, area, image.NewUniform(rgba(paper)), image.Point{}, draw.Src)
	return img
}

// rasterize draws an SVG over an image, which may be any part of [pngArea].
func rasterize(img *image.RGBA, svg []byte) error {
	shapes, err := oksvg.ReadIconStream(bytes.NewReader(svg), oksvg.StrictErrorMode)
	if err != nil {
		return err
	}
	shapes.Transform = rasterx.Identity.Translate(pngLeft, 0).Scale(pngScale, pngScale)
	for i := range shapes.SVGPaths { // oksvg transforms a path, but not its stroke
		path := &shapes.SVGPaths[i]
		path.LineWidth *= pngScale
	}
	size := img.Rect.Size()
	shapes.Draw(rasterx.NewDasher(size.X, size.Y, rasterx.NewScannerGV(size.X, size.Y, img, img.Rect)), 1)
	return drawTexts(img, svg)
}
