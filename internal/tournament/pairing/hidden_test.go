package pairing_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestASwissFindsARoundWithoutRepeatsThatIsHiddenAmongFewStrangers(t *testing.T) {
	t.Parallel()
	for seats, percentStrangers := range map[int]int{2: 6, 3: 20, 4: 35, 6: 50} {
		for seed := range uint64(30) {
			n := 36 - seats + int(seed)%5 // with a bye or a smaller table too
			s := newTournament(n, seats, seed)
			hidden := s.random.Perm(n)
			for i, p := range hidden {
				for j, q := range hidden[:i] {
					if i/seats != j/seats && s.random.IntN(100) >= percentStrangers {
						s.play([][]int{{p, q}})
					}
				}
			}
			require.Zero(t, s.repeats(s.pair()), "%d seats, seed %d", seats, seed)
		}
	}
}
