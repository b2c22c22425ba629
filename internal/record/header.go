package record

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
)

// header is what a record's tags say.
type header struct {
	match.Setup

	tags map[string]tag // the known ones, by their proper names
}

func readHeader(tags []tag) (*header, error) {
	h := &header{tags: map[string]tag{}}
	for _, t := range tags {
		name, known := properNames[fold(t.name)]
		if first, doubled := h.tags[name]; doubled {
			return nil, invalid(t.line, "the tag %s is on line %d too; give it once, and send one game at a time", name, first.line)
		}
		if known {
			h.tags[name] = t
		} else if meant := misspelt(t); meant != "" {
			return nil, invalid(t.line, "the tag %s is unknown, and ignoring it could change the game; use %s, or remove it", t.name, meant)
		}
	}
	for _, read := range []func() error{h.readRules, h.readStart, h.readSeats} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return h, nil
}

var formatPattern = regexp.MustCompile(`^(?:sternhalma)? *v?([1-9]\d*)$`)

// checkFormat refuses the Format tag of any other version. The scanner calls it at once, since a later version may have
// another syntax.
func checkFormat(t tag) error {
	if fold(t.name) != fold(tagFormat) {
		return nil
	}
	switch m := formatPattern.FindStringSubmatch(plain(t.value)); {
	case m == nil:
		return invalid(t.line, "the format %s is unknown; this server reads %s", quote(t.value), formatLine)
	case m[1] != formatVersion:
		return invalid(t.line, "the format %s is newer than this server, which reads %s; upgrade it", quote(t.value), formatLine)
	}
	return nil
}

func (h *header) readRules() error {
	layout := engine.Two
	if t, ok := h.tags[tagLayout]; ok {
		layout = engine.Layout(snakeCase(t.value))
	}
	h.Rules = engine.DefaultRules(layout)
	for _, o := range optionsOf(&h.Rules) {
		if t, ok := h.tags[o.name]; ok {
			if err := o.read(t); err != nil {
				return err
			}
		}
	}
	if bad, ok := errors.AsType[*engine.RulesError](h.Rules.Validate()); ok {
		return h.tags[properNames[fold(bad.Option)]].refuse(bad.Detail)
	}
	return nil
}

func (h *header) readStart() error {
	h.Start, h.FirstSeat = h.Rules.Layout.Start(), engine.NoSeat
	if t, ok := h.tags[tagStart]; ok {
		var err error
		// A word processor turns each three dots into one character.
		text := plain(strings.ReplaceAll(t.value, "…", "..."))
		if h.Start, err = engine.ParsePosition(strings.ReplaceAll(text, " ", "")); err != nil {
			return t.refuse(err.Error())
		}
	}
	if t, ok := h.tags[tagFirstSeat]; ok {
		seat, err := strconv.Atoi(plain(t.value))
		if err != nil || seat < 0 {
			return t.refuse("must be a seat's number, counted from 0")
		}
		h.FirstSeat = engine.Seat(seat)
	}
	return nil
}

func (h *header) readSeats() error {
	h.Seats = make([]match.Seat, h.Rules.Layout.Seats())
	for i := range seatTags {
		label, colors := h.tags[seatTag(i)], h.tags[colorsTag(i)]
		for _, t := range []tag{label, colors} {
			if t.line != 0 && i >= len(h.Seats) {
				return t.refuse(fmt.Sprintf("layout %s has seats 0 to %d", h.Rules.Layout, len(h.Seats)-1))
			}
		}
		if label.value != "" {
			var err error
			if h.Seats[i].Label, err = match.CleanName(seatTag(i), label.value); err != nil {
				return h.blame(err)
			}
		}
		for color := range strings.FieldsSeq(strings.ReplaceAll(plain(colors.value), ",", " ")) {
			h.Seats[i].Colors = append(h.Seats[i].Colors, match.Color(color))
		}
	}
	return nil
}

// blame turns the refusal of a field of the setup into a refusal of the tag that it came from.
func (h *header) blame(err error) error {
	f, ok := errors.AsType[*fault.Error](err)
	if !ok || len(f.Fields) == 0 {
		return err
	}
	name := properNames[fold(f.Fields[0].Name)]
	for i := range h.Seats {
		if f.Fields[0].Name == fmt.Sprintf("seats[%d].colors", i) {
			name = colorsTag(i)
		}
	}
	return h.tags[name].refuse(cause(f))
}

func (t tag) refuse(why string) error {
	return invalid(t.line, "[%s %s]: %s", t.name, quote(t.value), why)
}

func snakeCase(value string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(plain(value), "-", " ")), "_")
}
