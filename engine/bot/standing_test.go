package bot_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

// requireChances checks that teammates have one chance, and that those of the sides add up to 1.
func requireChances(t *testing.T, layout engine.Layout, chances bot.Chances) {
	t.Helper()
	sum := 0.0
	for seat, chance := range chances {
		require.GreaterOrEqual(t, chance, 0.0)
		switch side := layout.Side(engine.Seat(seat)); side {
		case -1:
			require.Zero(t, chance)
		case seat:
			sum += chance
		default:
			require.InDelta(t, chances[side], chance, 0)
		}
	}
	require.InDelta(t, 1, sum, 0.004, chances)
}

// standings returns the standing after each move of a game that a level plays.
func standings(t *testing.T, g engine.Game, o bot.Options, visit func(mover engine.Seat, s bot.Standing, after engine.State)) {
	t.Helper()
	for !g.Over() {
		mover, m := g.Turn(), choose(t.Context(), t, g, o.Level, o.Seed).Move
		s, err := bot.Assess(g, m)
		require.NoError(t, err)
		requireScore(t, s.Score)
		requireChances(t, g.Rules().Layout, s.Chances)
		g.PlayUnchecked(m)
		visit(mover, s, g.State())
	}
}

func TestASideThatHasFinishedFirstKeepsAllTheChancesWhileOthersPlayOn(t *testing.T) {
	t.Parallel()
	for _, layout := range engine.Layouts() {
		r := engine.DefaultRules(layout)
		r.PlayOn = true
		g, err := engine.NewGame(r, layout.Start(), 0)
		require.NoError(t, err)
		decided := 0
		standings(t, g, bot.Options{Level: 2, Seed: 1}, func(mover engine.Seat, s bot.Standing, after engine.State) {
			for seat := range layout.Seats() {
				if after.Seats[seat].Rank == 1 {
					require.InDelta(t, 1, s.Chances[seat], 0, layout)
					decided++
				}
			}
			if after.Seats[mover].Rank == 1 {
				require.GreaterOrEqual(t, s.Score, 0.5, layout)
			}
		})
		require.Positive(t, decided, layout)
	}
}

func TestSidesThatAreHomeInABarePositionShareFirstPlace(t *testing.T) {
	r := engine.DefaultRules(engine.Four)
	r.PlayOn = true
	g := gameAt(t, r, map[engine.Corner]string{
		engine.North: northNeedsTwo, engine.NorthEast: "j5 k5 k6 l5 l6 l7 m5 m6 m7 m8",
		engine.South: farNorth, engine.SouthWest: "e10 e11 e12 e13 f11 f12 f13 g12 g13 h13",
	})
	require.Equal(t, bot.Chances{0, 0.5, 0, 0.5}, analyze(t.Context(), t, g, 2, 2).Chances)
}

func TestASeatThatHasLeftHasNoChance(t *testing.T) {
	t.Parallel()
	g := start(t, engine.Four)
	require.NoError(t, g.Leave(2, engine.Resigned))
	standings(t, g, bot.Options{Level: 2, Seed: 1}, func(_ engine.Seat, s bot.Standing, _ engine.State) {
		require.Zero(t, s.Chances[2])
	})
}

func TestChancesDoNotFavourWhoeverHasJustMoved(t *testing.T) {
	t.Parallel()
	for _, layout := range []engine.Layout{engine.Two, engine.Three, engine.Six} {
		var rise, change, moves float64
		for seed := range uint64(4) {
			var before bot.Chances
			standings(t, start(t, layout), bot.Options{Level: 3, Seed: seed}, func(mover engine.Seat, s bot.Standing, after engine.State) {
				if step := s.Chances[mover] - before[mover]; after.Ply > 1 {
					rise, change, moves = rise+step, change+math.Abs(step), moves+1
				}
				before = s.Chances
			})
		}
		t.Log(layout, rise/moves, change/moves)
		require.InDelta(t, 0, rise/moves, 0.01, layout)
		require.Less(t, change/moves, 0.06, layout)
	}
}

func TestAVerdictHasTheStandingThatAssessGives(t *testing.T) {
	g := start(t, engine.Three)
	s, err := bot.Assess(g, move(t, "d5-e6"))
	require.NoError(t, err)
	v := judge(t, g, move(t, "d5-e6"))
	require.Equal(t, bot.Standing{Score: v.Score, Chances: v.Chances}, s)

	_, err = bot.Assess(g, move(t, "a5-i9"))
	require.ErrorAs(t, err, new(*engine.IllegalMoveError))
}
