package record

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
)

// jsonStart tells JSON from a comment in braces, a tag and a move number in brackets.
var jsonStart = regexp.MustCompile(`^\s*(?:\{\s*"[^"]*"\s*:|\[\s*[\[{"]|\[\s*[\d.]+\s*,)`)

func startsJSON(text string) bool {
	return jsonStart.MatchString(head(strings.TrimSpace(text), maxTagBytes))
}

// withoutCommentLines empties the lines that people put around JSON. No string of JSON spans lines, so none is harmed.
func withoutCommentLines(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if line = trimBlank(line); !isCommentLine(line) {
			kept.WriteString(line)
		}
		kept.WriteByte('\n')
	}
	return kept.String()
}

func isCommentLine(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") || isFence(line)
}

// jsonReader makes a draft of a series of JSON values: a game's moves and events, or one value that lists them.
type jsonReader struct {
	draft

	unread   string // the text from the start of the value that is being read
	line     int    // where that starts
	values   int
	numbers  numbering
	complete bool // a whole list of moves, or a log's last event, has been read
}

func readJSON(text string, firstLine int) (*draft, error) {
	if strings.Count(text, ",") > maxCommas {
		return nil, refuse(firstLine, "JSON has at most %d values; %s", maxCommas, oneGame)
	}
	r := &jsonReader{unread: text, line: firstLine}
	for values := json.NewDecoder(strings.NewReader(text)); ; {
		r.skip(len(r.unread) - len(strings.TrimLeft(text[values.InputOffset():], " \t\n")))
		var raw json.RawMessage
		if err := values.Decode(&raw); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, refuse(r.line, "the JSON that starts here is broken or cut short: %v", err)
		}
		if err := r.readValue(raw); err != nil {
			return nil, err
		}
	}
	if len(r.entries) == 0 && !r.complete {
		r.line = firstLine
		return nil, r.errForeign([]byte(strings.TrimSpace(text)))
	}
	return &r.draft, nil
}

func (r *jsonReader) skip(bytes int) {
	r.line += strings.Count(r.unread[:bytes], "\n")
	r.unread = r.unread[bytes:]
}

func (r *jsonReader) errForeign(raw json.RawMessage) error {
	return refuse(r.line, `%s is JSON in another program's format; send a line of an export, or a line for each move, `+
		`such as {"from": "d5", "to": "e5"} or {"path": [6, 14]}`, quote(string(raw)))
}

// readValue reads a move, an event, a list of them, or an object that has such a list.
func (r *jsonReader) readValue(raw json.RawMessage) error {
	items, isList := list(raw)
	if len(items) == 1 && objectOf(items[0]).gameList() != nil { // a list of one game
		raw, isList = items[0], false
	}
	switch o := objectOf(raw); {
	case o["error"] != nil:
		return refuse(r.line, "this is an error that a server sent, not a game; fetch the game again")
	case o["nextcursor"] != nil, o.text("hasmore") == "true":
		return refuse(r.line, "this is one page of a longer list; send the game's record, or its line of an export")
	case o.gameList() != nil:
		return r.readGame(o)
	case isList && holesOf(raw) == "":
		return r.readList(items)
	}
	return r.readItem(raw)
}

// readGame reads an object that has a game's whole list of moves or events.
func (r *jsonReader) readGame(o object) error {
	line := r.line
	export := objectOf(o["game"])["seats"] != nil
	if !export {
		r.readSettings(o)
	}
	items, _ := list(o.gameList())
	if err := r.readList(items); err != nil {
		return err
	}
	last := r.line
	r.line = line
	defer func() { r.line = last }()
	if export {
		return r.readExport(o["game"])
	}
	return r.readEnd(o)
}

func (r *jsonReader) readList(items []json.RawMessage) error {
	if r.complete || len(r.entries) > 0 {
		return refuse(r.line, "another game starts here; %s", oneGame)
	}
	for _, raw := range items {
		r.skip(max(strings.Index(r.unread, string(raw)), 0))
		if err := r.readItem(raw); err != nil {
			return err
		}
	}
	r.complete = true
	return nil
}

// readItem reads a move or an event.
func (r *jsonReader) readItem(raw json.RawMessage) error {
	if r.values++; r.values > maxEvents {
		return refuse(r.line, "a record has at most %d moves and events; %s", maxEvents, oneGame)
	}
	var err error
	switch o := objectOf(raw); {
	case o.gameList() != nil:
		return refuse(r.line, "this is a list of games; %s", oneGame)
	case o != nil:
		err = r.readEvent(o, raw)
	case holesOf(raw) != "":
		err = r.addMove(holesOf(raw), "", "", "")
	case raw[0] == '"':
		err = r.addMove(scalar(raw), "", "", "")
	default:
		return r.errForeign(raw)
	}
	if err == nil && len(r.tags) > maxTags {
		return refuse(r.line, "a record has at most %d tags", maxTags)
	}
	return err
}

func (r *jsonReader) addTag(name, value string) {
	if value != "" {
		r.tags = append(r.tags, tag{line: r.line, name: head(name, 40), value: value})
	}
}
