package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// object is a JSON object, by the keys of its fields that are not null.
type object map[string]json.RawMessage

// objectOf returns nil for any other value.
func objectOf(raw json.RawMessage) object {
	var fields object
	if !bytes.HasPrefix(raw, []byte("{")) || json.Unmarshal(raw, &fields) != nil {
		return nil
	}
	o := object{}
	for _, name := range fields.names() {
		if string(fields[name]) != "null" {
			o[key(name)] = fields[name]
		}
	}
	return o
}

func (o object) names() []string { return slices.Sorted(maps.Keys(o)) }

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
	if raw[0] != '"' || json.Unmarshal(raw, &text) != nil {
		return strings.TrimSuffix(string(raw), ".0") // as a data frame writes a whole number
	}
	return strings.TrimSpace(text)
}

// list returns the items of an array, and false for any other value.
func list(raw json.RawMessage) (items []json.RawMessage, ok bool) {
	ok = bytes.HasPrefix(raw, []byte("[")) && json.Unmarshal(raw, &items) == nil
	return items, ok
}

// gameList returns an object's list of a game's moves or events, or nil.
func (o object) gameList() json.RawMessage {
	for _, name := range []string{"moves", "items", "events"} {
		if bytes.HasPrefix(o[name], []byte("[")) {
			return o[name]
		}
	}
	return nil
}

// holesOf joins a list of holes into a move. It returns "" for any other value.
func holesOf(raw json.RawMessage) string {
	items, _ := list(raw)
	holes := make([]string, len(items))
	for i, item := range items {
		if holes[i] = scalar(item); holes[i] == "" || holePattern.FindString(holes[i]) != holes[i] {
			return ""
		}
	}
	return strings.Join(holes, "-")
}

// ends returns the move from an object's "from" to its "to", or "".
func (o object) ends() string {
	if from, to := o.text("from"), o.text("to"); from != "" && to != "" {
		return from + "-" + to
	}
	return ""
}

// move returns the text of the move that an object describes, or "".
func (o object) move() string {
	return cmp.Or(holesOf(o["path"]), o.text("path"), o.ends(), holesOf(o["move"]), o.text("move"))
}

// mover returns the name that an object gives to the seat that acts.
func (o object) mover() string {
	if seat := o.text("seat"); seat != "" {
		return "seat " + seat
	}
	return playerName(o.text("player", "color", "colour"))
}

func playerName(text string) string {
	if isWhole(text) {
		return "player " + text
	}
	return text
}
