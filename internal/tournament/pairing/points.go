package pairing

// win is one point, in the units in which points are added. Every share of a table of up to six is a whole number
// of 120ths, so equal scores compare equal in whatever order they were earned.
const win = 120

// Points returns what each seat earns. Of n seats, each gets (n - rank) / (n - 1), and ties share the mean of their
// places, so a table gives out n/2 in all. A bye is worth 1. An absent player gets nothing, and nobody gets it instead.
func (t Table) Points() []float64 {
	points := make([]float64, len(t.Ranks))
	for seat := range t.Ranks {
		points[seat] = float64(t.earned(seat)) / win
	}
	return points
}

// earned returns a seat's points in 120ths: the share of its opponents that it beat, with a tie as half.
func (t Table) earned(seat int) int {
	switch {
	case t.absent(seat):
		return 0
	case len(t.Ranks) == 1:
		return win
	}
	sum := 0
	for other := range t.Ranks {
		if other != seat {
			sum += t.halves(seat, other)
		}
	}
	return sum * win / (2 * (len(t.Ranks) - 1))
}

// halves returns the result of one seat against another: 2 for a win, 1 for a tie and 0 for a loss.
func (t Table) halves(seat, other int) int {
	switch {
	case t.absent(seat) || t.Ranks[seat] > t.Ranks[other]:
		return 0
	case t.Ranks[seat] == t.Ranks[other]:
		return 1
	default:
		return 2
	}
}

// totals returns the points of n players, in 120ths.
func totals(n int, history []Table) []int {
	points := make([]int, n)
	for _, table := range history {
		for seat := range table.Ranks {
			points[table.Players[seat]] += table.earned(seat)
		}
	}
	return points
}
