package pairing_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/tournament/pairing"
)

func TestASwissPartsBlockedPlayersWheneverBruteForceCan(t *testing.T) {
	t.Parallel()
	for seats := 2; seats <= 6; seats++ {
		for seed := range uint64(60) {
			n := 3 + int(seed)%10
			// In the oracle's tournament only blocked players have met, and anyone may rest.
			s, oracle := newTournament(n, seats, seed), newTournament(n, seats, seed)
			for range 1 + s.random.IntN(2*n*n/(seats*seats)+1) {
				pair := s.random.Perm(n)[:2]
				s.blocks = append(s.blocks, [2]int(pair))
				oracle.play([][]int{pair})
			}
			possible := oracle.canSeat(oracle.players, oracle.sizes(), 0)
			for round := 1; round <= 6; round++ {
				tables := s.pair()
				require.Equal(t, s.players, slices.Sorted(slices.Values(slices.Concat(tables...))))
				require.Equal(t, possible, oracle.repeats(tables) == 0, "%d seats, seed %d, round %d", seats, seed, round)
				s.play(tables)
			}
		}
	}
}

func TestTheByePassesOverAPlayerWhoWasAbsentUnlessAllWere(t *testing.T) {
	t.Parallel()
	history := []pairing.Table{{Players: []int{0, 1}, Ranks: []int{1, 2}, Absent: []bool{false, true}}, {Players: []int{2}, Ranks: []int{1}}}
	assert.Equal(t, []int{0}, pairing.Swiss([]int{0, 1, 2}, 2, history)[1])
	history[0].Absent = []bool{true, true}
	assert.Equal(t, []int{2}, pairing.Swiss([]int{0, 1, 2}, 2, history)[1], "a second bye")
	history[1].Absent = []bool{true}
	assert.Equal(t, []int{1}, pairing.Swiss([]int{0, 1, 2}, 2, history)[1])
}
