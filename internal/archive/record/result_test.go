package record_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const threeBegun = "[Layout three] d6-e6 "

func TestAStatedResultEndsAGameThatTheMovesLeaveOpen(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		begun + " 0-1":                                           "resigned, ranks 2 1",
		`[Result "2 1"]` + begun:                                 "resigned, ranks 2 1",
		`[Result "timeout, ranks 1 2"]` + begun:                  "timeout, ranks 1 2",
		`[Termination "Time forfeit"] [Result "0-1"]` + begun:    "timeout, ranks 2 1",
		`[Seat1 "Cy"] [Result "Cy won on time"]` + begun:         "timeout, ranks 2 1",
		`[Result "Red resigned"]` + begun:                        "resigned, ranks 2 1",
		begun + " 1-0 Blue ran out of time":                      "timeout, ranks 1 2",
		"Di: d6-e6\nCy: n11-m11\nCy wins!":                       "resigned, ranks 2 1",
		"Blue: d6-e6\nRed: n11-m11\nRed wins":                    "resigned, ranks 2 1",
		`[Result "resigned, ranks 2 3 1"]` + threeBegun:          "resigned, ranks 2 3 1",
		threeBegun + "Green resigns. Purple wins.":               "resigned, ranks 2 3 1",
		begun + " {Red lost on time} 0-1":                        "timeout, ranks 2 1",
		"d6-e6 {just on time} n11-m11 0-1":                       "resigned, ranks 2 1",
		`{"moves": ["d6-e6"], "winner": 1, "reason": "timeout"}`: "timeout, ranks 2 1",
		begun + " *": "unfinished",
	} {
		assert.Contains(t, write(mustRead(t, text)), `[Result "`+want+`"]`, text)
	}
}

func TestAResultThatLeavesADoubtIsRefused(t *testing.T) {
	t.Parallel()
	const short = "stop before the game's end"
	for text, says := range map[string]string{
		begun + " 1/2-1/2":                       short,
		`[Result "resigned"]` + begun:            short,
		`[Result "home, ranks 1 2"]` + begun:     short,
		`[Result "1-0"]`:                         short,
		threeBegun + "Red wins":                  short,
		threeBegun + "1-0":                       short,
		`[White "Di"] n11-m11 d6-e6 1-0`:         short,
		`[Result "0-1"]` + begun + " 1-0":        "correct one of them",
		begun + " Blue resigns. Blue wins.":      "correct one of them",
		begun + " Cy wins":                       "which seat",
		"Blue: d6-e6 n11-m11 Red wins":           "which seat",
		`[Seat0 Cy] [Seat1 Cy] d6-e6 Cy resigns`: "which seat",
	} {
		assert.Contains(t, refusal(t, text).Detail, says, text)
	}
}

func TestAWrittenRecordThatWasCutShortIsRefused(t *testing.T) {
	t.Parallel()
	whole := write(mustRead(t, ended))
	assert.Contains(t, refusal(t, whole[:len(whole)-len("p12-n10-l10\nseat 1 resigns\n")]).Detail, "stop before the game's end")
}
