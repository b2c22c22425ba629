package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// The grammar of a line, once its tags and comments are out:
//
//	line   = { number | [name] move | [name] leaving | result }
//	result = score | phrase | name ("wins" | "loses") | "winner" name
//	name   = word { word | number }

// item is a move number, or else an entry.
type item struct {
	entry

	number *number
}

// phrase is what some words say of the name before them, or of the game.
type phrase struct {
	leaves      engine.Ending
	wins, loses bool
	result      result
}

const longestPhrase = 4 // words

// phrases are listed by their keys.
var phrases = func() map[string]phrase {
	all := map[string]phrase{}
	add := func(p phrase, spellings ...string) {
		for _, spelling := range spellings {
			all[key(spelling)] = p
		}
	}
	add(phrase{leaves: engine.Resigned}, "resigns", "resigned", "has resigned", "resign")
	add(phrase{leaves: engine.Resigned}, "gives up", "gave up", "concedes", "forfeits")
	add(phrase{leaves: engine.Timeout}, "times out", "timed out", "ran out of time", "loses on time", "lost on time")
	add(phrase{wins: true}, "wins", "won", "has won", "wins the game", "won the game")
	add(phrase{loses: true}, "loses", "lost", "has lost")
	add(phrase{result: result{reason: engine.Resigned}}, "by resignation", "resignation")
	add(phrase{result: result{reason: engine.Timeout}}, "on time", "by timeout")
	add(phrase{result: result{reason: game.Agreed}}, drawLine, "agreed a draw", "draw by agreement", "drawn by agreement")
	add(phrase{result: result{ranks: drawRanks}}, "draw", "drawn", "tie")
	add(phrase{result: result{reason: unfinished}}, unfinished)
	return all
}()

// fillers may stand around a name, or alone before an entry.
var fillers = []string{"result", "the", "is", "then", "and", "from", "move", "moves", "plays", "jumps"}

// moveLike matches what may be a mistyped move, and so is neither a name nor a title.
var moveLike = regexp.MustCompile(`(?i)` +
	`(?:^|[^\pL\d])(?:[a-oq]\d\d?|p\d\d)[a-z]?(?:$|[^\pL\d])|` + // a hole, but not the P1 that names a player
	`\d ?- ?\pL{0,3}\d|` + // 6-l4
	`\b[a-q]\w-[a-q]\w\b`) // ds-es

func (t token) resemblesMove() bool {
	return t.kind == moveToken || len(t.text) > maxTokenBytes || moveLike.MatchString(t.text) && !datePattern.MatchString(t.text)
}

// parseTokens returns a line's items, or the text from where the grammar does not cover it.
func parseTokens(tokens []token) (items []item, unread string) {
	for len(tokens) > 0 {
		it, length := itemAt(tokens)
		if length == 0 {
			return nil, textOf(tokens)
		}
		if it.text != "" {
			items = append(items, it)
		}
		tokens = tokens[length:]
	}
	return items, ""
}

// itemAt returns the item that some tokens start with, and how many it takes, which is 0 if there is none.
func itemAt(tokens []token) (it item, length int) {
	switch first := tokens[0]; {
	case first.kind == numberToken:
		value, _ := strconv.Atoi(first.text)
		return item{entry: entry{text: first.text}, number: &number{value: value, marked: first.marked}}, 1
	case first.isWord() && key(first.text) == "winner":
		if winner, length := nameAt(tokens[1:]); winner != "" {
			return item{entry: entry{text: winner + " wins", result: &result{winner: winner}}}, 1 + length
		}
	case isFiller(first):
		return item{}, 1
	case first.isWord() && scorePattern.MatchString(first.text):
		return item{entry: entry{text: first.text, result: scoreOf(first.text)}}, 1
	}
	who, length := nameAt(tokens)
	if rest := tokens[length:]; len(rest) > 0 && rest[0].kind == moveToken {
		move := entry{text: rest[0].text, who: who, path: pathOf(rest[0].text)}
		if who == "" {
			move.result = scoreOf(move.text)
		}
		return item{entry: move}, length + 1
	}
	p, words := phraseAt(tokens[length:])
	length += words
	e := entry{text: textOf(tokens[:length])}
	switch {
	case words == 0, (p.wins || p.loses) && who == "":
		return item{}, 0
	case p.leaves != "":
		e.who, e.leaves = who, p.leaves
	case p.wins:
		e.result = &result{winner: who}
	case p.loses:
		e.result = &result{loser: who}
	case who == "", tokens[0].kind == nameToken:
		e.result = &p.result
	default:
		return item{}, 0
	}
	return item{entry: e}, length
}

// nameAt returns the name that some tokens start with, and how many it takes.
func nameAt(tokens []token) (name string, length int) {
	const longest = 8 // words
	if len(tokens) > 0 && tokens[0].kind == nameToken {
		return tokens[0].text, 1
	}
	for length < min(len(tokens), longest) {
		t := tokens[length]
		_, words := phraseAt(tokens[length:])
		if words > 0 || t.kind == nameToken || t.text[0] == '[' || t.resemblesMove() {
			break
		}
		length++
	}
	words := tokens[:length]
	for len(words) > 0 && isFiller(words[0]) {
		words = words[1:]
	}
	for len(words) > 0 && isFiller(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return textOf(words), length
}

// phraseAt returns the longest phrase that some tokens start with, and how many it takes.
func phraseAt(tokens []token) (p phrase, length int) {
	var words strings.Builder
	for i, t := range tokens[:min(len(tokens), longestPhrase)] {
		if !t.isWord() {
			break
		}
		words.WriteString(key(t.text))
		if longer, ok := phrases[words.String()]; ok {
			p, length = longer, i+1
		}
	}
	return p, length
}

func isPhrase(tokens []token) bool {
	_, length := phraseAt(tokens)
	return length == len(tokens)
}

func isFiller(t token) bool { return t.isWord() && slices.Contains(fillers, strings.ToLower(t.text)) }

func textOf(tokens []token) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}
