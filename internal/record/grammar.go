package record

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// The grammar of a line, once its tags and comments are out:
//
//	line   = { number | [name] move | [name] leaving | result }
//	result = score | phrase | name ("wins" | "loses") | "winner" name

const (
	// separators stand between the parts of a line and mean nothing. They include annotations such as !? and +/-.
	separators = " ,.:;|/\"'`*•·!?+=±∓~>-"

	joint       = `(?: *(?:-+>?|=*>|~>?) *|x| x | to )`
	moveSyntax  = `(?:[a-z]\d{1,3}(?:(?:` + joint + `|:)?[a-z]\d{1,3})+|\d{1,3}(?:` + joint + `\d{1,3})+)`
	numberWords = `(?:move|turn|round|ply|no|nr)`
)

// atStart compiles a pattern for the longest match at the start of a text, in either case.
func atStart(pattern string) *regexp.Regexp {
	re := regexp.MustCompile(`(?i)^(?:` + pattern + `)`)
	re.Longest()
	return re
}

var (
	movePattern   = atStart(moveSyntax)
	numberPattern = atStart(`(?:` + numberWords + `[ .#]*)?\d{1,4}(?:st|nd|rd|th|[ab])?\b(?: *[.):]+)?|\[\d{1,4}\]`)
	scorePattern  = atStart(`1/2 ?- ?1/2|½ ?- ?½|0\.5 ?- ?0\.5|1:0|0:1`)
	winnerPattern = atStart(`(?:the )?winner(?: is)?[` + separators + `]+`)
	// asidePattern is a time on the clock, one of PGN's numbered annotations, or a word that only links the parts.
	asidePattern = atStart(`\d{1,2}(?::\d\d){1,2}|\$\d{1,3}|(?:the )?(?:final )?(?:result|score)(?: is)?|then|and|from|moves?|plays|jumps|is`)
	wordPattern  = atStart(`[^[` + separators + `](?:[^[` + separators + `]|['-])*`)

	// holePattern leaves out x, which joins holes.
	holePattern = regexp.MustCompile(`(?i)[a-wyz]?\d+`)
	// moveLike matches a move, or what may be a mistyped one, and so is neither a name nor a title.
	moveLike = regexp.MustCompile(`(?i)\b` + moveSyntax + `\b` +
		`|(?:^|[^\pL\d])(?:[a-oq]\d\d?|p\d\d)[a-z]?(?:$|[^\pL\d])` + // a hole, but not the P1 that names a player
		`|\d ?- ?\pL{0,3}\d{1,3}\b` + // 6-l4
		`|\b[a-q]\w-[a-q]\w\b`) // ds-es
)

// phrase compiles a pattern whose words may be joined by any spaces or dashes.
func phrase(pattern string) *regexp.Regexp { return atStart(strings.ReplaceAll(pattern, " ", "[ -]+")) }

// phrases say something of the seat that is named before them, or of the game. The first that matches counts.
var phrases = []struct {
	pattern *regexp.Regexp
	leaves  engine.Ending
	result  *result
}{
	{pattern: phrase(`resigns?|(has )?resigned|g[ia]ves? up|concedes|forfeits`), leaves: engine.Resigned},
	{pattern: phrase(`time[sd] out|ran out of time|(loses|lost) on time`), leaves: engine.Timeout},
	{pattern: phrase(`(wins|(has )?won)( the game)?`), result: &result{wins: true}},
	{pattern: phrase(`loses|(has )?lost`), result: &result{loses: true}},
	{pattern: phrase(`(by )?resignation`), result: &result{reason: engine.Resigned}},
	{pattern: phrase(`on time|by time-?out`), result: &result{reason: engine.Timeout}},
	{pattern: phrase(`draw agreed|agreed a draw|drawn? by agreement`), result: &result{reason: game.Agreed}},
	{pattern: phrase(`drawn?|tie`), result: &result{ranks: drawRanks}},
	{pattern: phrase(unfinished), result: &result{reason: unfinished}},
}

// item is an entry, a move number or what cannot be read. One without text means nothing.
type item struct {
	entry

	isNumber, unreadable bool
}

// itemsIn yields the items of a tidy text. One that cannot be read is the last.
func itemsIn(text string) iter.Seq[item] {
	return func(yield func(item) bool) {
		for text != "" {
			var it item
			if it, text = nextItem(text); !yield(it) {
				return
			}
		}
	}
}

// nextItem returns the item that a text starts with, and what follows it.
func nextItem(text string) (it item, rest string) {
	if strings.TrimRight(text, " ") == " *" { // anywhere else, a star is a bullet or Markdown's
		return item{entry: entry{text: "*", result: &result{reason: unfinished}}}, ""
	}
	text = strings.TrimLeft(text, separators)
	if score := matchAt(scorePattern, text); score != "" {
		return item{entry: entry{text: score, result: scoreOf(score)}}, text[len(score):]
	}
	if move := matchAt(movePattern, text); move != "" {
		return item{entry: entry{text: move, path: pathOf(move), result: scoreOf(move)}}, text[len(move):]
	}
	number, aside := numberPattern.FindString(head(text, maxTokenBytes)), matchAt(asidePattern, text)
	if len(number) > len(aside) {
		return item{entry: entry{text: number}, isNumber: true}, text[len(number):]
	} else if aside != "" || text == "" {
		return item{}, text[len(aside):]
	}
	if winner := winnerPattern.FindString(head(text, maxTokenBytes)); winner != "" {
		if who, rest := nameAt(text[len(winner):]); who != "" {
			return item{entry: entry{text: who + " wins", who: who, result: &result{wins: true}}}, rest
		}
	}
	who, rest := nameAt(text)
	e, length := predicateAt(rest)
	rest = rest[length:]
	if e.who = who; e.path == nil {
		e.text = text[:len(text)-len(rest)]
	}
	if length == 0 || e.result != nil && (e.result.wins || e.result.loses) != (who != "") {
		return item{entry: entry{text: strings.TrimSpace(text)}, unreadable: true}, ""
	}
	return item{entry: e}, rest
}

// nameAt returns the words that stand before a move, a phrase or the line's end, and what follows them.
func nameAt(text string) (name, rest string) {
	const longest = 8 // words
	var words []string
	for range longest {
		word := wordPattern.FindString(head(text, maxTokenBytes))
		if _, length := predicateAt(text); length > 0 || word == "" || moveLike.MatchString(word) {
			break
		}
		if aside := matchAt(asidePattern, text); aside != "" && !strings.EqualFold(aside, "and") {
			word = aside
		} else {
			words = append(words, word)
		}
		text = strings.TrimLeft(text[len(word):], separators)
	}
	return strings.Join(words, " "), text
}

// predicateAt returns the move or the phrase that a text starts with, and its length, which is 0 if there is none.
func predicateAt(text string) (e entry, length int) {
	if move := matchAt(movePattern, text); move != "" {
		return entry{text: move, path: pathOf(move)}, len(move)
	}
	for _, p := range phrases {
		if words := matchAt(p.pattern, text); words != "" {
			return entry{leaves: p.leaves, result: p.result}, len(words)
		}
	}
	return entry{}, 0
}

// matchAt returns a pattern's match, unless it stops in the middle of a word or at a dash, as in a move that is cut short.
func matchAt(pattern *regexp.Regexp, text string) string {
	match := pattern.FindString(head(text, maxTokenBytes))
	if next, _ := utf8.DecodeRuneInString(text[len(match):]); next == '-' || unicode.IsLetter(next) || unicode.IsDigit(next) {
		return ""
	}
	return match
}

var digits = regexp.MustCompile(`\d+`)

// numberOf returns a move number's value, and whether a sign or a word marks it as one.
func numberOf(text string) (n int, marked bool) {
	value := digits.FindString(text)
	n, _ = strconv.Atoi(value)
	return n, value != text
}

// pathOf returns the holes of a move. It gives NoHole for one that does not exist, which the rules then refuse.
func pathOf(move string) (path engine.Path) {
	for _, text := range holePattern.FindAllString(move, -1) {
		hole, _ := engine.ParseHole(text)
		if index, err := strconv.ParseUint(text, 10, 8); err == nil && isIndexed(move) {
			hole = engine.Hole(index)
		}
		path = append(path, hole)
	}
	return path
}

func isIndexed(move string) bool { return unicode.IsDigit(rune(move[0])) }

// holeList is a path as a program prints a list: "b5 d5 f5" or "[1, 6, 26]".
var holeList = regexp.MustCompile(`(?i)^\[?[\s"']*[a-z]?\d+(?:\.0)?(?:[\s,;"']+[a-z]?\d+(?:\.0)?)+[\s,;"']*\]?$`)

// joinList makes a move of a list of holes, and returns any other text as it is.
func joinList(text string) string {
	if len(text) > maxTagBytes || !holeList.MatchString(text) {
		return text
	}
	return strings.Join(holePattern.FindAllString(strings.ReplaceAll(text, ".0", ""), -1), "-")
}
