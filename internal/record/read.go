package record

import (
	"cmp"
	"regexp"
	"strings"
)

// textReader makes a draft of a record, a line at a time.
type textReader struct {
	*draft
	scanner

	begun     bool // a move or a leaving has been read
	oneLine   bool // the record has no line end
	openedOn  int  // the line where the open comment began
	items     int
	titles    int
	titleTags []tag // a tag in brackets overrides them
}

func readText(d *draft, text string) {
	r, firstLine := &textReader{draft: d, oneLine: !strings.Contains(text, "\n")}, d.line
	for ; text != "" && r.err == nil; r.line++ {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		line = joinTagRow(line)
		if t := r.tableUnder(line); t != nil {
			r.readTable(t, text)
			break
		}
		r.readLine(joinRow(line))
	}
	for _, t := range r.titleTags {
		if r.line = t.line; r.tags[properNames[key(t.name)]].name == "" {
			r.addTag(t.name, t.value)
		}
	}
	if len(r.closers) > 0 {
		r.line = r.openedOn
		r.fail("the comment that opens here never ends; close it with %c", r.closers[0])
	} else if len(r.entries) == 0 && (len(r.tags) == 0 || r.skipped) {
		r.line = firstLine
		r.fail("there is no game here: there are no moves outside comments; write them as d5-e5 n10-m10")
	}
}

func (r *textReader) readLine(text string) {
	if isFence(text) {
		return
	}
	if len(r.closers) == 0 {
		r.openedOn = r.line
	}
	line := r.scan(text)
	for _, t := range line.tags {
		if r.begun && key(t.name) != key(tagResult) {
			r.fail("the tag %s comes after the moves; put tags first, and %s", t.name, oneGame)
		}
		r.addTag(t.name, t.value)
	}
	r.skipped = r.skipped || line.comment != "" || line.tags == nil && strings.ContainsAny(text, "{(")
	if !r.begun && line.isTitle() {
		r.readTitle(line.text)
	} else {
		r.readItems("", line)
	}
}

// readTitle keeps a title such as "White: Ada", which is a tag without its brackets.
func (r *textReader) readTitle(text string) {
	r.skipped = true
	if r.titles++; r.titles > maxTitles {
		r.fail("more than %d lines are neither tags nor moves; send the record alone", maxTitles)
	}
	parts := []string{text}
	if strings.Count(text, ":") > 1 {
		parts = strings.Split(text, ",")
	}
	for _, part := range parts {
		if name, value, ok := strings.Cut(part, ":"); ok && properNames[key(name)] != "" {
			r.titleTags = append(r.titleTags, tag{line: r.line, name: strings.Trim(name, separators), value: strings.Trim(value, ` ,;"*`)})
		}
	}
}

// readItems reads a line or a table's cell. A move or a leaving in it that has no name is the mover's.
func (r *textReader) readItems(mover string, line scanned) {
	r.checkLine(line)
	moves := 0 // on this line, without the first after a number
	for it := range itemsIn(line.text) {
		if it.result == nil {
			it.who = cmp.Or(it.who, mover)
		}
		switch r.items++; {
		case r.err != nil:
			return
		case r.items > maxItems:
			r.fail("a record has at most %d moves, numbers and words; %s", maxItems, oneGame)
		case it.unreadable && it.text[0] == '[':
			r.fail(`%s is not a tag; write [Name "value"] at the start of a line, in at most %d bytes, `+
				`with \" for a quote inside the value`, quote(it.text), maxTagBytes)
		case it.unreadable:
			r.fail(`cannot read %s; write a move as d5-e5 or 6-14, a leaving as "seat 1 resigns" or `+
				`"seat 1 times out", and anything else after a #`, quote(it.text))
		case it.isNumber:
			r.addNumber(numberOf(it.text))
			moves = -1
		case it.leaves != "" && it.who == "" && moves > 0: // in "1. d5-e5 n10-m10 resigns", it could be said of either seat
			r.fail("%s does not say which seat leaves; %s", quote(it.text), nameTheSeat)
		case it.text != "":
			r.add(it.entry)
			r.begun = r.begun || it.result == nil
			moves++
		}
	}
}

var (
	// bareMoves is a comment after a semicolon that has only moves, with their numbers and movers, or more after a second one.
	bareMoves = regexp.MustCompile(`(?i)^;(?:[ ;,]*(?:\d+[.)]* *)?(?:\pL+ ?\d?: *|(?:` + strings.Join(colors, "|") + `) )?` +
		moveSyntax + `)+(?:[ ,.]*$| *;)|^;[^;]*; *` + moveSyntax)
	// lostMove matches a move even where it is stuck to a word, as it is when line ends are dropped.
	lostMove = regexp.MustCompile(`(?i)[a-q]\d+(?:` + joint + `|[,;])?[a-q]\d|\d` + joint + `\d`)
	// joinedLines matches a move number or a move that is stuck to the end of a move.
	joinedLines = regexp.MustCompile(`(?i)-[a-q](?:[2-9]\d|\d{3,})[.)]|-[a-q]\d+[a-q]\d+-`)
)

const lostLineEnds = "the line ends seem to have been dropped, as curl -d does; send a file with --data-binary @FILE"

// checkLine refuses a line that would be misread: one whose comment may not be meant as one, or that is several run together.
func (r *textReader) checkLine(line scanned) {
	switch comment := head(line.comment, maxMovesBytes); {
	case len(r.closers) > maxDepth:
		r.fail("comments nest at most %d deep", maxDepth)
	case strings.TrimSpace(line.text) != "" && bareMoves.MatchString(comment):
		r.fail("%s could be a comment or more moves; start a comment with #, or remove the space before the ;", quote(comment))
	case r.oneLine && joinedLines.MatchString(head(line.text, maxTagBytes)):
		r.fail(lostLineEnds)
	case r.oneLine && lostMove.MatchString(comment):
		r.fail("a comment runs over moves to the end of the only line: %s, or put the comment in {braces}", lostLineEnds)
	}
}
