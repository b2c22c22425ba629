package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sternhalma/sternhalma/internal/match"
)

const unfinished = "unfinished"

// scores are the results of chess, each with the ranks that it gives two seats.
var scores = map[string][]int{"1-0": {1, 2}, "0-1": {2, 1}, "1/2-1/2": {1, 1}, "½-½": {1, 1}, "*": nil}

func isScore(text string) bool {
	_, ok := scores[strings.ReplaceAll(text, " ", "")]
	return ok
}

// resultOf returns the value of a game's Result tag, such as "home, ranks 2 1".
func resultOf(g *match.Game) string {
	if g.Status != match.Finished {
		return unfinished
	}
	return fmt.Sprintf("%s, ranks %s", g.State.Ending, strings.Trim(fmt.Sprint(g.Ranks()), "[]"))
}

// checkResult refuses a result that the moves do not lead to.
func checkResult(g *match.Game, stated string, line int) error {
	switch {
	case agrees(g, plain(stated)):
		return nil
	case g.Status != match.Finished:
		return invalid(line, `the result is given as %s, but the moves stop before the game's end; `+
			`add the missing moves or a line such as "seat 1 resigns", or remove the result`, quote(stated))
	default:
		return invalid(line, "the result is given as %s, but the moves lead to %q; correct one of them", quote(stated), resultOf(g))
	}
}

// agrees reports whether all that a result says is true. It may give a score, or else the reason, the ranks or both.
func agrees(g *match.Game, stated string) bool {
	var ranks []int
	reason := unfinished
	if g.Status == match.Finished {
		reason, ranks = string(g.State.Ending), g.Ranks()
	}
	if score, ok := scores[strings.ReplaceAll(stated, " ", "")]; ok {
		return slices.Equal(score, ranks)
	}
	var (
		words   strings.Builder
		numbers []int
	)
	for field := range strings.FieldsFuncSeq(stated, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if n, err := strconv.Atoi(field); err == nil {
			numbers = append(numbers, n)
		} else if field != "ranks" {
			words.WriteString(field)
		}
	}
	return (words.Len() == 0 || words.String() == fold(reason)) && (numbers == nil || slices.Equal(numbers, ranks))
}
