package record

import (
	"errors"
	"regexp"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
)

const (
	// separators may stand between entries, and mean nothing.
	separators = " ,;|/.!?\"'`•·"
	// boundary follows an entry.
	boundary = `(?:[` + separators + `+=$±]|$)`
	// moveVerbs may stand between a mover's name and the move.
	moveVerbs = `move[sd]?|play(?:s|ed)|jump(?:s|ed)|hop(?:s|ped)|step(?:s|ped)|goes|went`
)

var (
	moveEntry    = regexp.MustCompile(`^(` + anyMove + `)` + boundary)
	moverEntry   = regexp.MustCompile(`^((` + someone + `)(?:[ :,;|"]+|:? -+>? )(?:(?:` + moveVerbs + `):? )?(?:from )?)(` + anyMove + `)` + boundary)
	leavingEntry = regexp.MustCompile(`^(` + leaving + `)` + boundary)
	resignsAlone = regexp.MustCompile(`^(resigns?)` + boundary)
	resultEntry  = regexp.MustCompile(`^(1/2 *- *1/2|½ *- *½|1:0|0:1|\*|` + drawAgreed + `|` + drawn + `|` + verdict + `)` + boundary)
	brokenMove   = regexp.MustCompile(`^(?:[a-z]?\d{1,3} *- *)+$`)
	// clockTime is not followed by a joint, as a move number and an index are in "2:14 - 27".
	clockTime   = regexp.MustCompile(`^(\d\d?:\d\d(?::\d\d)?)(?:$|[,;|]| [\pL\d][^ ]{2})`)
	gameHeading = regexp.MustCompile(`^game \d+(?::|$)`)
	// filler is an annotation of chess, or a word that only leads on to the next entry.
	filler = regexp.MustCompile(`^(?:\$\d{1,3}|[+=±∓∞][-+=/]*|-/?\+|` +
		`(?:(?:final )?(?:result|score)|moves|from|then|and|game over|the end)(?: ?:| |$|\.))`)
)

var errUnreadable = errors.New("the text is no entry")

// scanEntries reads a tidy line of moves that has no comments.
func (s *scanner) scanEntries(line string) error {
	for _, bullet := range []string{"- ", "* "} {
		line = strings.TrimPrefix(line, bullet)
	}
	line, s.broken = s.broken+line, ""
	for left, whole := ink(line), line; ; {
		trimmed := strings.TrimLeft(line, separators)
		left -= ink(line[:len(line)-len(trimmed)])
		s.placeComments(left)
		if line = trimmed; line == "" {
			return nil
		}
		if s.pieces++; s.pieces > maxPieces {
			return invalid(s.line, "no game has this many moves; %s", oneGame)
		}
		length, err := s.scanPiece(head(line, maxMoveBytes))
		switch {
		case errors.Is(err, errUnreadable):
			return s.scanClosing(whole[:len(whole)-len(line)], lower(line))
		case err != nil:
			return err
		case s.unread != nil && s.goesOn():
			return s.unread
		}
		if length >= maxMoveBytes-1 {
			return invalid(s.line, "%s is too long to be a move", quote(line))
		}
		line, left = line[length:], left-ink(line[:length])
	}
}

// scanPiece reads the entry, move number or filler that a text starts with, and returns its length.
func (s *scanner) scanPiece(typed string) (int, error) {
	text := lower(typed)
	if brokenMove.MatchString(text) {
		s.broken = text
		return len(text), nil
	}
	if m := moveEntry.FindStringSubmatch(text); m != nil {
		return s.addEntry(readMove(m[1])), nil
	}
	if m := resultEntry.FindStringSubmatch(text); m != nil && !isLetter(text[0]) {
		return s.addEntry(entry{text: m[1]}), nil
	}
	if m := clockTime.FindStringSubmatch(text); m != nil {
		return len(m[1]), nil
	}
	if n, ok := readNumber(text); ok {
		return n.length, s.numbers.check(n, s.line)
	}
	if m := filler.FindString(text); m != "" {
		return len(m), nil
	}
	if m := gameHeading.FindString(text); m != "" {
		if len(s.entries) > 0 {
			return 0, invalid(s.line, "%s starts another game; %s", quote(typed[:len(m)]), oneGame)
		}
		return len(m), nil
	}
	return s.scanSentence(typed, text)
}

// scanSentence reads an entry that starts with a word. A name in it must not be a mistyped move.
func (s *scanner) scanSentence(typed, text string) (int, error) {
	if m := leavingEntry.FindStringSubmatch(text); m != nil && isName(m[2]) {
		return s.addEntry(entry{text: m[1], who: m[2], why: leavingReason(m[3])}), nil
	}
	if m := resignsAlone.FindStringSubmatch(text); m != nil {
		return s.addEntry(entry{text: m[1], why: engine.Resigned}), nil
	}
	if m := resultEntry.FindStringSubmatch(text); m != nil && namesAreNames(m) {
		return s.addEntry(entry{text: m[1]}), nil
	}
	if m := moverEntry.FindStringSubmatch(text); m != nil && isName(m[2]) {
		e := readMove(m[3])
		e.who = typed[:len(m[2])]
		return len(m[1]) + s.addEntry(e), nil
	}
	return 0, errUnreadable
}

// namesAreNames reports whether a match of resultEntry has no move in place of its winner or loser.
func namesAreNames(match []string) bool {
	for i, part := range resultEntry.SubexpNames() {
		if (part == "winner" || part == "loser") && !isName(match[i]) {
			return false
		}
	}
	return true
}

// addEntry returns the length of the entry's text.
func (s *scanner) addEntry(e entry) int {
	if e.line = s.line; s.numbers.entries == 0 {
		e.number = s.numbers.last
	}
	s.entries = append(s.entries, e)
	s.numbers.count(e)
	s.begun = s.begun || e.isPlainMove() || e.isLeaving()
	return len(e.text)
}
