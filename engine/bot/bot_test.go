package bot_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

const (
	northTriangle = "a5 b5 b6 c5 c6 c7 d5 d6 d7 d8"
	// farNorth is a set that has passed any in the southern half, and is far from home.
	farNorth = "e5 e6 e7 e8 e9 f5 f6 f7 f8 f9"
)

// gameAt gives seat 0 the turn, with each set in the holes that are named for it.
func gameAt(tb testing.TB, r engine.Rules, sets map[engine.Corner]string) engine.Game {
	tb.Helper()
	text := []byte(engine.Position{}.String())
	for set, names := range sets {
		for name := range strings.FieldsSeq(names) {
			h, ok := engine.ParseHole(name)
			require.True(tb, ok, name)
			text[h] = '0' + byte(set)
		}
	}
	p, err := engine.ParsePosition(string(text))
	require.NoError(tb, err)
	g, err := engine.GameAt(r, p, 0)
	require.NoError(tb, err)
	return g
}

func start(t *testing.T, layout engine.Layout) engine.Game {
	t.Helper()
	g, err := engine.NewGame(engine.DefaultRules(layout), layout.Start(), 0)
	require.NoError(t, err)
	return g
}

// choose also checks that the move is legal.
func choose(ctx context.Context, t *testing.T, g engine.Game, level int, seed uint64) bot.Choice {
	t.Helper()
	choice, err := bot.Choose(ctx, g, bot.Options{Level: level, Seed: seed})
	require.NoError(t, err)
	require.Contains(t, g.AppendMoves(nil), choice.Move)
	require.Positive(t, choice.Depth)
	return choice
}

// countdown is a context that ends after it has been asked so many times, whatever the machine's speed.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func after(polls int) context.Context { return &countdown{context.Background(), polls} }

func TestABadLevelAndAFinishedGameAreRefused(t *testing.T) {
	g := start(t, engine.Two)
	for _, level := range []int{-1, 0, 6} {
		_, err := bot.Choose(t.Context(), g, bot.Options{Level: level})
		require.ErrorContains(t, err, "from 1 to 5")
	}
	require.NoError(t, g.Leave(0, engine.Resigned))
	_, err := bot.Choose(t.Context(), g, bot.Options{Level: 1})
	require.ErrorIs(t, err, engine.ErrGameOver)
}

func TestTheSameSeedGivesTheSameChoiceAndOtherSeedsVaryIt(t *testing.T) {
	g := start(t, engine.Two)
	for level := bot.MinLevel; level <= bot.MaxLevel; level++ {
		seen := map[engine.Move]bool{}
		for seed := range uint64(8) {
			choice := choose(after(30), t, g, level, seed)
			require.Equal(t, choice, choose(after(30), t, g, level, seed))
			seen[choice.Move] = true
		}
		require.Greater(t, len(seen), 1, "level %d", level)
	}
}

func TestABotStopsWithALegalMoveWhenItsContextEnds(t *testing.T) {
	racing := gameAt(t, engine.DefaultRules(engine.Two), map[engine.Corner]string{
		engine.North: "i6 i8 i10 j7 j9 j11 k8 k10 k12 l9", engine.South: farNorth,
	})
	games := []engine.Game{racing}
	for _, layout := range engine.Layouts() {
		games = append(games, start(t, layout))
	}
	for _, g := range games {
		for _, polls := range []int{0, 1, 2, 20} {
			require.LessOrEqual(t, choose(after(polls), t, g, bot.MaxLevel, 1).Nodes, 64*polls)
		}
	}
}

func TestMaxNodesLowersABudgetAndNeverRaisesIt(t *testing.T) {
	for _, layout := range []engine.Layout{engine.Two, engine.Six} {
		held, err := bot.Choose(t.Context(), start(t, layout), bot.Options{Level: bot.MaxLevel, MaxNodes: 500})
		require.NoError(t, err)
		require.Equal(t, 500, held.Nodes, layout)

		free, err := bot.Choose(t.Context(), start(t, layout), bot.Options{Level: 4, Seed: 1, MaxNodes: 1 << 30})
		require.NoError(t, err)
		require.Equal(t, choose(t.Context(), t, start(t, layout), 4, 1), free, layout)
	}
}

func TestTheTopLevelSearchesDeepWithinItsMemory(t *testing.T) {
	racing := gameAt(t, engine.DefaultRules(engine.Two), map[engine.Corner]string{
		engine.North: "i6 i8 i10 j7 j9 j11 k8 k10 k12 l9", engine.South: farNorth,
	})
	for _, g := range []engine.Game{start(t, engine.Two), racing} {
		var before, now runtime.MemStats
		runtime.ReadMemStats(&before)
		choice := choose(after(1000), t, g, bot.MaxLevel, 1)
		runtime.ReadMemStats(&now)
		require.GreaterOrEqual(t, choice.Depth, 7)
		require.Less(t, now.TotalAlloc-before.TotalAlloc, uint64(8<<20))
	}
}

func TestASearchForAWayOutThatFailsStaysWithinTheMemory(t *testing.T) {
	// Seat 1 has sealed a marble in, and the search for a way to let it out spends its whole budget.
	p, err := engine.ParsePosition("24....2..3..3...3.34442....3..3.424....2....4412......3411..2..34...3.2...5..11.2..555.1.013..0555.110.0.0255150..000...0")
	require.NoError(t, err)
	g, err := engine.GameAt(engine.DefaultRules(engine.TwoTriple), p, 1)
	require.NoError(t, err)
	var before, now runtime.MemStats
	runtime.ReadMemStats(&before)
	choose(t.Context(), t, g, bot.MinLevel, 1)
	runtime.ReadMemStats(&now)
	require.Less(t, now.TotalAlloc-before.TotalAlloc, uint64(8<<20))
}

// canFinish tries every sequence of so many moves by seat 0, backward ones too.
func canFinish(g engine.Game, moves int) bool {
	if moves == 0 || !g.SkipTo(0) {
		return g.State().Seats[0].Home
	}
	for _, m := range g.AppendMoves(nil) {
		next := g
		if next.PlayUnchecked(m); canFinish(next, moves-1) {
			return true
		}
	}
	return false
}

func TestEveryLevelFillsTheLastHolesInTheFewestMoves(t *testing.T) {
	for _, north := range []string{
		"q13 p12 p13 o11 o12 o13 n10 n11 n12 m9",
		"q13 p12 p13 o11 o12 o13 n10 n11 m9 m10",
		"q13 p12 p13 o11 o12 o13 n11 n12 n13 l13",
		"p12 p13 o11 o12 o13 n10 n11 n12 n13 l9",
	} {
		from := gameAt(t, engine.DefaultRules(engine.Two), map[engine.Corner]string{engine.North: north, engine.South: farNorth})
		fewest := 1
		for !canFinish(from, fewest) {
			fewest++
		}
		for level := bot.MinLevel; level <= bot.MaxLevel; level++ {
			g := from
			for g.SkipTo(0) {
				g.PlayUnchecked(choose(t.Context(), t, g, level, 1).Move)
			}
			require.True(t, g.State().Seats[0].Home)
			require.Equal(t, fewest, g.State().Ply, "level %d from %s", level, north)
		}
	}
}

func TestALosingBotLeavesItsRivalsTargetInsteadOfSpoilingIt(t *testing.T) {
	g := gameAt(t, engine.DefaultRules(engine.Two), map[engine.Corner]string{
		engine.North: "d5 i6 i7 i8 i9 j7 j8 j9 j10 k9",
		engine.South: "a5 b5 b6 c5 c6 c7 d6 d7 d8 e5",
	})
	for level := bot.MinLevel; level <= bot.MaxLevel; level++ {
		require.Equal(t, "d5", choose(after(30), t, g, level, 1).Move.From.String(), "level %d", level)
	}
}

func TestAStragglerIsLetOutOfTheTarget(t *testing.T) {
	from := gameAt(t, engine.DefaultRules(engine.Two), map[engine.Corner]string{
		engine.North: "p12 o11 o12 n10 n11 n13 m10 m11 m12 l10",
		engine.South: strings.Replace(northTriangle, "d5", "q13", 1),
	})
	for seed := range uint64(12) {
		g := from
		for !g.Over() {
			g.PlayUnchecked(choose(t.Context(), t, g, 1+int(seed%3), seed).Move)
		}
		require.Equal(t, engine.Home, g.State().Ending, "seed %d", seed)
	}
}

func TestABotDoesNotStallAgainstASpoiler(t *testing.T) {
	r := engine.DefaultRules(engine.Two)
	r.StallLimit, r.TurnLimit = 3, 40
	for level := bot.MinLevel; level <= 3; level++ {
		g := gameAt(t, r, map[engine.Corner]string{
			engine.North: "p12 o11 o12 n10 n11 n13 m10 m11 m12 l10",
			engine.South: strings.Replace(northTriangle, "d5", "q13", 1),
		})
		for g.SkipTo(0) {
			g.PlayUnchecked(choose(t.Context(), t, g, level, 1).Move)
		}
		require.Equal(t, r.TurnLimit, g.State().Seats[0].Moves, "level %d", level)
		require.Empty(t, g.State().Seats[0].Out)
	}
}

func BenchmarkChoose(b *testing.B) {
	for _, layout := range []engine.Layout{engine.Two, engine.TwoTriple, engine.Six} {
		for _, extended := range []bool{false, true} {
			r := engine.DefaultRules(layout)
			r.ExtendedJumps = extended
			g, err := engine.NewGame(r, layout.Start(), 0)
			require.NoError(b, err)
			for g.State().Ply < 10*layout.Seats() {
				choice, err := bot.Choose(b.Context(), g, bot.Options{Level: 2})
				require.NoError(b, err)
				g.PlayUnchecked(choice.Move)
			}
			for level := bot.MinLevel; level <= bot.MaxLevel; level++ {
				b.Run(fmt.Sprintf("%s/extended=%t/level=%d", layout, extended, level), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						_, err := bot.Choose(b.Context(), g, bot.Options{Level: level})
						require.NoError(b, err)
					}
				})
			}
		}
	}
}

// BenchmarkCrossing plays the top level alone from the start, which is too slow for a test.
func BenchmarkCrossing(b *testing.B) {
	var longest time.Duration
	for b.Loop() {
		g := gameAt(b, engine.DefaultRules(engine.Two), map[engine.Corner]string{engine.North: northTriangle})
		moves := 0
		for ; !g.Over(); moves++ {
			began := time.Now()
			choice, err := bot.Choose(b.Context(), g, bot.Options{Level: bot.MaxLevel})
			require.NoError(b, err)
			longest = max(longest, time.Since(began))
			g.PlayUnchecked(choice.Move)
		}
		require.Equal(b, 27, moves)
	}
	b.ReportMetric(longest.Seconds(), "s/longest-move")
}

func TestTheTopLevelBeatsLevelTwoAtEveryKindOfTable(t *testing.T) {
	t.Parallel()
	for _, layout := range []engine.Layout{engine.Two, engine.Three, engine.Four, engine.FiveUneven, engine.Six} {
		g := start(t, layout)
		for !g.Over() {
			if g.Turn() == 0 {
				g.PlayUnchecked(choose(after(8), t, g, bot.MaxLevel, 1).Move)
			} else {
				g.PlayUnchecked(choose(t.Context(), t, g, 2, 1).Move)
			}
		}
		require.Equal(t, 1, g.State().Seats[0].Rank, layout)
	}
}

func TestAloneTheTopLevelFindsTheShortestCrossingWithAnySeed(t *testing.T) {
	t.Parallel()
	// The first moves take a second each, so they are given. No crossing has fewer than 27 moves.
	g := gameAt(t, engine.DefaultRules(engine.Two), map[engine.Corner]string{engine.North: northTriangle})
	opening := strings.Fields("d5-e6 b5-f7 c7-g7 g7-h7 a5-i7 c5-g7 d6-j8 e6-e7 j8-k9 b6-l10 d8-j8 c6-m10")
	for _, text := range opening {
		_, err := g.Play(move(t, text))
		require.NoError(t, err)
	}
	require.Equal(t, 27, len(opening)+choose(t.Context(), t, g, bot.MaxLevel, 1).Depth)
	require.Equal(t, choose(after(50), t, g, bot.MaxLevel, 1), choose(after(50), t, g, bot.MaxLevel, 2))
}
