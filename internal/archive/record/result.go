package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
)

const unfinished = "unfinished"

// scores are the results of chess, each with the ranks that it gives two seats.
var scores = map[string][]int{
	"1-0": {1, 2}, "1:0": {1, 2}, "0-1": {2, 1}, "0:1": {2, 1},
	"1/2-1/2": {1, 1}, "½-½": {1, 1}, "draw": {1, 1}, "drawn": {1, 1}, "tie": {1, 1},
}

func isScore(text string) bool { return scores[strings.ReplaceAll(text, " ", "")] != nil }

// resultOf returns the value of a game's Result tag, such as "home, ranks 2 1".
func resultOf(g *match.Game) string {
	if g.Status != match.Finished {
		return unfinished
	}
	return describe(g.State.Ending, g.Ranks())
}

func describe(reason engine.Ending, ranks []int) string {
	return fmt.Sprintf("%s, ranks %s", reason, strings.Trim(fmt.Sprint(ranks), "[]"))
}

// claim is a result that a record states.
type claim struct {
	line int
	text string
}

// outcome is what a claim says. It may leave any part open.
type outcome struct {
	reason        string // folded
	ranks         []int
	winner, loser engine.Seat
}

var (
	winningClaim  = regexp.MustCompile(`^` + winning + `[.!]?$`)
	scoreAndWords = regexp.MustCompile(`^(1-0|0-1)[ ,(]+(?:by |on )?(\pL[^()]*)\)?$`)
	leavingClaim  = regexp.MustCompile(`^` + leaving + `[.!]?$`)
)

// read takes a score, a sentence, or else the reason, the ranks or both.
func (c claim) read(names *roster) (o outcome, err error) {
	text := squeeze(plain(c.text))
	o = outcome{winner: engine.NoSeat, loser: engine.NoSeat, ranks: scores[strings.ReplaceAll(text, " ", "")]}
	if o.ranks != nil {
		return o, nil
	}
	if m := scoreAndWords.FindStringSubmatch(text); m != nil {
		o, err = claim{line: c.line, text: m[2]}.read(names)
		o.ranks = scores[m[1]]
		return o, err
	}
	if text == "*" {
		text = unfinished
	}
	if m := winningClaim.FindStringSubmatch(text); m != nil {
		if m[3] != "" {
			o.reason = string(leavingReason(m[3]))
		}
		o.winner, err = names.find(strings.TrimSuffix(m[1]+m[2], "."), c.line)
		return o, err
	}
	if m := leavingClaim.FindStringSubmatch(text); m != nil && !strings.HasPrefix(text, "ranks") {
		o.reason = string(leavingReason(m[2]))
		o.loser, err = names.find(m[1], c.line)
		return o, err
	}
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if n, notNumber := strconv.Atoi(field); notNumber == nil {
			o.ranks = append(o.ranks, n)
		} else if field != "ranks" {
			o.reason += field
		}
	}
	if slices.Contains([]string{"resignation", "time"}, o.reason) {
		o.reason = string(leavingReason(o.reason))
	}
	return o, nil
}

// holds reports whether all that the outcome says is true of a game.
func (o outcome) holds(reason engine.Ending, ranks []int) bool {
	rank := func(seat engine.Seat) int {
		if int(seat) >= len(ranks) {
			return 0
		}
		return ranks[seat]
	}
	return (o.reason == "" || o.reason == fold(cmp.Or(string(reason), unfinished))) &&
		(o.ranks == nil || slices.Equal(o.ranks, ranks)) &&
		(o.winner == engine.NoSeat || rank(o.winner) == 1) &&
		(o.loser == engine.NoSeat || rank(o.loser) > 1)
}
