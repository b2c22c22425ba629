package record

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	jsonStart = regexp.MustCompile(`^\s*(?:\{\s*"[^"]*"\s*:|\[\s*[\[{"\d])`)
	tagName   = regexp.MustCompile(`^\w{1,40}$`)
)

// isJSON reports whether a text is meant as JSON. An object with text after it is a comment in braces.
func isJSON(text string) bool {
	if !jsonStart.MatchString(head(text, maxTextBytes)) {
		return false
	}
	values := json.NewDecoder(strings.NewReader(text))
	var first json.RawMessage
	if err := values.Decode(&first); err != nil {
		return errors.Is(err, io.ErrUnexpectedEOF) || jsonMove.MatchString(text)
	}
	rest := strings.TrimSpace(text[values.InputOffset():])
	return rest == "" || jsonStart.MatchString(head(rest, maxTextBytes)) || jsonMove.Match(first)
}

// jsonReader makes a draft of a game's log: a series of JSON values, most of which are moves.
type jsonReader struct {
	draft

	line     int
	pieces   int
	numbers  numbering
	complete bool // a whole list of moves, or the log's last line, has been read
}

func readJSON(text string) (*draft, error) {
	r := &jsonReader{line: 1}
	values, counted := json.NewDecoder(strings.NewReader(text)), 0
	for {
		var raw json.RawMessage
		start := len(text) - len(strings.TrimLeft(text[values.InputOffset():], " \t\n"))
		r.line, counted = r.line+strings.Count(text[counted:start], "\n"), start
		err := values.Decode(&raw)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, invalid(r.line, "the JSON that starts here is broken or cut short: %v", err)
		}
		if err := r.readValue(raw, true); err != nil {
			return nil, err
		}
	}
	if len(r.tags) > maxTags {
		return nil, invalid(r.line, "a record has at most %d settings", maxTags)
	}
	if len(r.entries) == 0 && !r.complete {
		return nil, r.errForeign(json.RawMessage(text))
	}
	return &r.draft, nil
}

func (r *jsonReader) errForeign(raw json.RawMessage) error {
	return invalid(r.line, `%s is JSON in another program's format; send a line of an export, or a line for each move, `+
		`such as {"from": "d5", "to": "e5"} or {"path": [6, 14]}`, quote(string(raw)))
}

// readValue reads a move or an event. Outside any list, it also reads a list of them, or an object that has one.
func (r *jsonReader) readValue(raw json.RawMessage, outermost bool) error {
	if r.pieces++; r.pieces > maxPieces {
		return invalid(r.line, "no game has this many moves; %s", oneGame)
	}
	o := readObject(raw)
	items, isList := list(raw)
	if o != nil {
		if items, isList = list(o["moves"]); !isList {
			items, isList = list(o["items"])
		}
	}
	switch {
	case o["error"] != nil:
		return invalid(r.line, "this is an error that a server sent, not a game; fetch the game again")
	case o == nil && movePath(raw) != "":
		return r.addMove(nil, movePath(raw))
	case isList && outermost:
		return r.readGame(o, items)
	case isList && o != nil:
		return invalid(r.line, "this is a list of games; %s", oneGame)
	case o == nil:
		return r.errForeign(raw)
	}
	return r.readEvent(o, raw)
}

// readGame reads a whole list of moves, with the object around it if there is one.
func (r *jsonReader) readGame(o object, moves []json.RawMessage) error {
	switch {
	case r.complete || len(r.entries) > 0:
		return invalid(r.line, "another game starts here; %s", oneGame)
	case o["nextcursor"] != nil:
		return invalid(r.line, "this is one page of a longer list; send the game's record or its line of an export")
	}
	for _, raw := range moves {
		if err := r.readValue(raw, false); err != nil {
			return err
		}
	}
	r.complete = true
	if readObject(o["game"])["seats"] != nil {
		return r.readExport(o["game"])
	}
	r.readSettings(o)
	r.readEnd(o)
	return nil
}

// The types of event, by a part of their folded names.
var (
	startEvent   = regexp.MustCompile(`start|begin|header|meta|config|setup|init|created|newgame`)
	endEvent     = regexp.MustCompile(`end$|ended|finish|result|over$|summary`)
	leavingEvent = regexp.MustCompile(`resign|timeout`)
	idleEvent    = regexp.MustCompile(`info|eval|search|stats|debug|chat|comment|joined`)
	moveEvent    = regexp.MustCompile(`^(?:|move|moved|ply|turn|step|jump|hop)$`)
)

func (r *jsonReader) readEvent(o object, raw json.RawMessage) error {
	kind, path := fold(o.text("type", "event")), o.path()
	switch begun := len(r.entries) > 0; {
	case path != "" && moveEvent.MatchString(kind):
		return r.addMove(o, path)
	case o["lastmove"] != nil || o["seats"] != nil && o["position"] != nil:
		return invalid(r.line, "this is a game without its moves; send its record, or its line of an export")
	case leavingEvent.MatchString(kind):
		r.entries = append(r.entries, entry{line: r.line, text: kind, who: o.mover(), why: leavingReason(kind)})
		return nil
	case startEvent.MatchString(kind) && begun:
		return invalid(r.line, "another game starts here; %s", oneGame)
	case startEvent.MatchString(kind), kind == "" && r.pieces == 1 && o["move"] == nil:
		r.readSettings(o)
	case endEvent.MatchString(kind), kind == "" && (o["winner"] != nil || o["result"] != nil):
		r.readEnd(o)
		r.complete = begun
	case idleEvent.MatchString(kind):
		return nil
	default:
		return r.errForeign(raw)
	}
	r.comments = append(r.comments, comment{line: r.line, text: plain(string(raw)), before: len(r.entries), unbounded: true})
	return nil
}

func (r *jsonReader) addMove(o object, path string) error {
	text := plain(head(path, maxMoveBytes))
	if m := moveEntry.FindStringSubmatch(text); m == nil || m[1] != text || len(path) >= maxMoveBytes {
		return invalid(r.line, "cannot read the move %s; name holes as d5, or by their indexes from 0 to 120", quote(path))
	}
	if r.complete {
		return invalid(r.line, "a move comes after the game's end; %s", oneGame)
	}
	e := readMove(text)
	e.line, e.who, e.certain = r.line, o.mover(), true
	if from, to := o.text("from"), o.text("to"); from != "" && to != "" && readMove(plain(from+"-"+to)).path.Move() != e.path.Move() {
		return invalid(r.line, "the path %s does not lead from %s to %s", quote(path), quote(from), quote(to))
	}
	if ply, err := strconv.Atoi(o.text("ply")); err == nil {
		if err := r.numbers.check(number{value: ply, marked: true}, r.line); err != nil {
			return err
		}
	}
	r.numbers.count(e)
	r.entries = append(r.entries, e)
	return nil
}

// readSettings takes the fields that are named as tags are, and those of an object of rules.
func (r *jsonReader) readSettings(o object) {
	r.readRules(readObject(o["rules"]))
	for _, name := range slices.Sorted(maps.Keys(o)) {
		switch value := scalar(o[name]); {
		case name == "initialcells" && !strings.ContainsAny(value, "2345"): // marbles are numbered by player
			r.addTag(tagStart, strings.ReplaceAll(value, "1", "3"))
		case name == fold(tagResult), name == fold(tagFormat):
		case isRead(name), name == fold(tagPlayers), name == "variant", name == "rules":
			r.addTag(name, value)
		}
	}
}

func (r *jsonReader) readRules(rules object) {
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		if tagName.MatchString(name) {
			r.addTag(name, scalar(rules[name]))
		}
	}
}

// readEnd takes the result from a log's last object. A winner counts only with the loser's resignation or timeout:
// programs also name one when they stop a game at a limit of their own.
func (r *jsonReader) readEnd(o object) {
	winner, reason := playerName(o.text("winner")), fold(o.text("reason"))
	if result := o.text("result"); isScore(result) {
		r.addTag(tagResult, result)
	} else if winner != "" && leavingEvent.MatchString(reason) {
		r.addTag(tagResult, winner+" wins")
		r.addTag("Termination", reason)
	}
}

func (r *jsonReader) addTag(name, value string) {
	if value != "" {
		r.tags = append(r.tags, tag{line: r.line, name: name, value: value})
	}
}
