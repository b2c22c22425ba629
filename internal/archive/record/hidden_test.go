package record_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const begun = "1. d6-e6 n11-m11"

// hidingPlaces are records whose next moves are in text that is passed over, each with that text's line.
var hidingPlaces = map[string]int{
	"[Seat1 \"Bo\"]\n#1 d6-e6 n11-m11\n#2 b6-d6":                 2,
	"#1 n11-m11\n#2 d6-e6\n":                                     1,
	"[Seat1 \"Bo\"]\n#1 d6-e9 n11-m11\n":                         2,
	"[Seat1 \"Bo\"]\n# 111-103\n":                                2,
	"[Seat1 \"Bo\"]\n(d6 e6) (n11 m11)":                          2,
	`[Moves "d6-e6 n11-m11"]`:                                    1,
	begun + "\n# b6-d6":                                          2,
	begun + "\n#2 b6-d6 n10-m10 best moves\n":                    2,
	begun + " // b6-d6\n":                                        1,
	begun + "\n; b6-d6; n10-m10\n":                               2,
	begun + "\n{and then Ada played b6-d6}":                      2,
	begun + " (2. b6-d6 n10-m10)":                                1,
	begun + " {unclosed\n2. b6-d6 n10-m10 {closed}":              2,
	begun + " {unclosed\nb6-d6 n10-m10 {closed}\nd5-e5":          2,
	begun + "\n# b6-d6\n# n10-m10\nd5-e5":                        2,
	begun + "\n# b6-d6\n1-0":                                     2,
	begun + "\n#2 b6-d6\nseat 1 resigns":                         2,
	"7-15 112-104\n--\nAda, who went on 2 to 7":                  3,
	"# d6-e6\nn11-m11":                                           1,
	"{1. d6-e6 n11-m11}\n2. d5-e5":                               1,
	begun + "\n#2 b6-d6 n10-m10\n3. d5-e5":                       2,
	begun + "\n#2 b6-g9 n10-m10":                                 2,
	begun + "\n# 1. d6-e6 n11-m11 2. b6-d6":                      2,
	`{"moves": ["d6-e6"], "more": ["n11-m11"]}`:                  1,
	"1. d6-e6\n# 1... n11-m11":                                   2,
	"turn,move,note\n1,d6-e6,\"unclosed\n2,n11-m11,\n3,b6-d6,\n": 2,
	`{"moves": ["d6-e6"]}` + "\n" + `{"result": "then n11-m11"}`: 2,
}

func TestMovesInsideCommentsAreRefused(t *testing.T) {
	t.Parallel()
	for text, line := range hidingPlaces {
		f := refusal(t, text)
		assert.Contains(t, f.Detail, "inside comments", text)
		assert.Equal(t, line, f.Line, text)
	}
	assert.Contains(t, refusal(t, "[Layout two]\n"+`{"from": 7, "to": 15}`).Detail, "mixed with text")
}

func TestACommentThatTookInTheLinesBelowItIsRefused(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		begun + " # not bad2. b6-d6 n10-m10",
		begun + " # or n10-m102. b6-d6",
		begun + " # bestb6-d6",
		"d6-e6 n11-m11 // goodb6-d6n10-m10d5-e5",
		begun + " # oopsseat 1 resigns",
		`# Club night[Layout "three"]1. d6-e6`,
	} {
		assert.Contains(t, refusal(t, text).Detail, "line ends were dropped", text)
	}
}

func TestACommentMaySpeakOfMovesThatWereNotPlayed(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		begun + " # or n10-m10",
		begun + " # better was d5-e5",
		begun + " {Ada leads 2-7}",
		begun + " {threatens b6-d6}",
		begun + " {not played: 2. b6-d6 n10-m10}",
		begun + " (d5-e5 was safer)",
		begun + " (1. d5-e5 n10-m10)",
		begun + " (1... n10-m10\n2. b6-d6)",
		begun + "\n# 1. d5-e5 n10-m10\n",
		begun + " {Ada had seen b6-d6 n10-m10} 1-0",
		begun + " # b6-d6\n*",
		begun + "\nseat 1 resigns\n# b6-d6 n10-m10",
		begun + "\n# on 2026-02-07, table 3-4\n",
		"[Opening \"d6-e6 n11-m11\"]\n" + begun,
		"# d6-e6 n11-m11\n" + begun,
		"Round 3, 14 March\n" + begun,
	} {
		assert.Equal(t, 2, mustRead(t, text).State.Ply, text)
	}
	assert.Equal(t, 3, mustRead(t, begun+"\n# 2. b6-d6 n10-m10\n2. d5-e5").State.Ply)
}
