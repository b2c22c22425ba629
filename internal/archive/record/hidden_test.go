package record_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const (
	begun = "1. d6-e6 n11-m11"
	round = "1. d5-e5 n10-m10\n"
)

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
	begun + "\n{and then Red played b6-d6}":                      2,
	begun + " (2. b6-d6 n10-m10)":                                1,
	begun + " {unclosed\n2. b6-d6 n10-m10 {closed}":              2,
	begun + " {unclosed\nb6-d6 n10-m10 {closed}\nd5-e5":          2,
	begun + "\n# b6-d6\n# n10-m10\nd5-e5":                        2,
	begun + "\n# b6-d6\n1-0":                                     2,
	begun + "\n#2 b6-d6\nseat 1 resigns":                         2,
	"7-15 112-104\n--\nand then 2 to 7":                          3,
	"# d6-e6\nn11-m11":                                           1,
	"{1. d6-e6 n11-m11}\n2. d5-e5":                               1,
	begun + "\n#2 b6-d6 n10-m10\n3. d5-e5":                       2,
	begun + "\n#2 b6-g9 n10-m10":                                 2,
	begun + "\n# 1. d6-e6 n11-m11 2. b6-d6":                      2,
	`{"moves": ["d6-e6"], "more": ["n11-m11"]}`:                  1,
	"1. d6-e6\n# 1... n11-m11":                                   2,
	"turn,move,note\n1,d6-e6,\"unclosed\n2,n11-m11,\n3,b6-d6,\n": 2,
	`{"moves": ["d6-e6"]}` + "\n" + `{"result": "then n11-m11"}`: 2,

	round + "{if memory serves, 2. b5-f5 p12-l10 3. d6-e6 n11-m11}":                 2,
	round + "# if I remember right 2. b5-f5 p12-l10":                                2,
	round + "# I did not write the times: 2. b5-f5 p12-l10":                         2,
	round + "# not sure about the rest: b5-f5 p12-l10":                              2,
	round + "{Red could not wait and played b5-f5, Blue answered p12-l10}":          2,
	round + "{2. b5-f5 best move p12-l10}":                                          2,
	round + "{n11-m11 was an option, but b5-f5 p12-l10 came next}":                  2,
	round + "{b5-f5 p12-l10, a reply to n10-m10}":                                   2,
	round + "(2. b5-f5 if I recall\np12-l10 3. d6-e6)":                              2,
	round + "{2. b5-f5 Blue resigns}":                                               2,
	round + "{sheet 1: b5-f5 p12-l10}":                                              2,
	round + "{not b5-g9 but b5-f5, from 3-4 pm, and p12-l10}":                       2,
	round + "{all of it: 1. d5-e5 n10-m10 2. b5-f5 p12-l10}":                        2,
	round + "{perhaps b5-f5\nand perhaps p12-l10}":                                  2,
	round + "# maybe b5-f5\n# not sure: p12-l10":                                    2,
	round + "# maybe 1-26 118-91":                                                   2,
	round + "(b5-f5 p12-l10 f5-f6 l10-k10 or so)":                                   2,
	round + "# if I remember right b5-f5 p12-l10\n1-0":                              2,
	round + "# if I remember right 2. b5-f5 p12-l10\nseat 1 resigns":                2,
	round + "{if memory serves, b5-f5 p12-l10}\n3. d6-e6 n11-m11":                   2,
	round + "{if memory serves, b5-f5 p12-l10} {Blue resigns}":                      2,
	round + "2. b5-f5 {2. p12-l10 3. d6-e6}":                                        2,
	round + "2. b5-f5 {p12-l10}":                                                    2,
	round + "# Move 2: b5-f5":                                                       2,
	round + "# Red: b5-f5":                                                          2,
	`{"move":"d5-e5"}` + "\n" + `{"move":"n10-m10","comment":"then b5-f5 p12-l10"}`: 2,
	`{"move":"d5-e5"}` + "\n" + `{"type":"comment","text":"I think n10-m10 b5-f5"}`: 2,
	`{"move":"d5-e5","reply":"n10-m10"}`:                                            1,
	`{"move":"d5-e5","reply":{"from":"n10","to":"m10"}}`:                            1,
	`{"path":[6,14],"later":[[111,103],[1,26]]}`:                                    1,
	`{"moves":[{"move":{"path":[6,14],"reply":[111,103]}}]}`:                        1,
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
		begun + " {better was 1. d5-e5 n10-m10}",
		"Round #3 - Ada leads 2-1\n" + begun,
		begun + " (n10-m10 b6-d6 n12-m12)",
		begun + " (1... n10-m10 2. b6-d6 n12-m12)",
		begun + " {after n11-m11, Red hopes for b6-d6}",
		begun + "\n# threatens b6-d6 n10-m10\nseat 1 resigns",
		`{"move":"d5-e5","at":"2026-02-07T10:00:00Z"} {"move":"n10-m10","text":"n10-m10","pv":["b5-f5","p12-l10"]}`,
		`{"move":"d5-e5","expects":"n10-m10"} {"move":"n10-m10","comment":"allows b5-f5"}`,
	} {
		assert.Equal(t, 2, mustRead(t, text).State.Ply, text)
	}
	assert.Equal(t, 3, mustRead(t, begun+"\n# 2. b6-d6 n10-m10\n2. d5-e5").State.Ply)
}

func TestOneMoveInASentenceIsARemark(t *testing.T) {
	t.Parallel()
	for text, ply := range map[string]int{
		round + "2. b5-d5-f5 {hoping for p12-l10}": 3,
		opening + "# 3. d6-e6 (planned)":           4,
		opening + "{d6-e6 looks natural}":          4,
		opening + "# Red has d6-e6 and d7-e7":      4,
		begun + " # hoping for b6-d6":              2,
	} {
		assert.Equal(t, ply, mustRead(t, text).State.Ply, text)
	}
}
