package record

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
)

// otherColors are those of real marbles that the palette lacks. Such a set gets a colour as in a new game.
var otherColors = []string{"black", "white", "grey", "gray", "brown", "pink", "violet", "cyan", "gold", "silver"}

func isColor(name string) bool {
	return match.Color(name).InPalette() || slices.Contains(otherColors, name)
}

// readSeats reads the Seat and Colors tags.
func (h *header) readSeats() error {
	h.Seats = make([]match.Seat, h.Rules.Layout.Seats())
	for i := range seatTags {
		for _, t := range []tag{h.tags[seatTag(i)], h.tags[colorsTag(i)]} {
			if t.line != 0 && i >= len(h.Seats) {
				return t.refuse(fmt.Sprintf("layout %s has seats 0 to %d", h.Rules.Layout, len(h.Seats)-1))
			}
		}
	}
	for i := range h.Seats {
		var err error
		if h.Seats[i].Label, err = match.CleanLabel(seatTag(i), h.tags[seatTag(i)].value); err != nil {
			return h.blame(err)
		}
		for _, color := range h.colorWords(i) {
			if slices.Contains(otherColors, color) {
				break
			}
			h.Seats[i].Colors = append(h.Seats[i].Colors, match.Color(color))
		}
	}
	return nil
}

func (h *header) colorWords(seat int) []string {
	return strings.Fields(strings.ReplaceAll(plain(h.tags[colorsTag(seat)].value), ",", " "))
}

// placeName matches what stands for a seat without being anybody's name.
var placeName = regexp.MustCompile(`^(?:(?:seat|player|p) ?\d+|[a-z]{1,2}\.|[a-z]|north|south)$`)

// describeSeats gives the seats that lack a label or a colour those that the record has elsewhere:
// before the moves, as in "Ada: d5-e5", or in tags such as White and Player1.
func (h *header) describeSeats(d *draft) {
	if d.namesEveryMover() {
		for _, e := range d.entries[:min(len(d.entries), len(h.Seats))] {
			if name := lower(e.who); e.isMove() && isColor(name) {
				h.offerColor(h.owner(e.path[0]), match.Color(name))
			} else if e.isMove() && !placeName.MatchString(name) && !h.hasPlayerTags() {
				h.offerLabel(h.owner(e.path[0]), e.who)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(h.optional)) {
		h.offerLabel(h.seatOfTag(name), h.optional[name].value)
	}
	h.labelByOddColor()
	h.labelByColumns(d)
}

// labelByOddColor gives the name in a tag such as Green, which is neither seat's colour, to the one of two that lacks a label.
func (h *header) labelByOddColor() {
	if len(h.Seats) != 2 || (h.Seats[0].Label == "") == (h.Seats[1].Label == "") {
		return
	}
	unnamed := engine.Seat(slices.IndexFunc(h.Seats, func(s match.Seat) bool { return s.Label == "" }))
	for _, name := range slices.Sorted(maps.Keys(h.optional)) {
		if isColor(name) && h.seatOfTag(name) == engine.NoSeat {
			h.offerLabel(unnamed, h.optional[name].value)
		}
	}
}

// labelByColumns takes the names at the top of a sheet whose first row has a move for each of them.
func (h *header) labelByColumns(d *draft) {
	n := len(h.Seats)
	if len(d.columns) != n || len(d.entries) < n || d.entries[0].line != d.entries[n-1].line {
		return
	}
	for place, name := range d.columns {
		h.offerLabel(h.inTurn(place), name)
	}
}

func (h *header) hasPlayerTags() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(h.optional)), func(name string) bool { return h.seatOfTag(name) != engine.NoSeat })
}

// seatOfTag returns the seat that a tag such as White, Red or Player1 names, or NoSeat.
func (h *header) seatOfTag(name string) engine.Seat {
	if place, err := strconv.Atoi(strings.TrimPrefix(name, "player")); err == nil {
		if _, fromZero := h.optional["player0"]; !fromZero {
			place--
		}
		return h.inTurn(place)
	}
	if seat := h.seatOfColor(name); seat != engine.NoSeat {
		return seat
	}
	for i, s := range h.Seats {
		if s.Colors == nil && match.UsualColor(h.Rules.Layout.Sets(engine.Seat(i))[0]) == match.Color(name) {
			return engine.Seat(i)
		}
	}
	return engine.NoSeat
}

// seatOfColor returns the seat that the record says has a colour, or NoSeat. Unless it says otherwise, White moves first
// in a game for two, and Black second.
func (h *header) seatOfColor(color string) engine.Seat {
	for i, s := range h.Seats {
		if slices.Contains(s.Colors, match.Color(color)) || slices.Contains(h.colorWords(i), color) {
			return engine.Seat(i)
		}
	}
	if len(h.Seats) == 2 {
		return h.inTurn(slices.Index([]string{"white", "black"}, color))
	}
	return engine.NoSeat
}

// inTurn returns the seat that has a place in the order of play, counted from 0, or NoSeat.
func (h *header) inTurn(place int) engine.Seat {
	if place < 0 || place >= len(h.Seats) {
		return engine.NoSeat
	}
	return (h.FirstSeat + engine.Seat(place)) % engine.Seat(len(h.Seats))
}

func (h *header) offerLabel(seat engine.Seat, name string) {
	const unknown = "?" // as chess records have it
	if label, err := match.CleanLabel("", name); err == nil && seat >= 0 && h.Seats[seat].Label == "" && label != unknown {
		h.Seats[seat].Label = label
	}
}

func (h *header) offerColor(seat engine.Seat, color match.Color) {
	if color.InPalette() && len(h.Rules.Layout.Sets(seat)) == 1 && len(h.colorWords(int(seat))) == 0 &&
		h.Seats[seat].Colors == nil && h.seatOfColor(string(color)) == engine.NoSeat {
		h.Seats[seat].Colors = []match.Color{color}
	}
}
