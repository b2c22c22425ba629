package main

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/engine/bot/internal/forecast"
)

func TestAMarginCountsTheMovesThatTheLaterSideStillNeeded(t *testing.T) {
	require.Equal(t, []float64{0.5, -0.5}, margins(engine.Two, []engine.Seat{0, 1, 0, 1}))
	require.Equal(t, []float64{-1.5, 1.5}, margins(engine.Two, []engine.Seat{0, 1, 0, 0}))
	require.Equal(t, []float64{-2.5, 0.5, -0.5}, margins(engine.Three, []engine.Seat{0, 1, 2, 0, 0, 0}))
}

func TestALineIsFittedToScoresAndMargins(t *testing.T) {
	line := fitMargins([]sample{{score: -1, margin: -1}, {score: 0, margin: 1, game: 1}, {score: 1, margin: 3, game: 2}})
	require.InDeltaSlice(t, []float64{2, 1, 0, math.Sqrt(5.0 / 3), math.Sqrt(8.0 / 3)},
		[]float64{line.slope, line.intercept, line.slopeError, line.miss, line.spread}, 1e-9)
}

func TestABinCountsTheSeatsThatWereGivenItsChances(t *testing.T) {
	given, won := binOf([]sample{
		{chances: bot.Chances{0.6, 0.4}, margins: []float64{1.5, -1.5}},
		{chances: bot.Chances{0.3, 0.7}, margins: []float64{0.5, -0.5}},
		{chances: bot.Chances{0.8, 0.2}, margins: []float64{0.5, -0.5}},
	}, 0.6, 0.8).shares()
	require.InDeltaSlice(t, []float64{65, 50}, []float64{given, won}, 1e-9)
}

func TestTheFitFindsTheModelThatMadeTheGames(t *testing.T) {
	truth := forecast.Model{Weights: forecast.Features{1: 10, 2: 20}, Spread: 0.6}
	random := newRandom(1)
	observed := make([]observation, 2000)
	for i := range observed {
		o := &observed[i]
		o.mover = 1
		for seat := range 2 {
			o.features[seat] = &forecast.Features{1: random.Float64(), 2: 0.5 + random.Float64()/4}
			o.needed[seat] = truth.Need(o.features[seat]).Mean
		}
		if chances, _ := truth.Race(engine.Two, o.mover, o.features).Outcome(); random.Float64() > chances[0] {
			o.winner = 1
		}
	}
	fitted := fitModels([]engine.Layout{engine.Two}, [][]observation{observed})[0]
	require.InDeltaSlice(t, truth.Weights[:], fitted.Weights[:], 0.01)
	require.InDelta(t, truth.Spread, fitted.Spread, 0.06)
}

func TestACachedGameGivesTheSameReport(t *testing.T) {
	var reports [3]strings.Builder
	dir := t.TempDir()
	for i, cache := range []string{"", dir, dir} {
		f, err := study{series: series{engine.Three, 1, 2, cache}}.run(t.Context())
		require.NoError(t, err)
		report(&reports[i], []findings{f})
		require.Equal(t, reports[0].String(), reports[i].String())
	}
	require.NotContains(t, reports[0].String(), "NaN")
	require.FileExists(t, filepath.Join(dir, "three-2"))
}
