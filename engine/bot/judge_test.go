package bot_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

// Sets with one marble still to step into their targets.
const (
	northNeedsOne   = "q13 p12 p13 o11 o12 o13 n11 n12 n13 m9"
	northNeedsTwo   = "q13 p12 p13 o11 o12 o13 n11 n12 n13 l8"
	southNeedsOne   = "a5 b5 b6 c5 c6 c7 d6 d7 d8 e5"
	southNeedsThree = "a5 b5 b6 c5 c6 c7 d6 d7 d8 g5"
)

func move(t *testing.T, text string) engine.Move {
	t.Helper()
	var path engine.Path
	for name := range strings.SplitSeq(text, "-") {
		h, ok := engine.ParseHole(name)
		require.True(t, ok, name)
		path = append(path, h)
	}
	return path.Move()
}

// judge also checks what holds for every verdict.
func judge(t *testing.T, g engine.Game, played engine.Move) bot.Verdict {
	t.Helper()
	v, err := bot.Judge(t.Context(), g, played)
	require.NoError(t, err)
	requireScore(t, v.Score)
	requireScore(t, v.Loss)
	requireChances(t, g.Rules().Layout, v.Chances)
	require.GreaterOrEqual(t, v.Loss, 0.0)
	require.Contains(t, g.AppendMoves(nil), v.Best)
	require.Equal(t, v.Loss == 0, v.Best == played)
	require.Equal(t, v.Loss == 0, v.Judgement == bot.Best)
	return v
}

func TestAScoreCountsTheMovesOfARaceExactly(t *testing.T) {
	for _, c := range []struct {
		north, south, played string
		score, loss          float64
		judgement            bot.Judgement
	}{
		{northNeedsOne, southNeedsOne, "m9-n10", 0.5, 0, bot.Best},
		{northNeedsOne, southNeedsThree, "m9-n10", 2.5, 0, bot.Best},
		{northNeedsOne, southNeedsOne, "m9-m10", -0.5, 1, bot.Mistake},
		{northNeedsOne, southNeedsOne, "m9-l8", -1.5, 2, bot.Blunder},
		{northNeedsTwo, southNeedsOne, "l8-m9", -0.5, 0, bot.Best},
		{northNeedsTwo, southNeedsThree, "l8-m9", 1.5, 0, bot.Best},
	} {
		g := gameAt(t, engine.DefaultRules(engine.Two), map[engine.Corner]string{engine.North: c.north, engine.South: c.south})
		v := judge(t, g, move(t, c.played))
		chances := bot.Chances{1, 0}
		if c.score < 0 {
			chances = bot.Chances{0, 1}
		}
		require.Equal(t, bot.Verdict{Score: c.score, Chances: chances, Loss: c.loss, Best: v.Best, Judgement: c.judgement}, v, c)
	}
}

func TestAScoreIsAgainstTheBestRival(t *testing.T) {
	sets := map[engine.Corner]string{engine.North: northNeedsOne, engine.South: southNeedsThree}
	start := engine.Four.Start()
	for _, h := range engine.Star.Holes() {
		if set, ok := start.At(h); ok && (set == engine.NorthEast || set == engine.SouthWest) {
			sets[set] += " " + h.String()
		}
	}
	require.InDelta(t, 2.5, judge(t, gameAt(t, engine.DefaultRules(engine.Four), sets), move(t, "m9-n10")).Score, 0)
}

func TestTheStartIsAboutEvenInEveryLayout(t *testing.T) {
	t.Parallel()
	for _, layout := range engine.Layouts() {
		a, sides := analyze(t.Context(), t, start(t, layout), 3, 1), layout.Side(engine.Seat(layout.Seats()-1))+1
		for _, chance := range a.Chances[:layout.Seats()] {
			require.InDelta(t, 1/float64(sides), chance, 0.1, layout)
		}
		if sides == 2 {
			require.InDelta(t, 0, a.Score, 1.5, layout)
		} else {
			require.Negative(t, a.Score, "%s: the fastest of several rivals is likely to be faster", layout)
		}
	}
}

func TestALimitThatEndsTheGameDecidesTheSignOfTheScore(t *testing.T) {
	r := engine.DefaultRules(engine.Two)
	r.TurnLimit = 1
	g, err := engine.NewGame(r, engine.Two.Start(), 0)
	require.NoError(t, err)
	g.PlayUnchecked(move(t, "d5-e6"))
	tie := judge(t, g, move(t, "n13-m12"))
	require.Zero(t, tie.Score)
	require.Equal(t, bot.Chances{0.5, 0.5}, tie.Chances)
	require.Positive(t, judge(t, g, move(t, "o11-m11")).Score)

	r = engine.DefaultRules(engine.Two)
	r.StallLimit = 3
	g, err = engine.NewGame(r, engine.Two.Start(), 0)
	require.NoError(t, err)
	for text := range strings.FieldsSeq("d5-e6 n13-m12 e6-e7 m12-l11 e7-e8 l11-k10") {
		g.PlayUnchecked(move(t, text))
	}
	stallsOut := judge(t, g, move(t, "e8-e9"))
	require.Less(t, stallsOut.Score, -20.0)
	require.Equal(t, bot.Chances{0, 1}, stallsOut.Chances)
	require.Equal(t, bot.Blunder, stallsOut.Judgement)
}

func TestTheWayOutFromBehindAWallIsNotJudgedAgainstAMoveThatStallsOut(t *testing.T) {
	r := engine.DefaultRules(engine.Two)
	r.StallLimit = 3
	state := new(gameAt(t, r, map[engine.Corner]string{
		engine.North: without(southTriangle, "n10") + " d5", engine.South: "d6 d7 e5 e6 e9 f5 f7 f8 f9 e7",
	})).State()
	state.Ply, state.Seats[0].Moves = 2, 2
	g, err := engine.ResumeGame(r, state)
	require.NoError(t, err)
	g.PlayUnchecked(judge(t, g, move(t, "d5-c5")).Best)
	require.True(t, canLast(g, 6))
}

func TestAnyLegalMoveGetsTheSameVerdictEachTime(t *testing.T) {
	t.Parallel()
	for i, layout := range []engine.Layout{engine.Two, engine.TwoDouble, engine.SixTeams} {
		r := engine.DefaultRules(layout)
		r.PlayOn, r.ExtendedJumps = true, i == 1
		all := positions(t, r, 3)
		for _, g := range []engine.Game{all[len(all)/3], all[len(all)-3]} {
			played := r.LegalPaths(g.Position(), g.Turn())[0].Move()
			first := judge(t, g, played)
			require.Equal(t, first, judge(t, g, played), layout)
		}
	}
}

func TestAJudgeWhoseContextEndsStopsAtOnceWithNoVerdict(t *testing.T) {
	t.Parallel()
	racing := gameAt(t, engine.DefaultRules(engine.Two), map[engine.Corner]string{
		engine.North: "i6 i8 i10 j7 j9 j11 k8 k10 k12 l9", engine.South: farNorth,
	})
	for _, g := range []engine.Game{start(t, engine.Two), start(t, engine.Six), racing} {
		for _, polls := range []int{0, 1, 30} {
			ctx := &countdown{t.Context(), polls}
			v, err := bot.Judge(ctx, g, g.AppendMoves(nil)[0])
			require.ErrorIs(t, err, context.DeadlineExceeded)
			require.Zero(t, v)
			require.Greater(t, ctx.left, -10, "it worked on")
		}
	}
}

func TestAMoveThatCannotBePlayedGetsNoVerdict(t *testing.T) {
	g := start(t, engine.Two)
	for _, m := range []engine.Move{move(t, "a5-i9"), move(t, "n13-m12"), {From: engine.NoHole, To: engine.NoHole}} {
		_, err := bot.Judge(t.Context(), g, m)
		require.ErrorAs(t, err, new(*engine.IllegalMoveError))
	}
	require.NoError(t, g.Leave(0, engine.Resigned))
	_, err := bot.Judge(t.Context(), g, move(t, "d5-e6"))
	require.ErrorIs(t, err, engine.ErrGameOver)
}

// BenchmarkJudge judges 20 moves from all through a game.
func BenchmarkJudge(b *testing.B) {
	const moves = 20
	for _, layout := range engine.Layouts() {
		for _, extended := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/extended=%t", layout, extended), func(b *testing.B) {
				r := engine.DefaultRules(layout)
				r.ExtendedJumps = extended
				all := positions(b, r, 1)
				for b.Loop() {
					for i := range moves {
						g := all[(2*i+1)*len(all)/(2*moves)]
						_, err := bot.Judge(b.Context(), g, g.AppendMoves(nil)[0])
						require.NoError(b, err)
					}
				}
				b.ReportMetric(100*b.Elapsed().Seconds()/float64(moves*b.N), "s/100moves")
			})
		}
	}
}
