package pairing_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/tournament/pairing"
)

// The Berger tables, as Chris Fox prints them at http://c.w.fox.tripod.com/chess/berger.html.
var bergerTables = map[int][]string{
	4: {"1-4 2-3", "4-3 1-2", "2-4 3-1"},
	6: {"1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"},
	8: {
		"1-8 2-7 3-6 4-5", "8-5 6-4 7-3 1-2", "2-8 3-1 4-7 5-6", "8-6 7-5 1-4 2-3",
		"3-8 4-2 5-1 6-7", "8-7 1-6 2-5 3-4", "4-8 5-3 6-2 7-1",
	},
	10: {
		"1-10 2-9 3-8 4-7 5-6", "10-6 7-5 8-4 9-3 1-2", "2-10 3-1 4-9 5-8 6-7",
		"10-7 8-6 9-5 1-4 2-3", "3-10 4-2 5-1 6-9 7-8", "10-8 9-7 1-6 2-5 3-4",
		"4-10 5-3 6-2 7-1 8-9", "10-9 1-8 2-7 3-6 4-5", "5-10 6-4 7-3 8-2 9-1",
	},
	12: {
		"1-12 2-11 3-10 4-9 5-8 6-7", "12-7 8-6 9-5 10-4 11-3 1-2", "2-12 3-1 4-11 5-10 6-9 7-8",
		"12-8 9-7 10-6 11-5 1-4 2-3", "3-12 4-2 5-1 6-11 7-10 8-9", "12-9 10-8 11-7 1-6 2-5 3-4",
		"4-12 5-3 6-2 7-1 8-11 9-10", "12-10 11-9 1-8 2-7 3-6 4-5", "5-12 6-4 7-3 8-2 9-1 10-11",
		"12-11 1-10 2-9 3-8 4-7 5-6", "6-12 7-5 8-4 9-3 10-2 11-1",
	},
}

func TestARoundRobinFollowsTheBergerTables(t *testing.T) {
	t.Parallel()
	printed := func(n, round int) (pairs []string) {
		for _, pair := range pairing.RoundRobin(n, round) {
			pairs = append(pairs, fmt.Sprintf("%d-%d", pair[0]+1, pair[1]+1))
		}
		return pairs
	}
	for n, rounds := range bergerTables {
		assert.Len(t, rounds, pairing.RoundRobinRounds(n))
		assert.Len(t, rounds, pairing.RoundRobinRounds(n-1))
		for i, round := range rounds {
			want := strings.Fields(round)
			assert.Equal(t, want, printed(n, i+1))
			assert.Equal(t, want[1:], printed(n-1, i+1), "with one player fewer, that player's opponent rests")
		}
	}
}

func TestInARoundRobinEachPairMeetsOnceAndFirstMovesAreEven(t *testing.T) {
	t.Parallel()
	for n := 2; n <= 256; n++ {
		met := make([]bool, n*n)
		games := 0
		lastRound, ahead := make([]int, n), make([]int, n)
		for round := 1; round <= pairing.RoundRobinRounds(n); round++ {
			for _, pair := range pairing.RoundRobin(n, round) {
				a, b := pair[0], pair[1]
				if a == b || met[a*n+b] || lastRound[a] == round || lastRound[b] == round {
					t.Fatalf("%d players, round %d: %v have met, or are busy", n, round, pair)
				}
				met[a*n+b], met[b*n+a] = true, true
				lastRound[a], lastRound[b] = round, round
				ahead[a]++
				ahead[b]--
				games++
			}
		}
		require.Equal(t, n*(n-1)/2, games)
		require.LessOrEqual(t, max(slices.Max(ahead), -slices.Min(ahead)), 1-n%2, "%d players", n)
	}
}

func TestARoundOutsideTheScheduleHasNoPairs(t *testing.T) {
	t.Parallel()
	assert.Empty(t, pairing.RoundRobin(4, 0))
	assert.Empty(t, pairing.RoundRobin(4, 4))
	assert.Empty(t, pairing.RoundRobin(0, 1))
	assert.Zero(t, pairing.RoundRobinRounds(1))
}
