package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sternhalma/sternhalma/engine"
)

// hole is a name that ends where it must, even if the next line's move number is stuck to it.
const hole = `[a-q](?:1[0-7]|[1-9])`

var (
	moveInComment = regexp.MustCompile(hole + `(?:(?:` + joint + `|:)?` + hole + `)+|` + indexedMove)
	holesInPair   = regexp.MustCompile(hole + `[ ,/_]+` + hole)
	numberBefore  = regexp.MustCompile(`(\d+) ?([.):]*) ?$`)
	// supposing finds the words by which a comment speaks of moves that were not played.
	supposing = regexp.MustCompile(`\b(?:better|best|stronger|safer|instead|or|also|if|not|because|threat\w*|idea|plan\w*|` +
		`intend\w*|prepar\w*|expect\w*|consider\w*|alternative\w*|possible|try|should|could|would|might|can|allows)\b`)
)

// quotation is the moves that a comment holds.
type quotation struct {
	comment

	moves       []entry
	bare        bool // it has no words
	numbered    bool // the first move has a number
	firstNumber int  // which it is
	supposed    bool // its words or its number show that the moves were not played next
}

func (c comment) quotation() quotation {
	q := quotation{comment: c}
	text, pattern := dateTime.ReplaceAllString(c.text, " "), moveInComment
	if !pattern.MatchString(text) {
		pattern = holesInPair
	}
	found := pattern.FindAllStringIndex(text, -1)
	found = slices.DeleteFunc(found, func(at []int) bool { return isScore(text[at[0]:at[1]]) })
	if len(found) == 0 {
		return q
	}
	for _, at := range found {
		move := readMove(text[at[0]:at[1]])
		move.line = c.line
		q.moves = append(q.moves, move)
	}
	q.bare = !strings.ContainsFunc(pattern.ReplaceAllString(text, ""), unicode.IsLetter)
	before, after := text[:found[0][0]], text[found[0][1]:]
	if m := numberBefore.FindStringSubmatch(before); m != nil {
		n, _ := strconv.Atoi(m[1])
		q.numbered, q.firstNumber = true, n
		q.supposed = !c.endsText && c.number > 0 && (n < c.number || n == c.number && m[2] == ".")
	}
	if c.endsText && (q.numbered || !strings.HasSuffix(before, " ")) {
		return q // the words may be all that was meant as a comment
	}
	q.supposed = q.supposed || supposing.MatchString(before) && (!c.endsText || len(found) == 1) ||
		supposing.MatchString(after) && (!c.unbounded || len(found) == 1 && !q.numbered)
	return q
}

// after returns what a quotation has beyond the game's last move, if it repeats that move.
func (q quotation) after(last engine.Move) quotation {
	if i := slices.IndexFunc(q.moves, func(e entry) bool { return e.path.Move() == last }); i >= 0 {
		q.moves, q.supposed = q.moves[i+1:], false
	}
	return q
}

// isTally reports whether a quotation has only a pair of numbers in a sentence, such as "Ada leads 2-1".
func (q quotation) isTally() bool {
	return len(q.moves) == 1 && q.moves[0].indexed && !q.bare && !q.numbered
}
