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
	length        int // in moves, of one seat or of all
}

var (
	verdictClaim  = regexp.MustCompile(`^` + verdict + `[.!]?$`)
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
	if drawClaim.MatchString(text) {
		o.reason = string(match.Agreed)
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
	if m := leavingClaim.FindStringSubmatch(text); m != nil && !strings.HasPrefix(text, "ranks") {
		o.reason = string(leavingReason(m[2]))
		o.loser, err = names.find(m[1], c.line)
		return o, err
	}
	if at := verdictClaim.FindStringSubmatchIndex(text); at != nil {
		return c.readVerdict(text, at, names)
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

// readVerdict reads a text that verdictClaim has matched.
func (c claim) readVerdict(text string, at []int, names *roster) (o outcome, err error) {
	part := func(name string) string { return string(verdictClaim.ExpandString(nil, "$"+name, text, at)) }
	seat := func(role string) (engine.Seat, error) {
		if part(role) == "" {
			return engine.NoSeat, nil
		}
		return names.find(strings.TrimSuffix(part(role), "."), c.line)
	}
	if how := part("how"); how != "" {
		o.reason = string(leavingReason(how))
	}
	o.length, _ = strconv.Atoi(part("length"))
	if o.winner, err = seat("winner"); err != nil {
		return o, err
	}
	o.loser, err = seat("loser")
	return o, err
}

// fitsLength reports whether a game has as many moves as the outcome says. If not, moves are missing, or it is a forecast.
func (o outcome) fitsLength(state engine.State) bool {
	return o.length == 0 || o.length == state.Ply ||
		slices.ContainsFunc(state.Seats[:], func(s engine.SeatState) bool { return s.Moves == o.length })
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
