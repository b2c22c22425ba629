package main

import (
	"go/format"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/engine/bot/internal/eval"
)

func TestFittingLearnsWhatAFeatureIsWorthAndLeavesTheRest(t *testing.T) {
	var s sample
	s.features[0] = 100
	weights := fit([]record{{samples: []sample{s}, margin: 70_000}})
	require.InEpsilon(t, 700, weights[0], 0.02)
	require.InDelta(t, eval.Weights[5], weights[5], 1e-9)
}

func TestSelfPlayEndsWithAMarginAndYieldsGoSource(t *testing.T) {
	r, err := selfPlay(bot.Options{Level: 2, Seed: 1})
	require.NoError(t, err)
	require.GreaterOrEqual(t, math.Abs(r.margin), eval.Move/2.0)

	text := source(fit([]record{r}))
	formatted, err := format.Source([]byte(text))
	require.NoError(t, err)
	require.Equal(t, string(formatted), text)
}
