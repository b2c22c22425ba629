package record

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sternhalma/sternhalma/engine"
)

type tokenKind int

const (
	wordToken tokenKind = iota // anything else: part of a name or of a phrase, or a mistake
	nameToken                  // a whole name, from a table's cell
	moveToken
	numberToken
)

type token struct {
	kind   tokenKind
	text   string // of a number, only its digits
	marked bool   // a number has a sign or a word that shows it to be a move number
}

func (t token) isWord() bool { return t.kind == wordToken }

const (
	// separators stand between tokens and mean nothing. They include annotations such as !? and +/-.
	separators = " ,.:;|/\"'`*•·!?+=±∓~>-"

	joint = `(?: *(?:-+>?|=*>|~>?) *|x| x | to )`
)

// These match at the start of a text.
var (
	movePattern   = regexp.MustCompile(`(?i)^(?:[a-z]\d{1,3}(?:(?:` + joint + `|:)?[a-z]\d{1,3})+|\d{1,3}(?:` + joint + `\d{1,3})+)`)
	numberPattern = regexp.MustCompile(`(?i)^(?:` +
		`(?:(?:move|turn|round|ply|no|nr)[ .#]*)?(\d{1,4})(?:st|nd|rd|th|[ab])?\b(?: *[.):]+)?|` + // 3, 3., 3rd or Move #3:
		`\[(\d{1,4})\])`)
	scorePattern = regexp.MustCompile(`^(?:1/2 ?- ?1/2|½ ?- ?½|0\.5 ?- ?0\.5|1:0|0:1)`)
	datePattern  = regexp.MustCompile(`^(?:\d{4}(?:[-./]\d+)+|\d+[-./]\d+[-./]\d{4})`)
	// asidePattern is a time on the clock, or one of PGN's numbered annotations.
	asidePattern = regexp.MustCompile(`^(?:\d{1,2}(?::\d\d){1,2}|\$\d{1,3})`)
	// tagPattern has the name, and then the value in one of its groups.
	tagPattern = regexp.MustCompile(`^\[[\pZ\t]*([A-Za-z][\w-]{0,39}(?: \d\b)?)[\pZ\t:=]*(?:` +
		`"((?:[^"\\]|\\.)*)"|` + // in straight quotes
		`"((?:[^"\[\]]|\B"[^"\[\]]*"\B)*)"|` + // with pairs of bare quotes inside
		`["“”„«‘']((?:[^"\\]|\\.)*?)[“”»’'"]|` + // in a word processor's quotes
		`[\pZ\t:=]([^"“”„«\[\]]*)` + // in none
		`)[\pZ\t]*\]`)
)

// scanner turns lines into tags and tokens, and drops their comments, which may span lines.
type scanner struct {
	line     int
	closers  []byte // of the comments that are open, the innermost last
	openedOn int    // the line where the outermost began

	sawComment  bool
	lineComment string // the last one that ran to the end of its line
}

// scanned is what a line has outside its comments.
type scanned struct {
	tags   []tag
	tokens []token
	text   string // tidy, and without the tags
}

// scan reads one line. It stops once the line has more than maxTokens.
func (s *scanner) scan(rest string) (line scanned) {
	// Tags come first, so that names in them stay as they were typed.
	for rest = trimBlank(rest); len(s.closers) == 0 && len(line.tags) <= maxTags; {
		t, length := s.tagAt(rest)
		if length == 0 {
			break
		}
		line.tags, rest = append(line.tags, t), trimBlank(rest[length:])
	}
	var text strings.Builder
	for rest = " " + tidy(rest); rest != "" && len(line.tags)+len(line.tokens) <= maxTokens; {
		if len(s.closers) > 0 || rest[0] == '{' || rest[0] == '(' {
			rest = s.skipComment(rest)
			text.WriteByte(' ')
		} else if startsLineComment(rest, text.String(), line.tokens) {
			s.sawComment, s.lineComment, rest = true, rest, ""
		} else if t, length := s.tagAt(rest); length > 0 && (line.tokens == nil || key(t.name) == key(tagResult)) {
			line.tags, rest = append(line.tags, t), rest[length:]
		} else {
			t, length := tokenAt(rest)
			if t.text != "" {
				line.tokens = append(line.tokens, t)
			}
			text.WriteString(rest[:length])
			rest = rest[length:]
		}
	}
	line.text = strings.TrimSpace(text.String())
	return line
}

// skipComment returns what follows the comment that is open, or that the text opens. Braces nest like parentheses, so
// that one left open is noticed, and does not take the moves up to the next comment with it.
func (s *scanner) skipComment(text string) (rest string) {
	if len(s.closers) == 0 {
		s.sawComment, s.openedOn = true, s.line
	}
	for i := range len(text) {
		last := len(s.closers) - 1
		switch c := text[i]; {
		case c == '{':
			s.closers = append(s.closers, '}')
		case c == '(' && (last < 0 || s.closers[last] == ')'):
			s.closers = append(s.closers, ')')
		case c == s.closers[last]:
			if s.closers = s.closers[:last]; last == 0 {
				return text[i+1:]
			}
		}
	}
	return ""
}

// startsLineComment reports whether the rest of a line is a comment, given the text and the tokens before it.
// A semicolon starts one in PGN, but people also put one between moves, as in "d5-e5; n10-m10".
func startsLineComment(rest, before string, earlier []token) bool {
	if rest[0] != ';' {
		return rest[0] == '#' || strings.HasPrefix(rest, "//")
	}
	if strings.TrimSpace(before) == "" {
		return true
	}
	rest = head(rest[1:], maxTokenBytes)
	next, _, _ := strings.Cut(rest, ";")
	tokens := new(scanner).scan(next).tokens
	switch items, unread := parseTokens(tokens); {
	case len(items) > 0 && items[0].isMove() && items[0].who != "":
		// In "d5-e5; better was d6-e6", the words are no name, unless the line names its movers without colons.
		namesMovers := slices.ContainsFunc(earlier, token.isWord) && !strings.Contains(before, ":")
		return !namesMovers && !strings.Contains(next, ":") && !moveLike.MatchString(rest[len(next):])
	case unread == "":
		return false
	case strings.HasSuffix(before, " "):
		return slices.ContainsFunc(tokens, func(t token) bool { return t.isWord() && !t.resemblesMove() })
	}
	return !moveLike.MatchString(rest) // or else it may be a mistyped move
}

var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\“`, `“`, `\”`, `”`)

// tagAt returns the tag that a text starts with, and its length, which is 0 if there is none.
func (s *scanner) tagAt(text string) (t tag, length int) {
	if !strings.HasPrefix(text, "[") {
		return tag{}, 0
	}
	m := tagPattern.FindStringSubmatch(head(text, maxTagBytes))
	if m == nil {
		return tag{}, 0
	}
	value := unescape.Replace(m[2]+m[3]+m[4]) + m[5]
	return tag{line: s.line, name: m[1], value: strings.TrimSpace(value)}, len(m[0])
}

// tokenAt returns the token that a tidy text starts with, and its length. What means nothing gives a token without text.
func tokenAt(text string) (t token, length int) {
	if text == " *" { // anywhere else, a star is a bullet or Markdown's
		return token{text: unfinished}, len(text)
	}
	if first, size := utf8.DecodeRuneInString(text); strings.ContainsRune(separators, first) {
		return token{}, size
	}
	if word := cmp.Or(wholeMatch(scorePattern, text), wholeMatch(datePattern, text)); word != "" {
		return token{text: word}, len(word)
	}
	if move := wholeMatch(movePattern, text); move != "" {
		return token{kind: moveToken, text: move}, len(move)
	}
	if aside := wholeMatch(asidePattern, text); aside != "" {
		return token{}, len(aside)
	}
	if m := numberPattern.FindStringSubmatch(head(text, maxTokenBytes)); m != nil {
		return token{kind: numberToken, text: m[1] + m[2], marked: m[0] != m[1]}, len(m[0])
	}
	length = strings.IndexFunc(text, endsWord)
	if length < 0 || text[0] == '[' { // what is left of a broken tag
		length = len(text)
	}
	return token{text: text[:length]}, length
}

func endsWord(r rune) bool {
	return r != '-' && r != '\'' && strings.ContainsRune(separators+"{(#[", r)
}

// wholeMatch returns a pattern's match, unless it stops in the middle of a word or at a dash, as in a move that is cut short.
func wholeMatch(pattern *regexp.Regexp, text string) string {
	match := pattern.FindString(head(text, maxTokenBytes))
	if next, _ := utf8.DecodeRuneInString(text[len(match):]); next == '-' || unicode.IsLetter(next) || unicode.IsDigit(next) {
		return ""
	}
	return match
}

// holePattern leaves out x, which joins holes.
var holePattern = regexp.MustCompile(`(?i)[a-wyz]?\d+`)

// pathOf returns the holes of a move token. It gives NoHole for one that does not exist, which the rules then refuse.
func pathOf(move string) (path engine.Path) {
	for _, text := range holePattern.FindAllString(move, -1) {
		hole, _ := engine.ParseHole(text)
		if index, err := strconv.ParseUint(text, 10, 8); err == nil && isIndexed(move) {
			hole = engine.Hole(index)
		}
		path = append(path, hole)
	}
	return path
}

func isIndexed(move string) bool { return unicode.IsDigit(rune(move[0])) }
