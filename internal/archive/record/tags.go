package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
)

const (
	formatLine = `[Format "Sternhalma 1"]`
	// drawFormatLine is only for a drawn game, which a reader of version 1 cannot import.
	drawFormatLine = `[Format "Sternhalma 2"]`

	tagFormat      = "Format"
	tagLayout      = "Layout"
	tagStart       = "StartPosition"
	tagFirstSeat   = "FirstSeat"
	tagResult      = "Result"
	tagGame        = "Game"
	tagDate        = "Date"
	tagTermination = "Termination"
	tagPlayers     = "Players"

	// colorTags matches the colours that may stand for a seat.
	colorTags = `white|black|red|yellow|green|blue|purple|orange`

	// seatTags is one more than any layout needs, so that seats counted from 1 are refused, not shifted.
	seatTags = 7
)

func seatTag(seat int) string   { return "Seat" + strconv.Itoa(seat) }
func colorsTag(seat int) string { return "Colors" + strconv.Itoa(seat) }

// option ties a tag to a field of the rules: a *bool, an *int or an *engine.Board.
type option struct {
	name  string
	field any
}

func optionsOf(r *engine.Rules) []option {
	return []option{
		{"Board", &r.Board},
		{"ExtendedJumps", &r.ExtendedJumps},
		{"TargetLock", &r.TargetLock},
		{"AntiSpoiling", &r.AntiSpoiling},
		{"StallLimit", &r.StallLimit},
		{"PlayOn", &r.PlayOn},
		{"TurnLimit", &r.TurnLimit},
	}
}

func (o option) value() string {
	switch field := o.field.(type) {
	case *bool:
		return strconv.FormatBool(*field)
	case *int:
		return strconv.Itoa(*field)
	case *engine.Board:
		return string(*field)
	}
	return ""
}

func (o option) read(t tag) error {
	switch value := plain(t.value); field := o.field.(type) {
	case *bool:
		*field = slices.Contains([]string{"true", "yes", "on", "1"}, value)
		if !*field && !slices.Contains([]string{"false", "no", "off", "0"}, value) {
			return t.refuse("must be true or false")
		}
	case *int:
		var err error
		if *field, err = strconv.Atoi(value); err != nil {
			return t.refuse("must be a whole number")
		}
	case *engine.Board:
		*field = engine.Board(value)
	}
	return nil
}

// ruleTags are the tags that decide what the moves mean.
var ruleTags = func() []string {
	names := []string{tagLayout, tagStart, tagFirstSeat}
	for _, o := range optionsOf(&engine.Rules{}) {
		names = append(names, o.name)
	}
	return names
}()

// properNames has each tag that is read, under its folded spellings.
var properNames = func() map[string]string {
	names := map[string]string{}
	for _, name := range append([]string{tagFormat, tagResult}, ruleTags...) {
		names[fold(name)] = name
	}
	for seat := range seatTags {
		n := strconv.Itoa(seat)
		names["seat"+n] = seatTag(seat)
		for _, spelling := range []string{"colors", "color", "colours", "colour"} {
			names[spelling+n] = colorsTag(seat)
		}
	}
	return names
}()

var wordBreaks = strings.NewReplacer("_", "", "-", "", " ", "")

// fold makes the spellings of a name equal: ExtendedJumps, extended_jumps and EXTENDED-JUMPS.
func fold(name string) string { return wordBreaks.Replace(strings.ToLower(name)) }

func isRuleTag(name string) bool { return slices.Contains(ruleTags, properNames[fold(name)]) }

// isRead reports whether a tag means anything to an import.
func isRead(name string) bool {
	return properNames[fold(name)] != "" || optionalTag.MatchString(fold(name))
}

// optionalTag matches the folded names of the tags that only describe a game. One that cannot be read is ignored.
var optionalTag = regexp.MustCompile(`^(?:game|date|termination|player\d|` + colorTags + `)$`)
