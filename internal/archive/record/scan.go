package record

import (
	"regexp"
	"strings"
)

// With MaxBytes, these bound the work that any text can cause. The longest game has 6,000 moves.
const (
	maxLines         = 50_000
	maxTags          = 200
	maxProseLines    = 100
	maxPieces        = 20_000    // entries, move numbers, annotations and parts of wrapped moves
	maxComments      = 20_000    // that are kept
	maxSearchedBytes = 256 << 10 // of the comments that must be searched for moves
	maxTextBytes     = 2000      // of a tag or a line of prose
	maxMoveBytes     = 600       // ample for a path through every hole that jumps can reach
)

var (
	// chatTime starts a line of a chat: "[10:01]", "[14/03/2026, 10:01 PM]".
	chatTime = regexp.MustCompile(`(?i)^\[(?:\d+[-./]\d+[-./]\d+,? )?\d\d?:\d\d(?::\d\d)?(?:\pZ?[ap]m)?(?:, \d+[./]\d+[./]\d+)?\]`)
	// numberSign is a # that starts no comment, as in "Move #1", except in a title.
	numberSign = regexp.MustCompile(`(?i)\b(move|turn|round|ply) ?# ?(\d)`)
)

// scanner makes a draft of a text, a line at a time.
type scanner struct {
	draft

	line       int
	oneLine    bool // the text has no line ends
	open       openComment
	inLine     []placement // of the comments on this line that come after entries yet to be read
	broken     string      // the start of a move that was wrapped at one of its dashes
	tagCount   int
	proseLines int
	pieces     int
	signed     bool // a mail's signature has begun
	numbers    numbering
	begun      bool  // a move or a leaving has been read
	headings   []tag // given without brackets
	unread     error // the refusal of the first closing line, which is due if the game goes on below it
	closedAt   int   // the number of entries above that line
}

func scan(text string) (*draft, error) {
	s := &scanner{oneLine: !strings.Contains(text, "\n")}
	for line := range strings.Lines(text) {
		if s.line++; s.line > maxLines {
			return nil, invalid(s.line, "a record has at most %d lines", maxLines)
		}
		if err := s.scanLine(line); err != nil {
			return nil, err
		}
		if len(s.comments) > maxComments {
			return nil, invalid(s.line, "a record has at most %d comments", maxComments)
		}
	}
	switch {
	case s.open.closer != 0:
		return nil, s.open.errUnclosed()
	case s.broken != "":
		return nil, invalid(s.line, "the record ends in the middle of the move %s", quote(s.broken))
	}
	s.tags = append(s.tags, s.headings...)
	return &s.draft, nil
}

func (s *scanner) scanLine(line string) error {
	line = strings.TrimLeftFunc(line, func(r rune) bool { return r == '>' || isBlank(r) }) // mail quotes with >
	if strings.HasPrefix(line, "[") {
		line = line[len(chatTime.FindString(line)):]
	}
	isHeading := !s.begun && s.readHeading(line)
	if s.open.closer == ')' && roundNumber.MatchString(line) {
		return s.open.errUnclosed()
	}
	s.inLine = nil
	line, err := s.scanTags(line)
	if err != nil {
		return err
	}
	if line = tidy(line); strings.Contains(line, "#") && (!s.atTop() || hasFirstMove(lower(head(line, maxTextBytes)))) {
		line = numberSign.ReplaceAllString(line, "$1 $2")
	}
	if s.atTop() && isHeadings(lower(line)) {
		line = strings.ReplaceAll(line, ";", ",")
	}
	line = squeeze(strings.ReplaceAll(s.takeComments(line), "**", " ")) // Markdown's bold
	switch text := lower(line); {
	case text == "--":
		s.signed = len(s.entries) > 0
		return nil
	case strings.Trim(text, "-=_~:"+separators) == "", fence.MatchString(text):
		return nil
	case s.signed && !isProse(text):
		return invalid(s.line, "%s looks like moves, but comes after the -- that starts a signature; remove one of them", quote(line))
	case s.signed, (s.atTop() || isHeading) && isProse(text):
		return s.skipProse(text, s.signed)
	}
	return s.scanEntries(line)
}

// skipProse passes over a title, or else a closing line or a signature.
func (s *scanner) skipProse(text string, below bool) error {
	if s.proseLines++; s.proseLines > maxProseLines {
		return invalid(s.line, "more than %d lines are neither tags nor moves; send the record alone", maxProseLines)
	}
	s.addComment(text, below)
	return nil
}

// atTop reports whether the game is yet to begin, so that a line may be a title.
func (s *scanner) atTop() bool { return len(s.tags) == 0 && !s.begun && s.broken == "" }
