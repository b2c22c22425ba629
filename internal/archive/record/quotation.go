package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sternhalma/sternhalma/engine"
)

const (
	// hole is a name that ends where it must, even if the next line's move number is stuck to it.
	hole = `[a-q](?:1[0-7]|[1-9])`
	// notPlayed starts a comment that may hold any moves.
	notPlayed = "not played:"
)

var (
	moveInComment = regexp.MustCompile(hole + `(?:(?:` + joint + `|:)?` + hole + `)+|` + indexedMove)
	holesInPair   = regexp.MustCompile(hole + `[ ,/_]+` + hole)
	numberBefore  = regexp.MustCompile(`(\d+) ?([.):]*) ?$`)
	// listWords are those that a list of moves may have, apart from the movers' names.
	listWords = regexp.MustCompile(`\b(?:then|and|from|turn|round|ply|` + moveVerbs + `)\b`)
)

// quotation is the moves that a comment holds.
type quotation struct {
	comment

	moves       []entry
	bare        bool // it has nothing that a line of moves could not have
	leads       bool // no word comes before the first move
	numbered    bool // the first move has a number
	firstNumber int  // which it is
	dotted      bool // that number has a full stop, so it can be nothing else
	joined      bool // a move seems to start a line that was joined to the one before
}

func (c comment) quotation(names *roster) quotation {
	q := quotation{comment: c}
	text, pattern := dateTime.ReplaceAllString(c.text, " "), moveInComment
	if !pattern.MatchString(text) {
		pattern = holesInPair
	}
	found := pattern.FindAllStringIndex(text, -1)
	found = slices.DeleteFunc(found, func(at []int) bool { return isScore(text[at[0]:at[1]]) })
	q.bare = len(found) > 0
	end := 0
	for i, at := range found {
		move, before := readMove(text[at[0]:at[1]]), text[end:at[0]]
		move.line, end = c.line, at[1]
		q.moves = append(q.moves, move)
		q.bare = q.bare && isOnlyAMover(before, names)
		number := numberBefore.FindStringSubmatch(before)
		if i == 0 {
			q.leads = !strings.ContainsFunc(before, unicode.IsLetter)
		}
		if i == 0 && number != nil {
			q.firstNumber, _ = strconv.Atoi(number[1])
			q.numbered, q.dotted = true, strings.HasPrefix(number[2], ".")
		}
		q.joined = q.joined || (i > 0 || !q.leads) && (number != nil || !strings.HasSuffix(before, " "))
	}
	q.bare = q.bare && (!strings.ContainsFunc(text[end:], unicode.IsLetter) || resultsIn(text[end:]) != nil)
	return q
}

// isOnlyAMover reports whether the text before a move says no more than who made it.
func isOnlyAMover(text string, names *roster) bool {
	name := strings.TrimLeftFunc(listWords.ReplaceAllString(text, ""), func(r rune) bool { return !unicode.IsLetter(r) })
	return name == "" || names.seatOf(strings.TrimRight(name, " :,->")) != engine.NoSeat
}

// isTally reports whether a quotation has only a pair of numbers in a sentence, such as "Ada leads 2-1".
func (q quotation) isTally() bool {
	return len(q.moves) == 1 && q.moves[0].indexed && !q.bare && !q.numbered
}

// tookInLines reports whether a comment seems to hold the lines below it, whose ends were dropped.
func (q quotation) tookInLines() bool { return q.endsText && q.joined }

// sequel returns the moves that a comment puts after the game so far. A variation has none: it goes back to an earlier
// move number, or has only moves and starts with another in place of the last, before any comment has continued the game.
func (r *replay) sequel(game engine.Game, q quotation, continued bool) []entry {
	switch {
	case strings.HasPrefix(q.text, notPlayed) && !q.tookInLines():
		return nil
	case q.moves == nil, r.latest == nil:
		return q.moves
	}
	next := q.number
	if game.State().Turn == r.FirstSeat {
		next++
	}
	goesBack := q.dotted && q.number > 0 && q.firstNumber < next && !q.tookInLines()
	repeats := slices.IndexFunc(q.moves, func(e entry) bool { return e.path.Move() == r.latest.move })
	switch {
	case repeats >= 0 && (goesBack || len(playable(game, q.moves[:repeats])) < 2):
		return q.moves[repeats+1:]
	case goesBack, q.bare && !continued && legalRun(game, q.moves[:1]) == 0 && r.couldReplaceLatest(q.moves[0]):
		return nil
	}
	return q.moves
}

func (r *replay) couldReplaceLatest(move entry) bool {
	game, err := engine.ResumeGame(r.Rules, r.latest.before)
	return err == nil && step(&game, move.path)
}
