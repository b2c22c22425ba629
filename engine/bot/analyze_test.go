package bot_test

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

// positions returns the game before each move of one that level 2 plays.
func positions(tb testing.TB, r engine.Rules, seed uint64) []engine.Game {
	tb.Helper()
	g, err := engine.NewGame(r, r.Layout.Start(), 0)
	require.NoError(tb, err)
	var all []engine.Game
	for !g.Over() {
		all = append(all, g)
		choice, err := bot.Choose(tb.Context(), g, bot.Options{Level: 2, Seed: seed})
		require.NoError(tb, err)
		g.PlayUnchecked(choice.Move)
	}
	return all
}

func requireScore(t *testing.T, score float64) {
	t.Helper()
	require.Less(t, math.Abs(score), 200.0)
	require.InDelta(t, math.Round(100*score), 100*score, 1e-9)
}

// analyze also checks what holds for every analysis.
func analyze(ctx context.Context, t *testing.T, g engine.Game, level, top int) bot.Analysis {
	t.Helper()
	a, err := bot.Analyze(ctx, g, bot.Options{Level: level, Seed: 1}, top)
	require.NoError(t, err)
	requireScore(t, a.Score)

	unlisted := g.AppendMoves(nil)
	require.Len(t, a.Top, min(top, len(unlisted)))
	require.True(t, slices.IsSortedFunc(a.Top, func(a, b bot.ScoredMove) int { return cmp.Compare(b.Score, a.Score) }), a.Top)
	require.GreaterOrEqual(t, a.Top[0].Score, a.Score)
	for i, m := range a.Top {
		requireScore(t, m.Score)
		requireChances(t, g.Rules().Layout, m.Chances)
		require.LessOrEqual(t, m.Chances[g.Turn()], a.Top[max(i-1, 0)].Chances[g.Turn()], a.Top)
		require.Contains(t, unlisted, m.Move)
		unlisted = slices.DeleteFunc(unlisted, func(other engine.Move) bool { return other == m.Move })
		if m.Move == a.Move {
			require.InDelta(t, a.Score, m.Score, 0)
			require.Equal(t, a.Chances, m.Chances)
		}
	}
	if level == bot.MaxLevel {
		require.Equal(t, a.Move, a.Top[0].Move)
	}

	require.Equal(t, a.Move, a.Line[0])
	for _, m := range a.Line {
		_, err := g.Play(m)
		require.NoError(t, err)
	}
	require.True(t, len(a.Line) == 8 || g.Over(), a.Line)
	return a
}

func TestAnAnalysisHasTheBotsOwnChoiceInEveryLayoutAndUnderEveryOption(t *testing.T) {
	t.Parallel()
	for i, layout := range engine.Layouts() {
		r := engine.DefaultRules(layout)
		r.ExtendedJumps, r.TargetLock, r.AntiSpoiling, r.PlayOn = i%4 == 0, i%2 == 0, i%3 == 0, i%3 != 1
		r.StallLimit = 3 * (i % 2)
		all := positions(t, r, uint64(i))
		for n, at := range []int{0, len(all) / 2, len(all) - 9, len(all) - 2, len(all) - 1} {
			level := 1 + (i+n)%3
			a := analyze(t.Context(), t, all[at], level, 1+(i+n)%5)
			require.Equal(t, choose(t.Context(), t, all[at], level, 1), a.Choice, "%+v at ply %d", r, at)
		}
	}
}

func TestAnAnalysisIsWholeWhenItsContextEnds(t *testing.T) {
	t.Parallel()
	all := positions(t, engine.DefaultRules(engine.Two), 1)
	for _, g := range []engine.Game{all[20], all[len(all)-12], start(t, engine.Six)} {
		for _, polls := range []int{0, 1, 5, 40} {
			analyze(after(polls), t, g, bot.MaxLevel, 5)
			analyze(after(polls), t, g, 3, 2)
		}
	}
}

func TestTheTopLevelsChoiceLeadsItsAnalysis(t *testing.T) {
	t.Parallel()
	all := positions(t, engine.DefaultRules(engine.Two), 1)
	g := all[len(all)-6]
	a := analyze(t.Context(), t, g, bot.MaxLevel, 3)
	require.Equal(t, a, analyze(t.Context(), t, g, bot.MaxLevel, 3))
	require.Equal(t, choose(t.Context(), t, g, bot.MaxLevel, 1), a.Choice)
}

func TestAnAnalysisRefusesABadCountABadLevelAndAFinishedGame(t *testing.T) {
	g := start(t, engine.Two)
	for _, top := range []int{-1, 0, 6} {
		_, err := bot.Analyze(t.Context(), g, bot.Options{Level: 1}, top)
		require.ErrorContains(t, err, "from 1 to 5 moves")
	}
	_, err := bot.Analyze(t.Context(), g, bot.Options{}, 1)
	require.ErrorContains(t, err, "level")
	require.NoError(t, g.Leave(0, engine.Resigned))
	_, err = bot.Analyze(t.Context(), g, bot.Options{Level: 1}, 1)
	require.ErrorIs(t, err, engine.ErrGameOver)
}

func TestASeatWithNoRivalInTheRaceIsBehindByItsOwnMoves(t *testing.T) {
	for _, south := range []string{"", northTriangle} {
		g := gameAt(t, engine.DefaultRules(engine.Two), map[engine.Corner]string{engine.North: northNeedsTwo, engine.South: south})
		a := analyze(t.Context(), t, g, 3, 1)
		require.InDelta(t, -1.5, a.Score, 0)
		require.Len(t, a.Line, 2)
	}
	alone := gameAt(t, engine.DefaultRules(engine.Six), map[engine.Corner]string{engine.North: strings.Replace(northTriangle, "d5", "e6", 1)})
	require.Less(t, analyze(t.Context(), t, alone, 3, 1).Score, -20.0)
}
