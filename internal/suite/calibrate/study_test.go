//go:build long

// These take long, and smaller samples would show nothing.

package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

// turnsOf returns every turn of one game, from a seed that the documented figures do not use.
func turnsOf(t *testing.T, layout engine.Layout) []turn {
	t.Helper()
	r, err := playRace(t.Context(), engine.DefaultRules(layout), bot.Options{Level: 3, Seed: 800_000})
	require.NoError(t, err)
	return r.turns
}

func TestScoresPredictMarginsInMoves(t *testing.T) {
	t.Parallel()
	f, err := study{rules: engine.DefaultRules(engine.Two), level: 3, seed: 800_000, games: 8, scored: 6}.run(t.Context())
	require.NoError(t, err)
	late := fitMargins(f.where(func(s sample) bool { return s.phase == len(phases)-1 }))
	require.InDelta(t, 1, late.slope, 0.5)
	require.Less(t, late.miss, late.spread)
	require.NotContains(t, f.report(), "NaN")
}

func TestPlantedBadMovesAreFound(t *testing.T) {
	t.Parallel()
	const planted = 20
	// The rate is taken over both layouts: one sample alone is too small to tell 95% from 90%.
	found := 0
	for _, layout := range []engine.Layout{engine.Two, engine.Six} {
		all, err := judgeBackward(t.Context(), newRandom(1), turnsOf(t, layout), planted, badSteps)
		require.NoError(t, err)
		found += all.count(bot.Mistake, bot.Blunder)
	}
	require.GreaterOrEqual(t, float64(found), 0.95*2*planted)
}

func TestTheTopLevelsMovesAreNotCalledMistakes(t *testing.T) {
	t.Parallel()
	// A move before the finish takes it a second, so few of these are. It searches a full table in another way.
	duel, table := turnsOf(t, engine.Two), turnsOf(t, engine.Six)
	turns := slices.Concat(duel[len(duel)-8:], duel[len(duel)/2:][:1], table[len(table)/3:][:6])
	all, err := judgeStrong(t.Context(), newRandom(1), turns, len(turns))
	require.NoError(t, err)
	require.Len(t, all, len(turns))
	require.Zero(t, all.count(bot.Mistake, bot.Blunder))
}
