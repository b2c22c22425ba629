package pairing_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/tournament/pairing"
)

func ExampleTable_Points() {
	fmt.Println(pairing.Table{Ranks: []int{2, 1, 3}}.Points())
	fmt.Println(pairing.Table{Ranks: []int{1, 2, 2, 4}}.Points())
	fmt.Println(pairing.Table{Ranks: []int{1}}.Points())
	fmt.Println(pairing.Table{Ranks: []int{3, 2, 1}, Absent: []bool{true, true, false}}.Points())
	// Output:
	// [0.5 1 0]
	// [1 0.5 0.5 0]
	// [1]
	// [0 0 1]
}

func TestEveryResultGivesTiesTheMeanOfTheirPlacesAndAddsUpToHalfTheSeats(t *testing.T) {
	t.Parallel()
	for seats := 2; seats <= 6; seats++ {
		for _, ranks := range everyResult(seats) {
			sum := 0.0
			for seat, points := range (pairing.Table{Ranks: ranks}).Points() {
				tied := len(slices.DeleteFunc(slices.Clone(ranks), func(rank int) bool { return rank != ranks[seat] }))
				place := float64(ranks[seat]) + float64(tied-1)/2
				require.InDelta(t, (float64(seats)-place)/float64(seats-1), points, 1e-12, "%v", ranks)
				sum += points
			}
			require.InDelta(t, float64(seats)/2, sum, 1e-12, "%v", ranks)
		}
	}
}

func everyResult(seats int) [][]int {
	all := [][]int{nil}
	for range seats {
		var longer [][]int
		for _, ranks := range all {
			for rank := 1; rank <= seats; rank++ {
				longer = append(longer, append(slices.Clone(ranks), rank))
			}
		}
		all = longer
	}
	return slices.DeleteFunc(all, func(ranks []int) bool {
		scores := make([]int, seats)
		for seat, rank := range ranks {
			scores[seat] = -rank
		}
		return !slices.Equal(ranks, ranksOf(scores))
	})
}
