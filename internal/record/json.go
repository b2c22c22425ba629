package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"
)

var (
	// notes matches the comment lines and the fence of Markdown that people put above JSON.
	notes = regexp.MustCompile("^(?:[\\s\\pZ\\p{Cf}]|(?:#|//|```).*)*")
	// jsonStart tells JSON from a comment in braces, a tag and a move number in brackets.
	jsonStart = regexp.MustCompile(`^(?:\{\s*"[^"]*"\s*:|\[\s*[\[{"]|\[\s*[\d.]+\s*,)`)
)

func afterNotes(text string) string { return text[len(notes.FindString(head(text, maxTagBytes))):] }

func startsJSON(text string) bool { return jsonStart.MatchString(head(afterNotes(text), maxTagBytes)) }

// value is any JSON as text, since programs differ in what they quote: a string's content, "" for null, and else its source.
type value string

func (v *value) UnmarshalJSON(raw []byte) error {
	var text string
	if raw[0] != '"' && raw[0] != 'n' {
		text = strings.TrimSuffix(string(raw), ".0") // as a data frame writes a whole number
	} else if err := json.Unmarshal(raw, &text); err != nil {
		return err
	}
	*v = value(strings.TrimSpace(text))
	return nil
}

func (v value) isObject() bool { return strings.HasPrefix(string(v), "{") }

func (v value) isList() bool { return strings.HasPrefix(string(v), "[") }

// object has the fields that are read of a game, an event or a move, in a server's own JSON and in engines' logs.
type object struct {
	Game, Moves, Items, Events, Rules, Seats, Position, Error, P0 value

	NextCursor value `json:"next_cursor"`
	HasMore    value `json:"has_more"`
	TurnLimit  value `json:"turn_limit"`

	Type, Event                         value
	Ply, Seat, Player, Color            value
	Move, Path, From, To                value
	Result, Reason, Winner, Draw, Plies value
}

// object returns no fields for any other value.
func (v value) object() (o object) {
	if v.isObject() {
		_ = json.Unmarshal([]byte(v), &o) // every field takes any value
	}
	return o
}

func (o object) kind() string { return key(head(string(cmp.Or(o.Type, o.Event)), maxTokenBytes)) }

// list returns an object's list of a game's moves or events, or "".
func (o object) list() value {
	for _, v := range []value{o.Moves, o.Items, o.Events} {
		if v.isList() {
			return v
		}
	}
	return ""
}

// mover returns the name that an object gives to the seat that acts.
func (o object) mover() string {
	if o.Seat != "" {
		return "seat " + string(o.Seat)
	}
	return playerName(string(cmp.Or(o.Player, o.Color)))
}

// jsonReader makes a draft of a series of JSON values: a game's moves and events, or one value that lists them.
type jsonReader struct {
	*draft

	unread   string // the text from the start of the value that is being read
	values   int
	complete bool // a whole list of moves, or a log's last event, has been read
}

func readJSON(d *draft, text string) {
	text = strings.TrimRight(text, "` \n")
	r, firstLine := &jsonReader{draft: d, unread: text}, d.line
	text = afterNotes(text)
	for values := json.NewDecoder(strings.NewReader(text)); r.count(); {
		r.skip(len(r.unread) - len(strings.TrimLeft(text[values.InputOffset():], " \t\n")))
		var v value
		if err := values.Decode(&v); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			r.fail("the JSON that starts here is broken or cut short: %v", err)
		}
		r.readValue(v)
	}
	if len(r.entries) == 0 && !r.complete {
		r.line = firstLine
		r.failForeign(value(text))
	}
}

// count counts a value, and reports whether reading goes on.
func (r *jsonReader) count() bool {
	if r.values++; r.values > maxEvents {
		r.fail("a record has at most %d moves and events; %s", maxEvents, oneGame)
	}
	return r.err == nil
}

// members yields an object's fields, or a list's items without names, one at a time until the record is refused.
func (r *jsonReader) members(v value) iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		d := json.NewDecoder(strings.NewReader(string(v)))
		for _, err := d.Token(); err == nil && d.More() && r.count(); {
			var name json.Token
			if v.isObject() {
				name, _ = d.Token() // if this fails, so does Decode
			}
			var member value
			text, _ := name.(string)
			if d.Decode(&member) != nil || !yield(text, member) {
				return
			}
		}
	}
}

func (r *jsonReader) skip(bytes int) {
	r.line += strings.Count(r.unread[:bytes], "\n")
	r.unread = r.unread[bytes:]
}

func (r *jsonReader) failForeign(v value) {
	r.fail(`%s is JSON in another program's format; send a line of an export, or a line for each move, `+
		`such as {"from": "d5", "to": "e5"} or {"path": [6, 14]}`, quote(string(v)))
}

// readValue reads a move, an event, a list of them, or an object that has such a list.
func (r *jsonReader) readValue(v value) {
	switch o := v.object(); {
	case o.Error != "":
		r.fail("this is an error that a server sent, not a game; fetch the game again")
	case o.NextCursor != "", o.HasMore == "true":
		r.fail("this is one page of a longer list; send the game's record, or its line of an export")
	case o.list() != "" && o.Game.object().Seats != "":
		r.readList(o.list())
		r.readExport(o.Game)
	case o.list() != "":
		r.readSettings(value(strings.Replace(string(v), string(o.list()), "[]", 1)), o) // without a second copy of the list
		r.readList(o.list())
		r.readEnd(o)
	case v.isList() && joinList(string(v)) == string(v):
		r.readList(v)
	default:
		r.readEvent(v, o)
	}
}

func (r *jsonReader) readList(list value) {
	if r.complete || len(r.entries) > 0 {
		r.fail("another game starts here; %s", oneGame)
	}
	defer func(line int, unread string) { r.line, r.unread = line, unread }(r.line, r.unread) // for the fields around the list
	for _, v := range r.members(list) {
		r.skip(max(strings.Index(head(r.unread, len(v)+maxGameBytes), string(v)), 0))
		r.readEvent(v, v.object())
	}
	r.complete = true
}
