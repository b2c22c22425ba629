package record

import (
	"regexp"
	"strings"
)

// tagPattern has the name, and then the value in one of its groups.
var tagPattern = regexp.MustCompile(`^\[[\pZ\t]*([A-Za-z][\w-]{0,39}(?: \d\b)?)[\pZ\t:=]*(?:` +
	`"((?:[^"\\]|\\.)*)"|` + // in straight quotes
	`"((?:[^"\[\]]|\B"[^"\[\]]*"\B)*)"|` + // with pairs of bare quotes inside
	`["“”„«‘']((?:[^"\\]|\\.)*?)[“”»’'"]|` + // in a word processor's quotes
	`[\pZ\t:=]([^"“”„«\[\]]*)` + // in none
	`)[\pZ\t]*\]`)

var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\“`, `“`, `\”`, `”`)

// scanner takes the tags and the comments out of lines. A comment may span several.
type scanner struct {
	closers []byte // of the comments that are open, the innermost last
}

// scanned is a line in its three parts.
type scanned struct {
	tags    []tag
	text    string // tidy, after a space, and with a space for each comment in brackets
	comment string // that runs to the line's end, with its sign
}

func (s *scanner) scan(rest string) (line scanned) {
	// Tags come out first, so that names in them stay as they were typed.
	for rest = trimBlank(rest); len(s.closers) == 0 && len(line.tags) <= maxTags; {
		m := tagPattern.FindStringSubmatch(head(rest, maxTagBytes))
		if m == nil {
			break
		}
		line.tags = append(line.tags, tag{name: m[1], value: strings.TrimSpace(unescape.Replace(m[2]+m[3]+m[4]) + m[5])})
		rest = trimBlank(rest[len(m[0]):])
	}
	rest = tidy(rest)
	var text strings.Builder
	text.Grow(1 + len(rest))
	text.WriteByte(' ')
	for i := 0; i < len(rest) && len(s.closers) <= maxDepth; i++ {
		switch c, last := rest[i], len(s.closers)-1; {
		case c == '{': // braces nest too, so that one left open is noticed, and does not end at the next comment
			s.closers = append(s.closers, '}')
		case c == '(' && (last < 0 || s.closers[last] == ')'):
			s.closers = append(s.closers, ')')
		case last >= 0 && c == s.closers[last]:
			s.closers = s.closers[:last]
			text.WriteByte(' ')
		case last >= 0:
		case (c == ':' || c == ';') && (i == 0 || rest[i-1] == ' ') && smiley.MatchString(head(rest[i:], 4)):
			i += strings.IndexAny(rest[i:], "()")
		case startsLineComment(rest[:i], rest[i:]):
			line.comment, i = rest[i:], len(rest)
		default:
			text.WriteByte(c)
		}
	}
	line.text = text.String()
	return line
}

var (
	// smiley would otherwise start or end a comment, and so hide moves.
	smiley     = regexp.MustCompile(`^[:;]-?[()](?: |$)`)
	numberWord = regexp.MustCompile(`(?i)\b` + numberWords + `[ .]*$`)
	numberSign = regexp.MustCompile(`^# ?\d`)
)

// startsLineComment reports whether the rest of a line is a comment. A semicolon that touches what is before it only
// separates, as in "d5-e5; n10-m10", and the # of "Move #3" is part of a number.
func startsLineComment(before, rest string) bool {
	switch rest[0] {
	case ';':
		return before == "" || strings.HasSuffix(before, " ")
	case '#':
		return !numberSign.MatchString(head(rest, 3)) || !numberWord.MatchString(before[max(len(before)-10, 0):])
	}
	return strings.HasPrefix(rest, "//")
}

var (
	datePattern = regexp.MustCompile(`\d{4}(?:[-./]\d+)+|\d+[-./]\d+[-./]\d{4}`)
	// notTitle matches what is more likely a spoilt part of the record.
	notTitle = regexp.MustCompile(`(?i)^\PL*$` + // no word
		`|^\d+[.)] *\D` + // a numbered line
		`|^\[` + // a tag
		`|^(?:seat ?\d|layout|extended.?jumps|target.?lock|\w+.?limit) [^:]*$` + // a leaving, or a rule without its colon
		`|\b\d{1,3} \d{1,3}$`) // two indexes
)

// isTitle reports whether a line above the moves can be passed over: it has words or a date, and nothing like an entry.
func (line scanned) isTitle() bool {
	if len(line.text) > maxTagBytes {
		return false
	}
	text := strings.TrimSpace(datePattern.ReplaceAllString(line.text, "date"))
	if notTitle.MatchString(text) || moveLike.MatchString(text) {
		return false
	}
	hasEntry := false
	for it := range itemsIn(text) {
		hasEntry = !it.unreadable && (hasEntry || it.text != "" && !it.isNumber)
	}
	return !hasEntry
}
