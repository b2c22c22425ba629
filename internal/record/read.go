package record

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// textReader makes a draft of a record, a line at a time.
type textReader struct {
	draft
	scanner

	numbers  numbering
	begun    bool // a move or a leaving has been read
	tokens   int
	titles   int
	bareTags []tag // from titles; one in brackets overrides them
}

func readText(text string, firstLine int) (*draft, error) {
	r := &textReader{scanner: scanner{line: firstLine}}
	if strings.Count(strings.TrimSuffix(text, "\n"), "\n") >= maxLines {
		return nil, refuse(firstLine+maxLines, "a record has at most %d lines", maxLines)
	}
	if err := r.readLines(text); err != nil {
		return nil, err
	}
	for _, t := range r.bareTags {
		if !r.hasTag(properNames[key(t.name)]) {
			r.tags = append(r.tags, t)
		}
	}
	passedOver := r.sawComment || r.titles > 0 || slices.ContainsFunc(r.tags, tag.isIgnored)
	switch {
	case len(r.closers) > 0:
		return nil, refuse(r.openedOn, "the comment that opens here never ends; close it with %c", r.closers[0])
	case !strings.Contains(text, "\n") && lostMove.MatchString(r.lineComment):
		return nil, refuse(firstLine, "a comment runs over moves to the end of the only line: "+
			"%s, or put the comment in {braces}", lostLineEnds)
	case len(r.entries) == 0 && (len(r.tags) == 0 || passedOver):
		return nil, refuse(firstLine, "there is no game here: there are no moves outside comments; write them as d5-e5 n10-m10")
	}
	return &r.draft, nil
}

// lostMove matches a move even where it is stuck to a word, as it is when line ends are dropped.
var lostMove = regexp.MustCompile(`(?i)[a-q]\d+(?:` + joint + `|[,;])?[a-q]\d|\d` + joint + `\d`)

func (r *textReader) readLines(text string) error {
	for text != "" {
		line, rest, _ := strings.Cut(text, "\n")
		if !r.begun && len(r.closers) == 0 {
			if t := tableUnder(line); t != nil {
				return r.readTable(t, rest)
			}
		}
		if err := r.readLine(joinHoles(line)); err != nil {
			return err
		}
		text = rest
		r.line++
	}
	return nil
}

func (r *textReader) readLine(text string) error {
	if isFence(text) {
		return nil
	}
	line := r.scan(text)
	for _, t := range line.tags {
		if err := r.addTag(t); err != nil {
			return err
		}
	}
	if !r.begun && line.isTitle() {
		return r.readTitle(line.text)
	}
	return r.readTokens(line.tokens)
}

func (r *textReader) addTag(t tag) error {
	switch name := properNames[key(t.name)]; {
	case len(r.tags) == maxTags:
		return refuse(t.line, "a record has at most %d tags", maxTags)
	case r.begun && name != tagResult:
		return refuse(t.line, "the tag %s comes after the moves; put tags first, and %s", t.name, oneGame)
	case name == tagFormat: // at once, as a later version may have another grammar
		if err := checkFormat(t); err != nil {
			return err
		}
	}
	r.tags = append(r.tags, t)
	return nil
}

// notTitle matches what is more likely a spoilt part of the record.
var notTitle = regexp.MustCompile(`(?i)` +
	`^\d+[.)] *\D|` + // a numbered line
	`^\[|` + // a tag
	`^(?:seat ?\d|layout|extended.?jumps|target.?lock|\w+.?limit) [^:]*$|` + // a leaving, or a rule without its colon
	`\b\d{1,3} \d{1,3}$`) // two indexes

// isTitle reports whether a line above the moves can be passed over: it has words or a date, and nothing like an entry.
func (line scanned) isTitle() bool {
	switch {
	case line.tokens == nil, len(line.text) > maxTagBytes:
		return false
	case !strings.ContainsFunc(line.text, unicode.IsLetter) && !slices.ContainsFunc(line.tokens, token.isWord):
		return false
	case notTitle.MatchString(line.text), slices.ContainsFunc(line.tokens, token.resemblesMove):
		return false
	}
	items, _ := parseTokens(line.tokens)
	return !slices.ContainsFunc(items, func(it item) bool { return it.number == nil })
}

// readTitle keeps a title such as "White: Ada", which is a tag without its brackets.
func (r *textReader) readTitle(text string) error {
	if r.titles++; r.titles > maxTitles {
		return refuse(r.line, "more than %d lines are neither tags nor moves; send the record alone", maxTitles)
	}
	parts := []string{text}
	if strings.Count(text, ":") > 1 {
		parts = strings.Split(text, ",")
	}
	for _, part := range parts {
		if name, value, ok := strings.Cut(part, ":"); ok && properNames[key(name)] != "" {
			name, value = strings.Trim(name, separators), strings.Trim(value, ` ,;"*`)
			r.bareTags = append(r.bareTags, tag{line: r.line, name: name, value: value})
		}
	}
	return nil
}

func (r *textReader) readTokens(tokens []token) error {
	if r.tokens += len(tokens); r.tokens > maxTokens {
		return refuse(r.line, "a record has at most %d moves, numbers and words; %s", maxTokens, oneGame)
	}
	items, unread := parseTokens(tokens)
	if strings.HasPrefix(unread, "[") {
		return refuse(r.line, `%s is not a tag; write [Name "value"] above the moves, on one line and in at most %d bytes, `+
			`with \" for a quote inside the value`, quote(unread), maxTagBytes)
	} else if unread != "" {
		return refuse(r.line, `cannot read %s; write a move as d5-e5 or 6-14, a leaving as "seat 1 resigns" or `+
			`"seat 1 times out", and anything else after a #`, quote(unread))
	}
	for i, it := range items {
		// After both moves of "1. d5-e5 n10-m10 resigns", the word could be said of either seat.
		if it.leaves != "" && it.who == "" && i > 0 && items[i-1].isMove() && (i == 1 || items[i-2].number == nil) {
			return refuse(r.line, "%s does not say which seat leaves; %s", quote(it.text), nameTheSeat)
		}
		if err := r.add(it); err != nil {
			return err
		}
	}
	return nil
}

func (r *textReader) add(it item) error {
	if it.number != nil {
		return r.numbers.check(*it.number, r.line, &r.draft)
	}
	it.line = r.line
	r.entries = append(r.entries, it.entry)
	r.begun = r.begun || it.result == nil
	r.indexed = r.indexed || it.isMove() && isIndexed(it.text)
	return nil
}
