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
	numbered = regexp.MustCompile(`^\[?\d{1,3} ?[.):\]]`)
	dateTime = regexp.MustCompile(`\b(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4}|\d\d?:\d\d)`)
	wordLike = regexp.MustCompile(`(?:^|[^\w-])\pL{3}|\pL{4}|\bvs?\b|\p{Lo}`)
	fence    = regexp.MustCompile("^(?:```|~~~)[a-z]*$")
	// indexPair finds two numbers that could be the ends of a move.
	indexPair = regexp.MustCompile(`\b\d{1,3}(?:` + joint + `\d{1,3}\b|[ ,/]+\d{1,3}\W*$)`)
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
	return line == "" || wordLike.MatchString(line) && !numbered.MatchString(line) && !hasEntry(line) &&
		!slices.ContainsFunc(indexPair.FindAllString(line, -1), couldOpen)
}

// endingWords are parts of the words in which a game's end is told.
var endingWords = strings.Fields("time resign conced forfeit gave give win won lose lost beat defeat draw tie")

func speaksOfEnding(text string) bool {
	return slices.ContainsFunc(endingWords, func(word string) bool { return strings.Contains(text, word) })
}

// isHeadings reports whether a plain line is a row of words with semicolons between them, which then start no comment.
func isHeadings(line string) bool {
	return strings.Index(line, ";") > 0 && !strings.ContainsAny(line, "{(0123456789") && isProse(line)
}

// hasFirstMove reports whether a plain text has a move that could open a game.
func hasFirstMove(text string) bool {
	return slices.ContainsFunc(moveInComment.FindAllString(dateTime.ReplaceAllString(text, " "), -1), couldOpen)
}

// couldOpen reports whether a pair of holes is a step or a hop out of a triangle, as a game's first move is.
func couldOpen(pair string) bool {
	move := readMove(pair).path.Move()
	_, from := move.From.Triangle()
	_, to := move.To.Triangle()
	distance := move.From.Distance(move.To)
	return from && !to && (distance == 1 || len(engine.Path{move.From, move.To}.Over()) == 1 && distance == 2)
}

// hasEntry reports whether a plain text names a hole, or has anything else that looks like part of an entry.
func hasEntry(text string) bool {
	return entryLike.MatchString(text) || slices.ContainsFunc(holeLike.FindAllString(text, -1), func(name string) bool {
		_, ok := engine.ParseHole(name)
		return ok
	})
}

// Matters reports whether a named value that came with a record, such as another field of its form, reads as a part of
// the game: a tag, or moves.
func Matters(name, value string) bool {
	text := dateTime.ReplaceAllString(plain(value), "")
	return properNames[fold(name)] != "" || moveInComment.MatchString(text) && !strings.Contains(fold(name), "name")
}
