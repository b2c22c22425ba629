package pairing_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/tournament/pairing"
)

func TestWithAPowerOfTwoPlayersAndNoDrawsExactlyOneWinsEveryGame(t *testing.T) {
	t.Parallel()
	for rounds := 1; rounds <= 8; rounds++ {
		var failed []uint64
		for seed := range uint64(2048 >> rounds) {
			s := newTournament(1<<rounds, 2, seed)
			perfect := slices.Clone(s.players)
			firstWins := []int{50, 80, 100, 0}[seed%4] // percent; the extremes set first moves against points
			for range rounds {
				for _, table := range s.pair() {
					ranks, loser := []int{2, 1}, table[0]
					if s.random.IntN(100) < firstWins {
						ranks, loser = []int{1, 2}, table[1]
					}
					s.history = append(s.history, pairing.Table{Players: table, Ranks: ranks})
					perfect = slices.DeleteFunc(perfect, func(p int) bool { return p == loser })
				}
			}
			if len(perfect) != 1 {
				failed = append(failed, seed)
			}
		}
		assert.Empty(t, failed, "the seeds that fail with %d players", 1<<rounds)
	}
}
