package record

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
)

// entry is one thing in the list of moves: a move, a seat's leaving, or a score.
type entry struct {
	line int
	text string

	path    engine.Path // of a move
	indexed bool        // its holes were given as indexes

	seat engine.Seat   // that leaves
	why  engine.Ending // it does
}

const (
	// separators may stand between entries, and mean nothing.
	separators = ` ,;|.!?"`
	// joint stands between the holes of a move.
	joint = `(?: *(?:-+>?|>) *|x)`
	// boundary follows an entry.
	boundary = `(?:[` + separators + `]|$)`
)

var (
	namedMove   = regexp.MustCompile(`^([a-z]\d{1,3}(?:` + joint + `?[a-z]\d{1,3})+)` + boundary)
	indexedMove = regexp.MustCompile(`^(\d{1,3}(?:` + joint + `\d{1,3})+)` + boundary)
	brokenMove  = regexp.MustCompile(`^(?:[a-z]?\d{1,3} *- *)+$`)
	leaving     = regexp.MustCompile(`^(seat *(\d) +(?:(resign(?:s|ed)?)|time[sd]? *out))` + boundary)
	otherScore  = regexp.MustCompile(`^(1/2 *- *1/2|½ *- *½|\*)` + boundary)
	moveNumber  = regexp.MustCompile(`^(\d{1,4})(?: *([.):])| )`)
	holeText    = regexp.MustCompile(`[a-wyz]?\d+`)
)

// scanEntries reads a line of moves that has been made plain, and has no comments.
func (s *scanner) scanEntries(line string) error {
	for _, bullet := range []string{"- ", "* ", "• "} {
		line = strings.TrimPrefix(line, bullet)
	}
	line, s.broken = s.broken+line, ""
	for {
		if line = strings.TrimLeft(line, separators); line == "" {
			return nil
		}
		if s.pieces++; s.pieces > maxPieces {
			return invalid(s.line, "no game has this many moves; send one game at a time")
		}
		length, err := s.scanEntry(head(line, maxMoveBytes))
		if err != nil {
			return err
		}
		if length >= maxMoveBytes-1 {
			return invalid(s.line, "%s is too long to be a move", quote(line))
		}
		line = line[length:]
	}
}

// scanEntry reads the entry or move number that the text starts with, and returns its length.
func (s *scanner) scanEntry(text string) (int, error) {
	e := entry{line: s.line}
	if brokenMove.MatchString(text) {
		s.broken = text
		return len(text), nil
	}
	if m := namedMove.FindStringSubmatch(text); m != nil {
		e.text, e.path = m[1], readPath(m[1])
	} else if m := indexedMove.FindStringSubmatch(text); m != nil {
		e.text, e.path, e.indexed = m[1], readPath(m[1]), true
	} else if m := leaving.FindStringSubmatch(text); m != nil {
		e.text, e.seat, e.why = m[1], engine.Seat(m[2][0]-'0'), engine.Timeout
		if m[3] != "" {
			e.why = engine.Resigned
		}
	} else if m := otherScore.FindStringSubmatch(text); m != nil {
		e.text = m[1]
	} else if m := moveNumber.FindStringSubmatch(text); m != nil {
		return len(m[0]), s.checkNumber(m[1], m[2] != "")
	} else {
		return 0, invalid(s.line, `cannot read %s; write a move as d5-e5 or 6-14, a leaving as "seat 1 resigns" or `+
			`"seat 1 times out", and anything else after a #`, quote(text))
	}
	s.entries = append(s.entries, e)
	s.numbers.entries++
	if e.path != nil {
		s.numbers.moves++
	}
	return len(e.text), nil
}

// readPath gives NoHole for a hole that does not exist, and leaves its refusal to the engine.
func readPath(move string) engine.Path {
	var path engine.Path
	for _, text := range holeText.FindAllString(move, -1) {
		hole, _ := engine.ParseHole(text)
		if index, err := strconv.Atoi(text); err == nil && index < int(engine.NoHole) && isDigit(move[0]) {
			hole = engine.Hole(index)
		}
		path = append(path, hole)
	}
	return path
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// numbering follows a record's move numbers.
type numbering struct {
	seen                bool
	last                int
	entries, moves      int  // since the last number
	notRounds, notPlies bool // what the numbers so far cannot be counting
}

// checkNumber accepts numbers that count rounds or plies. Any other means that lines are lost or out of order, or that
// a second game has begun. A number without a mark, such as a full stop, could also be a hole index that lost its dash.
func (s *scanner) checkNumber(digits string, marked bool) error {
	n, _ := strconv.Atoi(digits)
	was := s.numbers
	s.numbers = numbering{seen: true, last: n}
	if was.seen {
		s.numbers.notRounds = was.notRounds || n != was.last+1 && (n != was.last || !marked)
		s.numbers.notPlies = was.notPlies || n != was.last+was.moves
	}
	follows := was.entries > 0 && (!s.numbers.notRounds || !s.numbers.notPlies)
	switch {
	case was.seen && follows, !was.seen && (marked || n == 1 && was.entries == 0):
		return nil
	case !marked:
		return invalid(s.line, "%d is neither the next move number nor a move; join a move's holes with dashes, as in 6-14", n)
	case was.entries == 0:
		return invalid(s.line, "there is no move between the move numbers %d and %d", was.last, n)
	default:
		return invalid(s.line, "move number %d follows %d; look for missing lines, and send one game at a time", n, was.last)
	}
}
