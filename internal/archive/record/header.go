package record

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
)

// header is what a record says about how the game began.
type header struct {
	match.Setup

	tags     map[string]tag // those that must be understood, by their proper names
	optional map[string]tag // the first of each other tag, by its folded name
}

func readHeader(d *draft) (*header, error) {
	h := &header{tags: map[string]tag{}, optional: map[string]tag{}}
	for _, t := range d.tags {
		if err := h.addTag(t); err != nil {
			return nil, err
		}
	}
	for _, read := range []func() error{h.readRules, h.readStart, h.readSeats} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	if h.FirstSeat == engine.NoSeat {
		h.FirstSeat = h.firstMover(d.entries)
	}
	h.describeSeats(d)
	h.PlayedOn = readDate(h.optional[fold(tagDate)].value)
	return h, nil
}

func (h *header) addTag(t tag) error {
	name, known := properNames[fold(t.name)]
	if first, doubled := h.tags[name]; doubled {
		return invalid(t.line, "the tag %s is on line %d too; give it once, and %s", name, first.line, oneGame)
	}
	if known {
		h.tags[name] = t
	} else if meant := misspelt(t); meant != "" {
		return invalid(t.line, "the tag %s is unknown, and ignoring it could change the game; use %s, or remove it", t.name, meant)
	} else if _, doubled := h.optional[fold(t.name)]; !doubled {
		h.optional[fold(t.name)] = t
	}
	return nil
}

var formatPattern = regexp.MustCompile(`^(?:sternhalma)? *v?([1-9]\d*)$`)

// checkFormat refuses the Format tag of a version after 2. The scanner calls it at once, since a later version may have
// another syntax.
func checkFormat(t tag) error {
	if fold(t.name) != fold(tagFormat) {
		return nil
	}
	switch m := formatPattern.FindStringSubmatch(plain(t.value)); {
	case m == nil:
		return invalid(t.line, "the format %s is unknown; this server reads %s", quote(t.value), formatLine)
	case m[1] != "1" && m[1] != "2":
		return invalid(t.line, "the format %s is newer than this server, which reads up to %s; upgrade it", quote(t.value), drawFormatLine)
	}
	return nil
}

// readLayout takes the layout from its tag, or else from the number of players.
func (h *header) readLayout() (engine.Layout, error) {
	players := h.optional[fold(tagPlayers)]
	count, err := strconv.Atoi(players.value)
	counted := err == nil
	if t, ok := h.tags[tagLayout]; ok {
		layout := engine.Layout(snakeCase(t.value))
		if seats := layout.Seats(); counted && seats != 0 && seats != count {
			return "", players.refuse(fmt.Sprintf("layout %s has %d seats", layout, seats))
		}
		return layout, nil
	}
	if !counted {
		return engine.Two, nil
	}
	layout, err := engine.DefaultLayout(count)
	if bad, ok := errors.AsType[*engine.RulesError](err); ok {
		return "", players.refuse(bad.Detail)
	}
	return layout, err
}

func (h *header) readRules() error {
	layout, err := h.readLayout()
	if err != nil {
		return err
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

// firstMover returns the seat whose marble moves first, or seat 0 if there is none.
func (h *header) firstMover(entries []entry) engine.Seat {
	if i := slices.IndexFunc(entries, entry.isMove); i >= 0 {
		return max(h.owner(entries[i].path[0]), 0)
	}
	return 0
}

// owner returns the seat whose marble starts in a hole, or NoSeat.
func (h *header) owner(hole engine.Hole) engine.Seat {
	set, ok := h.Start.At(hole)
	for seat := range engine.Seat(len(h.Seats)) {
		if ok && slices.Contains(h.Rules.Layout.Sets(seat), set) {
			return seat
		}
	}
	return engine.NoSeat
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

func snakeCase(value string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(plain(value), "-", " ")), "_")
}
