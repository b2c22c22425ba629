package forecast

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

func TestOfSeatsThatNeedAsManyMovesTheFirstToMoveWins(t *testing.T) {
	for mover, want := range [][maxSeats]float64{{0, 1, 0}, {1, 0, 0}, {1, 0, 0}} {
		chances, margin := Race{engine.Three, engine.Seat(mover), [maxSeats]Need{{Mean: 4}, {Mean: 4}, {Mean: 6}}}.Outcome()
		require.Equal(t, want, chances)
		require.InDelta(t, []float64{-0.5, -0.5, -2.5}[mover], margin, 0)
	}
}

func TestATeamWinsByHalfAMoveIfTheMoversTeammateGetsHomeJustBeforeARival(t *testing.T) {
	chances, margin := Race{engine.SixTeams, 0, [maxSeats]Need{3: {Mean: 2}, 4: {Mean: 2}}}.Outcome()
	require.Equal(t, [maxSeats]float64{0: 1, 3: 1}, chances)
	require.InDelta(t, 0.5, margin, 0)
}

func TestAnOutcomeIsThatOfManyRandomRaces(t *testing.T) {
	const races = 40_000
	needs := [maxSeats]Need{{20, 3}, {}, {21, 2}, {21, 3}, {18, 2}, {19, 1}}
	random := rand.New(rand.NewPCG(1, 1))
	for _, layout := range []engine.Layout{engine.Six, engine.SixTeams} {
		var wins [maxSeats]float64 // by side
		margin := 0.0
		for range races {
			var lastPly [maxSeats]int // by side; seat 5 has just moved
			for seat, need := range needs {
				if need.Mean == 0 {
					continue
				}
				gumbel := -math.Log(-math.Log(random.Float64()))
				n, side := int(math.Round(need.Mean+need.Spread*(gumbel-0.5772)*math.Sqrt(6)/math.Pi)), layout.Side(engine.Seat(seat))
				lastPly[side] = max(lastPly[side], maxSeats*n+seat)
			}
			winner, ours, rival := 0, layout.Side(5), math.MaxInt
			for side, ply := range lastPly {
				if ply > 0 && ply < lastPly[winner] {
					winner = side
				}
				if ply > 0 && side != ours {
					rival = min(rival, ply)
				}
			}
			wins[winner]++
			margin += (math.Floor(float64(rival-lastPly[ours])/maxSeats) + 0.5) / races
		}

		chances, mean := Race{layout, 5, needs}.Outcome()
		require.InDelta(t, margin, mean, 0.05, layout)
		for seat, chance := range chances {
			require.InDelta(t, wins[layout.Side(engine.Seat(seat))]/races, chance, 0.01, "%s, seat %d", layout, seat)
		}
	}
}

func TestEveryLayoutHasAModel(t *testing.T) {
	for _, layout := range engine.Layouts() {
		require.Positive(t, models[layout].Spread, layout)
	}
}
