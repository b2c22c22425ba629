// Package picture draws a game's position as SVG, and as a PNG of that, and a whole game as an animated GIF.
//
// An SVG brings its own background, so it suits light and dark pages. It has no scripts, styles, ids or
// references: it needs nothing from a Content-Security-Policy, and several can be pasted into one page.
package picture

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/sternhalma/sternhalma/internal/game"
)

const (
	width  = 1060
	height = 760
)

// SVG draws one frame of a game: the board, the frame's move and a legend. The same arguments give the same bytes.
// The result shows only on the game's last position, so an earlier one does not give it away.
func SVG(g *game.Game, f game.Frame) []byte {
	s := newScene(g, f)
	var c canvas
	c.open()
	c.line(`<title>%s</title>`, escape(s.title()))
	c.line(`<desc>%s</desc>`, escape(s.description()))
	c.line(`<rect x="1" y="1" width="%d" height="%d" rx="24" fill="%s" stroke="%s" stroke-width="2"/>`,
		width-2, height-2, paper, edge)
	c.board(s)
	c.legend(s)
	c.line(`</svg>`)
	return c.Bytes()
}

// canvas collects the markup. Text from users must pass through escape.
type canvas struct{ bytes.Buffer }

func (c *canvas) line(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

func (c *canvas) open() {
	c.line(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`direction="ltr" font-family="system-ui,Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round">`,
		width, height)
}

// stamp returns path data that repeats a shape, given in relative commands, at each point.
func stamp(shape string, at []point) string {
	var d strings.Builder
	for _, p := range at {
		fmt.Fprintf(&d, "M%s%s", p, shape)
	}
	return d.String()
}

// discs draws each disc as the round cap of a very short line, which takes a third of the bytes of a circle element.
func (c *canvas) discs(at []point, radius float64, color string) {
	c.line(`<path d="%s" stroke="%s" stroke-width="%g"/>`, stamp("h.01", at), color, 2*radius)
}

// markup spells out direction isolates too, since code hosts and linters warn of files that hold them raw.
var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\u2068", "&#x2068;", "\u2069", "&#x2069;")

// escape makes any string safe as an element's text, replacing the characters that XML cannot hold.
func escape(text string) string {
	return markup.Replace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return unicode.ReplacementChar
		}
		return r
	}, text))
}
