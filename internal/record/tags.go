package record

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
)

const (
	formatVersion = "1"
	formatLine    = `[Format "Sternhalma ` + formatVersion + `"]`

	tagFormat    = "Format"
	tagLayout    = "Layout"
	tagStart     = "StartPosition"
	tagFirstSeat = "FirstSeat"
	tagResult    = "Result"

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

// misspelt returns the rule tag that an unknown tag may stand for, or "" if it is safe to ignore.
func misspelt(t tag) string {
	name := fold(t.name)
	_, err := strconv.Atoi(t.value)
	switch {
	case name == "players" && err == nil:
		return tagLayout
	case name == "fen":
		return tagStart
	case name == "movelimit", name == "maxturns", name == "maxmoves":
		return "TurnLimit"
	case name == "rules", name == "variant", name == "options":
		return "a tag for each option, such as ExtendedJumps"
	}
	for _, proper := range ruleTags {
		rule := fold(proper)
		const shortestPart, longName = 4, 8
		slips := 1
		if len(rule) >= longName {
			slips = 2
		}
		if withinEdits(name, rule, slips) ||
			len(name) >= shortestPart && strings.Contains(rule, name) ||
			len(rule) >= longName && strings.Contains(name, rule) {
			return proper
		}
	}
	if strings.HasSuffix(name, "position") && strings.HasPrefix(name, "start") {
		return tagStart
	}
	return ""
}

// withinEdits reports whether at most n letters added, dropped, changed or swapped turn a into b.
func withinEdits(a, b string, n int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || n == 0 {
		return len(a)+len(b) <= n
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return withinEdits(a[1:], b, n-1) || withinEdits(a, b[1:], n-1) || withinEdits(a[1:], b[1:], n-1) ||
		swapped && withinEdits(a[2:], b[2:], n-1)
}
