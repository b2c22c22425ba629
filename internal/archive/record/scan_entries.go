package record

import (
	"regexp"
	"strings"
)

const (
	// separators may stand between entries, and mean nothing.
	separators = " ,;|/.!?\"'`•·"
	// boundary follows an entry.
	boundary = `(?:[` + separators + `+=$±]|$)`
	// moveVerb may stand between a mover's name and the move.
	moveVerb = `(?:(?:move[sd]?|play(?:s|ed)|jump(?:s|ed)|hop(?:s|ped)|step(?:s|ped)|goes|went):? )?(?:from )?`
)

var (
	moveEntry    = regexp.MustCompile(`^(` + anyMove + `)` + boundary)
	moverEntry   = regexp.MustCompile(`^((` + someone + `)(?:[ :,;|"]+|:? -+>? )` + moveVerb + `)(` + anyMove + `)` + boundary)
	leavingEntry = regexp.MustCompile(`^(` + leaving + `)` + boundary)
	resultEntry  = regexp.MustCompile(`^(1/2 *- *1/2|½ *- *½|1:0|0:1|\*|` + drawn + `|` + winning + `)` + boundary)
	brokenMove   = regexp.MustCompile(`^(?:[a-z]?\d{1,3} *- *)+$`)
	// clockTime is not followed by a joint, as a move number and an index are in "2:14 - 27".
	clockTime   = regexp.MustCompile(`^(\d\d?:\d\d(?::\d\d)?)(?:$|[,;|]| [\pL\d][^ ]{2})`)
	gameHeading = regexp.MustCompile(`^game \d+(?::|$)`)
	// filler is an annotation of chess, or a word that only leads on to the next entry.
	filler = regexp.MustCompile(`^(?:\$\d{1,3}|[+=±∓∞][-+=/]*|-/?\+|` +
		`(?:(?:final )?(?:result|score)|moves|from|then|and|game over|the end)(?: ?:| |$|\.))`)
)

// scanEntries reads a tidy line of moves that has no comments.
func (s *scanner) scanEntries(line string) error {
	for _, bullet := range []string{"- ", "* "} {
		line = strings.TrimPrefix(line, bullet)
	}
	line, s.broken = s.broken+line, ""
	for left := ink(line); ; {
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
		if err != nil {
			return err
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
	if m := resultEntry.FindStringSubmatch(text); m != nil && isName(m[2]+m[3]) {
		return s.addEntry(entry{text: m[1]}), nil
	}
	if m := moverEntry.FindStringSubmatch(text); m != nil && isName(m[2]) {
		e := readMove(m[3])
		e.who = typed[:len(m[2])]
		return len(m[1]) + s.addEntry(e), nil
	}
	return 0, invalid(s.line, `cannot read %s; write a move as d5-e5 or 6-14, a leaving as "seat 1 resigns" or `+
		`"seat 1 times out", and anything else after a #`, quote(text))
}

// addEntry returns the length of the entry's text.
func (s *scanner) addEntry(e entry) int {
	if e.line = s.line; s.numbers.entries == 0 {
		e.number = s.numbers.last
	}
	s.entries = append(s.entries, e)
	s.numbers.count(e)
	return len(e.text)
}
