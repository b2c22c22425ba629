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

// testSeed begins games that neither the fit nor the documented figures use.
const testSeed = 800_000

// turnsOf returns every turn of one game.
func turnsOf(t *testing.T, layout engine.Layout) []turn {
	t.Helper()
	r, err := series{layout: layout}.race(t.Context(), testSeed)
	require.NoError(t, err)
	return r.turns
}

// So few games measure a layout's late scores, but its earlier ones only together with those of the others.
func TestScoresPredictMarginsAndChancesPredictWinners(t *testing.T) {
	t.Parallel()
	var pooled findings
	for _, layout := range engine.Layouts() {
		f, err := study{series: series{layout: layout, seed: testSeed, games: 24}}.run(t.Context())
		require.NoError(t, err)
		late := fitMargins(f.inPhase(len(phases) - 1))
		require.InDelta(t, 1, late.slope, 0.25, layout)
		require.Less(t, late.miss, late.spread, layout)
		pooled.samples = append(pooled.samples, f.samples...)
	}
	for phase, name := range phases {
		line := fitMargins(pooled.inPhase(phase))
		require.InDelta(t, 1, line.slope, 0.15, name)
		require.Less(t, line.miss, line.spread, name)
	}
	for _, low := range []float64{0, 0.2, 0.4, 0.6, 0.8} {
		given, won := binOf(pooled.samples, low, low+0.2).shares()
		require.InDelta(t, given, won, 6, "from %v", low)
	}
}

func TestPlantedBadMovesAreFoundInEveryLayout(t *testing.T) {
	t.Parallel()
	const planted = 20
	for _, layout := range engine.Layouts() {
		t.Run(string(layout), func(t *testing.T) {
			t.Parallel()
			f, err := study{series: series{layout: layout, seed: testSeed, games: 3}, planted: planted}.run(t.Context())
			require.NoError(t, err)
			require.GreaterOrEqual(t, float64(f.planted.count(bot.Mistake, bot.Blunder)), 0.95*planted)
		})
	}
}

func TestAnOrdinaryPlayersMovesAtAFullTableAreSeldomCalledMistakes(t *testing.T) {
	t.Parallel()
	const played = 40
	f, err := study{series: series{layout: engine.Six, seed: testSeed, games: 3}, played: played}.run(t.Context())
	require.NoError(t, err)
	require.Len(t, f.played, played)
	require.LessOrEqual(t, f.played.count(bot.Mistake, bot.Blunder), played/10)
}

func TestTheTopLevelsMovesAreNotCalledMistakes(t *testing.T) {
	t.Parallel()
	// A move before the finish takes it a second, so few of these are. It searches a full table in another way.
	duel, table := turnsOf(t, engine.Two), turnsOf(t, engine.Six)
	turns := slices.Concat(duel[len(duel)-8:], duel[len(duel)/2:][:1], table[len(table)/3:][:6])
	all, err := judgeStrong(t.Context(), turns)
	require.NoError(t, err)
	require.Len(t, all, len(turns))
	require.Zero(t, all.count(bot.Mistake, bot.Blunder))
}
