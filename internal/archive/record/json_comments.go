package record

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
)

// analysis matches the folded names of the fields in which an engine lists moves that it only thought of.
var analysis = regexp.MustCompile(`^(?:pv|ponder|best|legal|candidate)`)

// passOver keeps the texts and the moves in a value as comments, in case they are the game's next moves.
func (r *jsonReader) passOver(raw json.RawMessage, depth int) {
	const deepest = 3 // each level parses its part again
	if len(raw) == 0 || isDigit(raw[0]) {
		return
	}
	text := movePath(raw)
	switch items, isList := list(raw); {
	case text != "" && isList && (isScore(text) || len(items) >= int(engine.NoHole)):
		return // a direction such as [0, 1], or a whole board
	case text != "":
	case depth > deepest:
		text = string(raw)
	case isList:
		for _, item := range items {
			r.passOver(item, depth+1)
		}
	default:
		o := readObject(raw)
		r.addComment(o.path())
		r.passOverFields(o, depth)
	}
	r.addComment(text)
}

func (r *jsonReader) passOverFields(o object, depth int, except ...string) {
	for _, name := range slices.Sorted(maps.Keys(o)) {
		if !slices.Contains(except, name) && !analysis.MatchString(name) {
			r.passOver(o[name], depth+1)
		}
	}
}

// addComment keeps a text that could hold a move other than the last, or tell how the game ended.
func (r *jsonReader) addComment(text string) {
	text = squeeze(dateTime.ReplaceAllString(plain(text), " "))
	if n := len(r.entries); n > 0 && r.entries[n-1].isMove() && r.entries[n-1].text == text {
		return
	}
	if moveInComment.MatchString(text) || holesInPair.MatchString(text) || speaksOfEnding(text) {
		r.comments = append(r.comments, comment{line: r.line, text: text, before: len(r.entries), unbounded: true})
	}
}
