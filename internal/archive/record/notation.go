package record

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
)

// These patterns are the words of a record, in plain text. Others are built from them.
const (
	// joint stands between the holes of a move.
	joint = `(?: *(?:-+>?|=*>|~>?|») *|x| x | to )`

	namedMove   = `[a-z]\d{1,3}(?:(?:` + joint + `|:)?[a-z]\d{1,3})+`
	indexedMove = `\d{1,3}(?:` + joint + `\d{1,3})+`
	anyMove     = namedMove + `|` + indexedMove

	// someone is a name of up to three words, as few as will do.
	someone = `\pL[\pL\pM\d_'.-]*(?: [\pL\d][\pL\pM\d_'.-]*){0,2}?`

	resigns  = `resign(?:s|ed)?|g[ia]ves? up|concede[sd]|forfeit(?:s|ed)`
	timesOut = `time[sd]? *out|r[au]ns? out of time|los(?:es|t) on time`
	// leaving captures who leaves, and the verb.
	leaving = `(` + someone + `) ?:? (?:has |i )?(` + resigns + `|` + timesOut + `)`
	// verdict says who won or lost, and perhaps how, and in how many moves.
	verdict = `(?:(?:the )?winner(?: is:?| was|:| ?=)? (?P<winner>` + someone + `)(?:[.!]|$)` +
		`|(?P<winner>` + someone + `) (?:beats?|defeat(?:s|ed)) (?P<loser>` + someone + `)` + manner + `(?:[.!]|$)` +
		`|(?:(?P<winner>` + someone + `) (?:wins|(?:has )?won|is the winner)|(?P<loser>` + someone + `) (?:loses|(?:has )?lost))` +
		`(?: the game)?` + manner + `)`
	manner = `(?: (?:by|on) (?P<how>resignation|forfeit|time ?out|time))?(?: (?:in|after) (?P<length>\d{1,4}) (?:moves?|turns?|rounds?))?`
	drawn  = `(?:draw|drawn|tie)`
)

var (
	holeText = regexp.MustCompile(`[a-wyz]?\d+`)
	seatName = regexp.MustCompile(`^seat *(\d)$`)
)

// readMove gives NoHole for a hole that does not exist, and leaves its refusal to the engine.
func readMove(move string) entry {
	e := entry{text: move, indexed: isDigit(move[0])}
	for _, text := range holeText.FindAllString(move, -1) {
		hole, _ := engine.ParseHole(text)
		if index, err := strconv.Atoi(text); err == nil && index < int(engine.NoHole) && e.indexed {
			hole = engine.Hole(index)
		}
		e.path = append(e.path, hole)
	}
	return e
}

// leavingReason returns the ending that some words about a resignation or a timeout stand for.
func leavingReason(words string) engine.Ending {
	if strings.Contains(words, "time") {
		return engine.Timeout
	}
	return engine.Resigned
}

// isName reports whether a plain text could name a player, without being part of a move.
func isName(text string) bool { return seatName.MatchString(text) || !hasEntry(text) }

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }
