package record

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// variation is how a comment in parentheses starts if it may go on over several lines.
	variation = regexp.MustCompile(`(?i)^ *(?:\d{1,4} ?\.|[a-q]?\d{1,3} ?-)`)
	// indexItem is a move in a list, whatever joins its indexes.
	indexItem = regexp.MustCompile(`^ *(?:\d{1,3} ?[-=]*>|` + indexedMove + `[!? ]*(?:[;,|#({/]|$))`)
	// roundNumber is a move number whose parenthesis must not be taken to close a variation.
	roundNumber = regexp.MustCompile(`^\d+ ?\)`)
)

// openComment is a comment in braces or parentheses whose end is yet to come.
type openComment struct {
	closer byte // 0 if there is none
	line   int
	depth  int // of parentheses
	first  int // the index of its first part among the draft's comments
}

func (c openComment) errUnclosed() error {
	return invalid(c.line, "the comment that opens here never ends; close it with %c", c.closer)
}

func (s *scanner) openComment(closer byte) {
	s.open = openComment{closer: closer, line: s.line, depth: 1, first: len(s.comments)}
}

// addComment keeps a comment that could hold a move, or tell how the game ended.
func (s *scanner) addComment(text string, unbounded bool) {
	if len(s.comments) <= maxComments && (strings.ContainsFunc(text, unicode.IsDigit) || speaksOfEnding(lower(text))) {
		s.comments = append(s.comments, comment{
			line: s.line, text: squeeze(plain(text)), before: len(s.entries), number: s.numbers.last,
			unbounded: unbounded, endsText: unbounded && s.oneLine,
		})
	}
}

// placement says where in its line a comment stood, by the ink that follows it.
type placement struct{ comment, inkAfter int }

// ink measures a text by the bytes that remain when its spaces and Markdown's stars are gone.
func ink(text string) int { return len(text) - strings.Count(text, " ") - strings.Count(text, "*") }

// placeComments notes that the entries so far come before the comments that have at least this much ink after them.
func (s *scanner) placeComments(left int) {
	for ; len(s.inLine) > 0 && s.inLine[0].inkAfter >= left; s.inLine = s.inLine[1:] {
		c := &s.comments[s.inLine[0].comment]
		c.before, c.number = len(s.entries), s.numbers.last
	}
}

// continueComment takes the part of the open comment that is on this line, and returns what follows it.
func (s *scanner) continueComment(line string) string {
	switch s.open.closer {
	case '}':
		inside, rest, closed := strings.Cut(line, "}")
		if closed {
			s.open.closer = 0
		}
		// A second { suggests that the first was never closed, and has taken in the lines between them.
		if swallowed, _, again := strings.Cut(inside, "{"); again && s.line > s.open.line {
			s.addComment(swallowed, true)
			for ; s.open.first < len(s.comments); s.open.first++ {
				s.comments[s.open.first].unbounded = true
			}
			inside = inside[len(swallowed):]
		}
		s.addComment(inside, false)
		return rest
	case ')':
		end, depth := closeParentheses(line, s.open.depth)
		if s.open.depth = depth; depth == 0 {
			s.open.closer = 0
		}
		if s.open.first == len(s.comments) {
			s.addComment(line[:end], false)
		} else if c := &s.comments[s.open.first]; len(c.text) < maxTextBytes { // a variation is judged by how it starts
			c.text += " " + squeeze(plain(line[:end]))
		}
		return line[end:]
	}
	return line
}

// closeParentheses returns how much of a text it takes to close that many parentheses, and how many stay open.
func closeParentheses(text string, depth int) (length, open int) {
	for i := range len(text) {
		switch {
		case text[i] == '(' && !strings.HasSuffix(text[:i], ":"): // :( is a face
			depth++
		case text[i] == ')':
			if depth--; depth == 0 {
				return i + 1, 0
			}
		}
	}
	return len(text), depth
}

// takeComments returns a line with a space for each comment.
func (s *scanner) takeComments(line string) string {
	var (
		kept  strings.Builder
		style lineStyle
		total int // the ink kept
	)
	for line != "" {
		i := strings.IndexAny(line, "{(#;/")
		if i < 0 {
			i = len(line)
		}
		had, piece := len(s.comments), line[:i]
		if line = line[i:]; piece == "" {
			piece, line = s.takeComment(line, kept.Len() > 0, &style)
		}
		for c := had; c < len(s.comments); c++ {
			s.inLine = append(s.inLine, placement{comment: c, inkAfter: -total})
		}
		kept.WriteString(piece)
		total += ink(piece)
	}
	for i := range s.inLine {
		s.inLine[i].inkAfter += total
	}
	return kept.String()
}

// lineStyle is what the start of a line has shown about the rest.
type lineStyle struct {
	semicolonsSeparate bool
	unbalanced         bool // so parentheses do not nest
}

// takeComment takes the comment that a text starts with, if it is one, and returns what to keep of it and what follows.
// A semicolon starts a comment in chess records, but people also put one between moves: it is taken that way if it has
// something before it and a move after it.
func (s *scanner) takeComment(text string, midLine bool, style *lineStyle) (kept, rest string) {
	mark, rest := text[0], text[1:]
	if mark == '(' && !style.unbalanced {
		_, open := closeParentheses(rest, 1)
		style.unbalanced = open > 0 && !variation.MatchString(head(rest, maxMoveBytes))
	}
	switch {
	case mark == '{':
		s.openComment('}')
		return " ", s.continueComment(rest)
	case mark == '(' && !style.unbalanced:
		s.openComment(')')
		return " ", s.continueComment(rest)
	case mark == '(':
		inside, after, closed := strings.Cut(rest, ")")
		if !closed {
			return text, ""
		}
		s.addComment(inside, false)
		return " ", after
	case mark == '/' && !strings.HasPrefix(rest, "/"):
		return "/", rest
	case mark == ';' && (style.semicolonsSeparate || midLine && movesFollow(lower(head(rest, maxTextBytes)))):
		style.semicolonsSeparate = true
		return ";", rest
	}
	s.addComment(rest, true)
	return "", ""
}

func movesFollow(text string) bool { return hasEntry(text) || indexItem.MatchString(text) }
