package record

import (
	"regexp"
	"strconv"
)

var (
	// moveLabel is a move number with a word or a suffix: "Turn 3:", "3rd move", "3a.", "[3]".
	moveLabel = regexp.MustCompile(`^(?:(?:move|turn|round|ply|no|nr)[ .]*(\d{1,4})(?: *[.):]| - |[ ,;|"]|$)|` +
		`(\d{1,4})(?:(?:st|nd|rd|th)\b(?: (?:move|turn|round)\b)?:?|[ab][.):])|\[(\d{1,4})\.?\]:?)`)
	moveNumber = regexp.MustCompile(`^(\d{1,4})(?: *([.):])(?:- )?| - |[ ,;|"]|/ )`)
)

// number is a move number.
type number struct {
	value  int
	length int  // of its text
	marked bool // by a full stop or the like; without one, it could be a hole index that lost its dash
}

// readNumber reads the move number that a plain text starts with.
func readNumber(text string) (number, bool) {
	if m := moveNumber.FindStringSubmatch(text); m != nil {
		value, _ := strconv.Atoi(m[1])
		return number{value: value, length: len(m[0]), marked: m[2] != ""}, true
	}
	if m := moveLabel.FindStringSubmatch(text); m != nil {
		value, _ := strconv.Atoi(m[1] + m[2] + m[3])
		return number{value: value, length: len(m[0]), marked: true}, true
	}
	return number{}, false
}

// numbering follows a record's move numbers.
type numbering struct {
	seen                bool
	last                int
	entries, moves      int  // since the last number
	notRounds, notPlies bool // what the numbers so far cannot be counting
}

func (ns *numbering) count(e entry) {
	ns.entries++
	if e.isMove() {
		ns.moves++
	}
}

// check accepts numbers that count rounds or plies. Any other means that lines are lost or out of order, or that
// a second game has begun.
func (ns *numbering) check(next number, line int) error {
	n, was := next.value, *ns
	*ns = numbering{seen: true, last: n}
	if was.seen {
		ns.notRounds = was.notRounds || n != was.last+1 && (n != was.last || !next.marked)
		ns.notPlies = was.notPlies || n != was.last+was.moves
	}
	follows := was.entries > 0 && (!ns.notRounds || !ns.notPlies)
	switch {
	case was.seen && follows, !was.seen && (next.marked || n == 1 && was.entries == 0):
		return nil
	case !next.marked && n != 1:
		return invalid(line, "%d is neither the next move number nor a move; join a move's holes with dashes, as in 6-14", n)
	case !next.marked:
		return invalid(line, "1 is neither the next move number nor a move; join a move's holes with dashes, and %s", oneGame)
	case was.entries == 0:
		return invalid(line, "there is no move between the move numbers %d and %d", was.last, n)
	default:
		return invalid(line, "move number %d follows %d; look for missing lines, and %s", n, was.last, oneGame)
	}
}
