package game

import (
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
)

// Color is the look of a set. No two sets of a game share one.
type Color string

// palette holds the colour that each corner gets by default. Facing corners are easy to tell apart.
var palette = [...]Color{"red", "yellow", "green", "blue", "purple", "orange"}

// checkColors refuses a choice that the seat's sets cannot wear, whatever the other seats chose.
func checkColors(field string, colors []Color, sets int) error {
	if len(colors) > sets {
		return fault.PastLimit(field, fault.TooMany, sets, "choose at most one colour for each of the seat's sets, which number %d", sets)
	}
	for i, c := range colors {
		if !slices.Contains(palette[:], c) {
			return fault.BadField(field, fault.UnknownValue, "choose colours out of %v", palette)
		}
		if slices.Contains(colors[:i], c) {
			return fault.BadField(field, fault.Duplicate, "choose different colours out of %v", palette)
		}
	}
	return nil
}

// takenColor returns the first of the colours that a seat other than the given one wears.
func (g *Game) takenColor(colors []Color, except engine.Seat) (Color, bool) {
	for _, c := range colors {
		for i, s := range g.Seats {
			if engine.Seat(i) != except && slices.Contains(s.Colors, c) {
				return c, true
			}
		}
	}
	return "", false
}

// giveColors colours the sets that have none: by their corner if that colour is free, else with the next that is.
func (g *Game) giveColors() {
	for i := range g.Seats {
		s := &g.Seats[i]
		for _, corner := range g.Rules.Layout.Sets(engine.Seat(i))[len(s.Colors):] {
			for next := int(corner); ; next++ {
				c := palette[next%len(palette)]
				if _, taken := g.takenColor([]Color{c}, engine.NoSeat); !taken {
					s.Colors = append(slices.Clip(s.Colors), c)
					break
				}
			}
		}
	}
}
