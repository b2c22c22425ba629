//go:build long

package puzzle

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
)

func TestTheSolverAgreesWithBreadthFirstSearchUnderAllRules(t *testing.T) {
	t.Parallel()
	for i, rules := range everyRules() {
		limit := 3
		if rules.TargetLock || rules.Layout == engine.Two { // elsewhere, there are millions of ways of four moves
			limit = 4
		}
		assert.Contains(t, compareLastTurns(t, rules, uint64(i), limit), 0)
	}
}

func TestTheSolverAgreesWithBreadthFirstSearchOnTheLongestWays(t *testing.T) {
	t.Parallel()
	var lengths []int
	for seed := range uint64(3) {
		lengths = append(lengths, compareLastTurns(t, engine.DefaultRules(engine.Two), seed, maxMoves)...)
	}
	assert.Subset(t, lengths, []int{5, 6})
}

func TestBotsGamesGivePuzzlesOfEveryLengthAndManyHaveTraps(t *testing.T) {
	t.Parallel()
	const games = 60
	lengths, traps := map[int]int{}, map[int]int{}
	for seed := range uint64(games) {
		turns, err := playBots(t.Context(), engine.DefaultRules(engine.Two), seed, unlimited)
		require.NoError(t, err)
		visited := 0
		p, found := find(turns, minMoves+int(seed)%gamesPerRound, func() bool { visited++; return true })
		require.True(t, found)
		assert.LessOrEqual(t, visited, 2*positionsPerSeat)
		lengths[len(p.Solution)]++
		traps[p.Traps]++
	}
	assert.Len(t, lengths, maxMoves-minMoves+1)
	assert.Greater(t, traps[1]+traps[2], games/4)
	t.Log("by length:", lengths, "by traps:", traps)
}
