package picture

import (
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

const (
	paper  = "#faf6ee"
	shade  = "#efe5d2" // the board's lines, and a marked seat
	plate  = "#27384a" // the round board
	chalk  = "#b9c6d4" // what is written on it
	groove = "#43586e"
	inlay  = "#fffdf8" // the star
	edge   = "#d9cbb0"
	pit    = "#ddd1ba" // an empty hole
	ink    = "#26221c"
	muted  = "#6b6150"
)

// holeFont keeps the row l apart from the digit 1.
const holeFont = "Menlo,Consolas,monospace"

// paint holds the shades of one colour.
type paint struct {
	body, rim, symbol string // of a marble
	tint, pit         string // of its target
}

// paints differ in lightness as well as in hue, most of all between the pairs that colour-blind eyes confuse.
var paints = map[game.Color]paint{
	"red":    {"#c62f2b", "#861b19", "#fff", "#f9d9d4", "#ebb3ac"},
	"orange": {"#f5902a", "#b05c08", ink, "#fde2c2", "#f2c28d"},
	"yellow": {"#fbdf4c", "#b3930c", ink, "#fcf3bb", "#e9d97e"},
	"green":  {"#1ba583", "#0b6a53", "#fff", "#d0efe2", "#9dd6c1"},
	"blue":   {"#1f58bd", "#123679", "#fff", "#d5e4fa", "#a9c3ec"},
	"purple": {"#c39af0", "#7d4fb5", ink, "#ecdffa", "#d3bbee"},
	"":       {"#c9c9c9", "#7a7a7a", ink, "#ebebeb", "#d0d0d0"}, // not chosen yet
}

// symbols go by corner, not by colour, so that a set has one before it has a colour. Each shape is path data
// relative to its centre.
var symbols = [...]struct{ name, shape string }{
	engine.North:     {"triangle", "m0-9 8 14h-16z"},
	engine.NorthEast: {"square", "m-6-6h12v12h-12z"},
	engine.SouthEast: {"cross", "m-2.5-8h5v5.5h5.5v5h-5.5v5.5h-5v-5.5h-5.5v-5h5.5z"},
	engine.South:     {"ring", "m-8 0a8 8 0 0 0 16 0 8 8 0 0 0-16 0m4 0a4 4 0 0 1 8 0 4 4 0 0 1-8 0"},
	engine.SouthWest: {"star", "m0-10 2.6 6.4 6.9.5-5.3 4.5 1.7 6.7-5.9-3.7-5.9 3.7 1.7-6.7-5.3-4.5 6.9-.5z"},
	engine.NorthWest: {"bar", "m-8.5-3h17v6h-17z"},
}

const marbleRadius = 16

func (c *canvas) marbles(s set, at []point) {
	p := paints[s.color]
	c.discs(at, marbleRadius, p.rim)
	c.discs(at, marbleRadius-1.5, p.body)
	c.line(`<path d="%s" fill="%s"/>`, stamp(symbols[s.corner].shape, at), p.symbol)
}
