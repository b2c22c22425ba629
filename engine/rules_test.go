package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

func TestEveryLayoutStartsValidWithEachSet120FromHome(t *testing.T) {
	t.Parallel()
	require.Len(t, engine.Layouts(), 10)
	for _, layout := range engine.Layouts() {
		r := engine.DefaultRules(layout)
		assert.NoError(t, r.ValidatePosition(layout.Start()))
		for seat := range engine.Seat(layout.Seats()) {
			sets := len(layout.Sets(seat))
			assert.Equal(t, 200*sets, r.TurnLimit)
			assert.Equal(t, 120*sets, r.Distance(layout.Start(), seat))
			assert.Zero(t, r.Distance(engine.Position{}, seat))
		}
	}
}

func TestOnlyFacingSeatsOfSixTeamsShareASide(t *testing.T) {
	t.Parallel()
	for seat := range engine.Seat(6) {
		assert.EqualValues(t, seat, engine.Six.Side(seat))
		assert.EqualValues(t, seat%3, engine.SixTeams.Side(seat))
	}
}

func TestUnknownLayoutsAndSeatsHaveNothing(t *testing.T) {
	t.Parallel()
	for layout, seat := range map[engine.Layout]engine.Seat{"seven": 0, engine.Two: 2, engine.Six: engine.NoSeat} {
		r := engine.DefaultRules(layout)
		assert.Nil(t, layout.Sets(seat))
		assert.Equal(t, -1, layout.Side(seat))
		assert.Nil(t, r.LegalPaths(engine.Six.Start(), seat))
		assert.Zero(t, r.Distance(engine.Six.Start(), seat))
	}
}

func TestChangingTheSetsOfASeatDoesNotChangeTheLayout(t *testing.T) {
	t.Parallel()
	engine.Two.Sets(0)[0] = engine.South
	assert.Equal(t, []engine.Corner{engine.North}, engine.Two.Sets(0))
}

func TestThereIsADefaultLayoutForTwoThreeFourAndSixPlayers(t *testing.T) {
	t.Parallel()
	for players, want := range map[int]engine.Layout{2: engine.Two, 3: engine.Three, 4: engine.Four, 6: engine.Six} {
		got, err := engine.DefaultLayout(players)
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for players, want := range map[int]string{1: "2 to 6", 5: "five_uneven", 7: "2 to 6"} {
		_, err := engine.DefaultLayout(players)
		assert.ErrorContains(t, err, want)
	}
}

func TestValidateNamesTheOptionOutOfRange(t *testing.T) {
	t.Parallel()
	for i, c := range []struct {
		option string
		change func(*engine.Rules)
	}{
		{"", func(r *engine.Rules) { r.StallLimit, r.TurnLimit, r.Board = 3, 1, engine.Diamond }},
		{"", func(r *engine.Rules) { r.StallLimit, r.TurnLimit = 100, 1000 }},
		{"layout", func(r *engine.Rules) { r.Layout = "seven" }},
		{"board", func(r *engine.Rules) { r.Board = "" }},
		{"board", func(r *engine.Rules) { r.Layout, r.Board = engine.TwoDouble, engine.Diamond }},
		{"stall_limit", func(r *engine.Rules) { r.StallLimit = -1 }},
		{"stall_limit", func(r *engine.Rules) { r.StallLimit = 2 }},
		{"stall_limit", func(r *engine.Rules) { r.StallLimit = 101 }},
		{"turn_limit", func(r *engine.Rules) { r.TurnLimit = 0 }},
		{"turn_limit", func(r *engine.Rules) { r.TurnLimit = 1001 }},
	} {
		r := engine.DefaultRules(engine.Two)
		c.change(&r)
		if c.option == "" {
			assert.NoError(t, r.Validate(), i)
			continue
		}
		var invalid *engine.RulesError
		require.ErrorAs(t, r.Validate(), &invalid, i)
		assert.Equal(t, c.option, invalid.Option, i)
		_, err := engine.NewGame(r, engine.Two.Start(), 0)
		assert.Equal(t, invalid, err, i)
		assert.Zero(t, r.Perft(1), i)
	}
}

func TestMalformedPositionsAreRefused(t *testing.T) {
	t.Parallel()
	dots := strings.Repeat(".", 120)
	for text, want := range map[string]string{
		"":            "not 0",
		dots:          "not 120",
		dots + "..":   "not 122",
		dots + "6":    "q13 (index 120)",
		"é" + dots:    "a5 (index 0)",
		"\xff" + dots: "a5 (index 0)",
	} {
		_, err := engine.ParsePosition(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestAPositionMustSuitTheRules(t *testing.T) {
	t.Parallel()
	r := engine.DefaultRules(engine.Two)
	r.Board = engine.Diamond
	start := engine.Two.Start()
	assert.NoError(t, r.ValidatePosition(engine.Position{}))
	assert.ErrorContains(t, r.ValidatePosition(engine.Four.Start()), "has no set 1 (ne)")
	assert.ErrorContains(t, r.ValidatePosition(position(t, "."+start.String()[1:])), "needs 10 marbles, not 9")
	assert.ErrorContains(t, r.ValidatePosition(swapped(t, start, "a5-e1")), "e1 is not on the diamond board")
}

func TestPerftCountsOneEmptySequenceAndStopsAtTheEndOfTheGame(t *testing.T) {
	t.Parallel()
	r := engine.DefaultRules(engine.Two)
	r.TurnLimit = 1
	assert.Equal(t, "0 1 14 196 0", fmt.Sprint(r.Perft(-1), r.Perft(0), r.Perft(1), r.Perft(2), r.Perft(3)))
}
