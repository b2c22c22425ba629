package record

import (
	"regexp"
	"strings"
)

// With MaxBytes, these bound the work that any text can cause. The longest game has 6,000 moves.
const (
	maxTags       = 200
	maxProseLines = 100
	maxEntries    = 10_000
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
	signed     bool // a mail's signature has begun
	numbers    numbering
}

func scan(text string) (*scanner, error) {
	s := &scanner{}
	for line := range strings.Lines(text) {
		s.line++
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
	line = strings.TrimSpace(s.dropComments(plain(line)))
	switch {
	case line == "--":
		s.signed = len(s.entries) > 0
		return nil
	case strings.Trim(line, "-=_~`,; ") == "", line == "moves:", line == "moves", line == "```text":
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
		m := tagPattern.FindStringSubmatch(line)
		switch {
		case m == nil:
			return "", invalid(s.line, `%s is not a tag; write [Name "value"] on one line, with \" for a quote inside the value`,
				quote(strings.TrimSpace(line)))
		case len(s.entries) > 0:
			return "", invalid(s.line, "the tag %s comes after the moves; put tags first, and send one game at a time", m[1])
		case len(s.tags) == maxTags:
			return "", invalid(s.line, "a record has at most %d tags", maxTags)
		}
		value := unescape.Replace(m[2]+m[3]+m[4]) + strings.TrimLeft(m[5], ":=")
		s.tags = append(s.tags, tag{line: s.line, name: m[1], value: strings.TrimSpace(value)})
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
		case mark == ';' && (separates || kept.Len() > 0 && entryLike.MatchString(rest)):
			separates = true
		default:
			return kept.String()
		}
		kept.WriteByte(mark)
		line = rest
	}
}

var (
	// entryLike finds what could be a move, mistyped or not, or a seat's leaving.
	entryLike = regexp.MustCompile(`\b[a-z]\d\d?\b.*\b[a-z]\d\d?\b|\b(?:[a-z]\d\d?){2}|\b[a-z]\d\d?-|-[a-z]\d\d?\b|` +
		`\b\d{1,3} ?- ?\d{1,3}\b|\bseat ?\d|\bresign`)
	numbered = regexp.MustCompile(`^\d{1,3} ?[.):]`)
	dateTime = regexp.MustCompile(`\b(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4}|\d\d?:\d\d)`)
	wordLike = regexp.MustCompile(`(?:^|[^\w-])\pL{3}|\pL{4}|\bvs?\b|\p{Lo}`)
	// tagLike finds a tag that has lost a bracket, or both.
	tagLike = regexp.MustCompile(`^([a-z][\w -]{0,39}?) *[:="“]`)
)

// isProse reports whether a line can be skipped as a title or a signature. It has words or a date, and nothing that
// could be a mistyped move or rule.
func isProse(line string) bool {
	if m := tagLike.FindStringSubmatch(line); m != nil && (strings.HasSuffix(line, "]") || isRuleTag(m[1])) {
		return false
	}
	undated := strings.TrimSpace(dateTime.ReplaceAllString(line, ""))
	return undated == "" || wordLike.MatchString(undated) && !numbered.MatchString(undated) && !entryLike.MatchString(undated)
}
