package record

import (
	"regexp"
	"strings"
)

var (
	initials     = regexp.MustCompile(`^\pL{1,2}[.!]*$`)
	aboutTheGame = regexp.MustCompile(`\b(?:` + colorTags + `|` + resigns + `|` + timesOut + `|` + drawn +
		`|wins?|winner|won|los[et]s?|loser|beats?|beaten|defeat\w*|victory|victorious|result)\b|\d\D+\d`)
	sentenceEnd = regexp.MustCompile(`[.!] $`)
)

// scanClosing skips a text that is no entry, if it is a line or a sentence of its own that may close the record.
func (s *scanner) scanClosing(before, text string) error {
	err := invalid(s.line, `cannot read %s; write a move as d5-e5 or 6-14, a leaving as "seat 1 resigns" or `+
		`"seat 1 times out", and anything else after a #`, quote(text))
	if len(s.entries) == 0 || s.numbers.entries == 0 || !isClosing(text) {
		return err
	}
	afterResult := !s.entries[len(s.entries)-1].isPlainMove() && sentenceEnd.MatchString(before)
	if strings.Trim(before, separators) != "" && !afterResult {
		return err
	}
	if s.unread == nil {
		s.unread, s.closedAt = err, len(s.entries)
	}
	return s.skipProse(text, true)
}

// goesOn reports whether the last entry, coming after a closing line, takes a turn.
func (s *scanner) goesOn() bool {
	e := s.entries[len(s.entries)-1]
	return len(s.entries) > s.closedAt && (e.isPlainMove() || e.isLeaving() && e.who == "")
}

// isClosing reports whether a plain text below the moves can be skipped, as a greeting or a name. It is prose that
// says nothing of the game: it has no colour, no word for a result, and no two numbers.
func isClosing(text string) bool {
	return (isProse(text) || initials.MatchString(text)) && !aboutTheGame.MatchString(dateTime.ReplaceAllString(text, ""))
}
