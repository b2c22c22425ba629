package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// object is a JSON object, by the folded names of its fields that are not null.
type object map[string]json.RawMessage

func readObject(raw json.RawMessage) object {
	var fields map[string]json.RawMessage
	if json.Unmarshal(raw, &fields) != nil {
		return nil
	}
	o := object{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if string(fields[name]) != "null" {
			o[fold(name)] = fields[name]
		}
	}
	return o
}

// text returns the first of some fields that is a string, a number or a boolean.
func (o object) text(names ...string) string {
	for _, name := range names {
		if text := scalar(o[name]); text != "" {
			return text
		}
	}
	return ""
}

func scalar(raw json.RawMessage) (text string) {
	if len(raw) == 0 || raw[0] == '[' || raw[0] == '{' {
		return ""
	}
	if json.Unmarshal(raw, &text) != nil {
		return strings.TrimSuffix(string(raw), ".0") // as a data frame writes a whole number
	}
	return strings.TrimSpace(text)
}

// list returns the items of an array, and false for any other value.
func list(raw json.RawMessage) (items []json.RawMessage, ok bool) {
	ok = bytes.HasPrefix(raw, []byte("[")) && json.Unmarshal(raw, &items) == nil
	return items, ok
}

// path returns the text of the move that an object describes, or "".
func (o object) path() string {
	inner := readObject(o["move"])
	if inner != nil {
		o = inner
	}
	if from, to := o.text("from"), o.text("to"); from != "" && to != "" {
		return cmp.Or(movePath(o["path"]), from+"-"+to)
	}
	return cmp.Or(movePath(o["path"]), movePath(o["move"]))
}

// movePath returns the text of a move that is given as a string or as a list of holes, or "".
func movePath(raw json.RawMessage) string {
	holes, isList := list(raw)
	if !isList {
		if bytes.HasPrefix(raw, []byte(`"`)) {
			return scalar(raw)
		}
		return ""
	}
	names := make([]string, len(holes))
	for i, raw := range holes {
		if names[i] = scalar(raw); names[i] == "" || holeText.FindString(lower(names[i])) != lower(names[i]) {
			return ""
		}
	}
	return strings.Join(names, "-")
}

// mover returns the name that an object gives to the seat that acts.
func (o object) mover() string {
	if seat := o.text("seat"); seat != "" {
		return "seat " + seat
	}
	return playerName(o.text("player", "color", "colour"))
}

func playerName(text string) string {
	if _, err := strconv.Atoi(text); err == nil {
		return "player " + text
	}
	return text
}
