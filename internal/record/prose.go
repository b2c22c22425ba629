package record

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
)

var (
	// entryLike finds what could be a move, mistyped or not, or a seat's leaving.
	entryLike = regexp.MustCompile(`\b(?:[a-z]\d\d? ?){2}|\b[a-z]\d\d? ?[->]|-[a-z]\d\d?\b|\b\d{1,3} ?- ?\d{1,3}\b|` +
		`\d-[a-z]+\d|\bseat ?\d|\bresign`)
	holeLike = regexp.MustCompile(`\b[a-q]\d\d?`)
	numbered = regexp.MustCompile(`^\d{1,3} ?[.):]`)
	dateTime = regexp.MustCompile(`\b(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4}|\d\d?:\d\d)`)
	wordLike = regexp.MustCompile(`(?:^|[^\w-])\pL{3}|\pL{4}|\bvs?\b|\p{Lo}`)
	// tagLike finds the name of a tag that has lost its brackets: what comes before a sign, or before the last word.
	tagLike = regexp.MustCompile(`^([a-z][\w -]*?)(?: ?[:="“]| [\w.]+]?$)`)
)

// isProse reports whether a plain line can be skipped as a title or a signature. It has words or a date, and nothing
// that could be a mistyped move or rule.
func isProse(line string) bool {
	if len(line) > maxTextBytes {
		return false
	}
	if m := tagLike.FindStringSubmatch(line); m != nil && isRuleTag(m[1]) {
		return false
	}
	line = strings.TrimSpace(dateTime.ReplaceAllString(line, ""))
	return line == "" || wordLike.MatchString(line) && !numbered.MatchString(line) && !hasEntry(line)
}

// hasEntry reports whether a plain text names a hole, or has anything else that looks like part of an entry.
func hasEntry(text string) bool {
	return entryLike.MatchString(text) || slices.ContainsFunc(holeLike.FindAllString(text, -1), func(name string) bool {
		_, ok := engine.ParseHole(name)
		return ok
	})
}
