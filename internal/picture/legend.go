package picture

import (
	"strings"
	"unicode"

	"github.com/sternhalma/sternhalma/engine"
)

const (
	legendLeft  = height + 20
	legendRight = width - 32
	headHeight  = 62
	seatHeight  = 60
	moveHeight  = 58
	lineHeight  = 20
	nameSize    = 18
)

func (c *canvas) legend(s scene) {
	var route []string
	total := headHeight + len(s.seats)*seatHeight
	if s.move != nil {
		route = wrap(s.move.Path)
		total += moveHeight + (len(route)-1)*lineHeight
	}
	y := (height - total) / 2
	c.line(`<g font-size="14" fill="%s">`, muted)
	c.line(`<text x="%d" y="%d" font-size="22" font-weight="bold" fill="%s">%s</text>`, legendLeft, y+18, ink, s.stage)
	c.line(`<text x="%d" y="%d">%s</text>`, legendLeft, y+41, s.detail)
	y += headHeight
	for _, seat := range s.seats {
		c.seat(seat, y)
		y += seatHeight
	}
	if s.move != nil {
		c.line(`<text x="%d" y="%d">Last move</text>`, legendLeft, y+32)
		for i, text := range route {
			c.line(`<text x="%d" y="%d" font-family="%s" fill="%s">%s</text>`,
				legendLeft, y+moveHeight-4+i*lineHeight, holeFont, ink, text)
		}
	}
	c.line(`</g>`)
}

func (c *canvas) seat(s seat, y int) {
	if s.marked {
		c.line(`<rect x="%d" y="%d" width="%d" height="%d" rx="14" fill="%s"/>`,
			legendLeft-10, y+2, legendRight-legendLeft+18, seatHeight-4, shade)
	}
	x := legendLeft + marbleRadius
	for _, set := range s.sets {
		at := []point{{float64(x), float64(y + seatHeight/2)}}
		if len(set.holes) == 0 {
			c.line(`<g opacity=".35">`)
			c.marbles(set, at)
			c.line(`</g>`)
		} else {
			c.marbles(set, at)
		}
		x += 2*marbleRadius - 4
	}
	// The reader's fonts are unknown, so a nested viewport clips whatever shorten misjudges.
	width := legendRight - x
	c.line(`<svg x="%d" y="%d" width="%d" height="28"><text y="21" font-size="%d" fill="%s">%s</text></svg>`,
		x, y+6, width, nameSize, ink, escape(isolate(shorten(s.name, float64(width)/nameSize))))
	c.line(`<text x="%d" y="%d">%s</text>`, x, y+46, s.status)
}

// shorten cuts a name to about a width in ems, marking the cut with an ellipsis.
func shorten(name string, ems float64) string {
	cut, used := 0, 0.0
	for i, r := range name {
		if used+advance('…') <= ems {
			cut = i
		}
		if used += advance(r); used > ems {
			return strings.TrimSpace(name[:cut]) + "…"
		}
	}
	return name
}

// advance estimates a character's width in ems, in a wide sans-serif font.
func advance(r rune) float64 {
	switch {
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case strings.ContainsRune(" .,'-fijlrtI", r):
		return 0.35
	case unicode.Is(unicode.So, r): // emoji
		return 1.25
	case strings.ContainsRune("mwMW@%…", r), unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana):
		return 1
	case unicode.IsUpper(r):
		return 0.75
	default:
		return 0.63
	}
}

// wrap breaks a path into lines that fit the legend. Of a very long one it keeps the start and the end.
func wrap(path engine.Path) []string {
	const holesPerLine, maxLines = 7, 5
	var lines []string
	for len(path) > holesPerLine {
		lines = append(lines, path[:holesPerLine].String()+"-")
		path = path[holesPerLine:]
	}
	if len(lines) >= maxLines {
		lines = append(lines[:maxLines-2], "…")
	}
	return append(lines, path.String())
}
