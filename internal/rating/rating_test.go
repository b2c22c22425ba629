package rating_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/rating"
)

const tolerance = 1e-11

// pair is a rating as the test data writes it.
type pair [2]float64

func (p pair) check(t *testing.T, got rating.Rating) {
	t.Helper()
	assert.InDelta(t, p[0], got.Mu, tolerance, "mu")
	assert.InDelta(t, p[1], got.Sigma, tolerance, "sigma")
}

func load[T any](t *testing.T, name string) []T {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	var cases []T
	for line := range bytes.Lines(data) {
		var c T
		require.NoError(t, json.Unmarshal(line, &c))
		cases = append(cases, c)
	}
	require.NotEmpty(t, cases)
	return cases
}

func TestOneGameGivesOpenSkillsRatings(t *testing.T) {
	type game struct {
		Name          string
		Before, After [][]pair
		Ranks         []int
	}
	for _, g := range load[game](t, "games.jsonl") {
		t.Run(g.Name, func(t *testing.T) {
			sides := make([][]rating.Rating, len(g.Before))
			for i, side := range g.Before {
				for _, p := range side {
					sides[i] = append(sides[i], rating.Rating{Mu: p[0], Sigma: p[1]})
				}
			}
			got := rating.Update(sides, g.Ranks)
			require.Len(t, got, len(g.After))
			for i, side := range g.After {
				require.Len(t, got[i], len(side))
				for j, want := range side {
					want.check(t, got[i][j])
				}
			}
		})
	}
}

func TestHundredsOfGamesDoNotDriftFromOpenSkill(t *testing.T) {
	type season struct {
		Name  string
		Games []struct {
			Sides [][]int
			Ranks []int
		}
		After    []pair
		Ordinals []float64
	}
	for _, s := range load[season](t, "seasons.jsonl") {
		t.Run(s.Name, func(t *testing.T) {
			players := make([]rating.Rating, len(s.After))
			for i := range players {
				players[i] = rating.Initial()
			}
			for _, g := range s.Games {
				sides := make([][]rating.Rating, len(g.Sides))
				for i, side := range g.Sides {
					for _, player := range side {
						sides[i] = append(sides[i], players[player])
					}
				}
				for i, side := range rating.Update(sides, g.Ranks) {
					for j, r := range side {
						players[g.Sides[i][j]] = r
					}
				}
			}
			for i, want := range s.After {
				want.check(t, players[i])
				assert.InDelta(t, s.Ordinals[i], players[i].Ordinal(), tolerance)
			}
		})
	}
}

func TestANewcomersOrdinalIsExactlyZero(t *testing.T) {
	assert.Zero(t, rating.Initial().Ordinal())
}

func TestUpdateLeavesItsArgumentsAlone(t *testing.T) {
	sides, ranks := [][]rating.Rating{{{Mu: 30, Sigma: 2}}, {{Mu: 20, Sigma: 5}}}, []int{2, 1}
	rating.Update(sides, ranks)
	assert.Equal(t, [][]rating.Rating{{{Mu: 30, Sigma: 2}}, {{Mu: 20, Sigma: 5}}}, sides)
	assert.Equal(t, []int{2, 1}, ranks)
}

func TestAmongEqualsABetterRankNeverRatesWorse(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 0))
	for range 2000 {
		equal := rating.Rating{Mu: 50 * random.Float64(), Sigma: 0.5 + 8*random.Float64()}
		sides, ranks := make([][]rating.Rating, 2+random.IntN(5)), []int{}
		team := slices.Repeat([]rating.Rating{equal}, 1+random.IntN(2))
		for i := range sides {
			sides[i], ranks = team, append(ranks, random.IntN(len(sides)))
		}
		after := rating.Update(sides, ranks)
		for i := range sides {
			for j := range sides {
				gap := after[i][0].Ordinal() - after[j][0].Ordinal()
				if ranks[i] < ranks[j] && gap <= 0 || ranks[i] == ranks[j] && gap > tolerance {
					t.Fatalf("from %v, ranks %v give %v", equal, ranks, after)
				}
			}
		}
	}
}
