package record

import (
	"regexp"
	"strings"
)

// With MaxBytes, these bound the work that any text can cause. The longest game has 6,000 moves.
const (
	maxLines      = 50_000
	maxTags       = 200
	maxProseLines = 100
	maxPieces     = 20_000 // entries, move numbers and parts of wrapped moves
	maxTextBytes  = 2000   // of a tag or a line of prose
	maxMoveBytes  = 600    // ample for a path through every hole that jumps can reach
)

// tag is a [Name "value"] pair, as it was written.
type tag struct {
	line        int
	name, value string
}

// scanner finds the tags and entries of a record, a line at a time.
type scanner struct {
	tags    []tag
	entries []entry

	line       int
	commentAt  int    // the line of a { that is still open
	broken     string // the start of a move that was wrapped at one of its dashes
	proseLines int
	pieces     int
	signed     bool // a mail's signature has begun
	numbers    numbering
}

func scan(text string) (*scanner, error) {
	s := &scanner{}
	for line := range strings.Lines(text) {
		if s.line++; s.line > maxLines {
			return nil, invalid(s.line, "a record has at most %d lines", maxLines)
		}
		if err := s.scanLine(line); err != nil {
			return nil, err
		}
	}
	switch {
	case s.commentAt != 0:
		return nil, invalid(s.commentAt, "the comment that opens here never ends; close it with }")
	case s.broken != "":
		return nil, invalid(s.line, "the record ends in the middle of the move %s", quote(s.broken))
	}
	return s, nil
}

func (s *scanner) scanLine(line string) error {
	line = strings.TrimLeftFunc(line, func(r rune) bool { return r == '>' || isBlank(r) }) // mail quotes with >
	line, err := s.scanTags(line)
	if err != nil {
		return err
	}
	line = strings.Join(strings.Fields(s.dropComments(plain(line))), " ")
	switch {
	case line == "--":
		s.signed = len(s.entries) > 0
		return nil
	case strings.Trim(line, "-=_~`"+separators) == "", line == "moves:", line == "moves", line == "```text":
		return nil
	case s.signed && !isProse(line):
		return invalid(s.line, "%s looks like moves, but comes after the -- that starts a signature; remove one of them", quote(line))
	case s.signed, len(s.tags) == 0 && len(s.entries) == 0 && s.broken == "" && isProse(line):
		if s.proseLines++; s.proseLines > maxProseLines {
			return invalid(s.line, "more than %d lines are neither tags nor moves; send the record alone", maxProseLines)
		}
		return nil
	}
	return s.scanEntries(line)
}

// tagPattern has the name, and then the value: in straight quotes, in other quotes, or bare.
var tagPattern = regexp.MustCompile(`^\[[\pZ\t]*([A-Za-z][\w-]{0,39}(?: \d\b)?)[\pZ\t:=]*` +
	`(?:"((?:[^"\\]|\\.)*)"|[“”„«‘']((?:[^"\\]|\\.)*?)[“”»’'"]|"([^"]*?)[“”]|([\pZ\t:=][^"“”„«\[\]]*))[\pZ\t]*\]`)

var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\“`, `“`, `\”`, `”`)

// scanTags takes the tags that a line starts with, and the comments around them. It returns the rest of the line.
func (s *scanner) scanTags(line string) (string, error) {
	for {
		line = strings.TrimLeftFunc(s.skipComment(line), isBlank)
		if strings.HasPrefix(line, "{") {
			s.commentAt = s.line
			continue
		}
		if !strings.HasPrefix(line, "[") {
			return line, nil
		}
		m := tagPattern.FindStringSubmatch(head(line, maxTextBytes))
		switch {
		case m == nil:
			return "", invalid(s.line, `%s is not a tag; write [Name "value"] on one line, in at most %d bytes, `+
				`with \" for a quote inside the value`, quote(strings.TrimSpace(line)), maxTextBytes)
		case len(s.entries) > 0:
			return "", invalid(s.line, "the tag %s comes after the moves; put tags first, and send one game at a time", m[1])
		case len(s.tags) == maxTags:
			return "", invalid(s.line, "a record has at most %d tags", maxTags)
		}
		value := unescape.Replace(m[2]+m[3]+m[4]) + strings.TrimLeft(m[5], ":=")
		t := tag{line: s.line, name: m[1], value: strings.TrimSpace(value)}
		if err := checkFormat(t); err != nil {
			return "", err
		}
		s.tags = append(s.tags, t)
		line = line[len(m[0]):]
	}
}

// skipComment returns what follows the open comment, if there is one.
func (s *scanner) skipComment(line string) string {
	if s.commentAt == 0 {
		return line
	}
	_, rest, closed := strings.Cut(line, "}")
	if closed {
		s.commentAt = 0
	}
	return rest
}

// dropComments returns a line with a space for each comment. A semicolon starts a comment in chess records, but people
// also put one between moves: it is taken that way if it has something before it and a move after it.
func (s *scanner) dropComments(line string) string {
	var (
		kept      strings.Builder
		separates bool
	)
	for {
		i := strings.IndexAny(line, "{(#;/")
		if i < 0 {
			return kept.String() + line
		}
		kept.WriteString(line[:i])
		mark, rest := line[i], line[i+1:]
		switch {
		case mark == '{':
			s.commentAt = s.line
			mark, rest = ' ', s.skipComment(rest)
		case mark == '(':
			_, after, closed := strings.Cut(rest, ")")
			if !closed {
				return kept.String() + line[i:]
			}
			mark, rest = ' ', after
		case mark == '/' && !strings.HasPrefix(rest, "/"):
		case mark == ';' && (separates || kept.Len() > 0 && hasEntry(head(rest, maxTextBytes))):
			separates = true
		default:
			return kept.String()
		}
		kept.WriteByte(mark)
		line = rest
	}
}

// head returns the first n bytes of a text, or all of a shorter one.
func head(text string, n int) string { return text[:min(len(text), n)] }
