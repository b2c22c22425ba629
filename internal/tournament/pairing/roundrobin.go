package pairing

// RoundRobinRounds returns how many rounds it takes for each pair of n players to meet once.
func RoundRobinRounds(n int) int {
	if n < 2 {
		return 0
	}
	return n - 1 + n%2
}

// RoundRobin returns the pairs of a round of the Berger tables, each in turn order. Rounds count from 1, and one
// outside the schedule has no pairs. With an odd n, each player rests for one round, and is in none of its pairs.
//
// Over the schedule, a player moves first as often as second, or once more or less if n is even.
func RoundRobin(n, round int) [][]int {
	circle := RoundRobinRounds(n)
	if round < 1 || round > circle {
		return nil
	}

	// An odd number of players stand in a circle, and those at the same distance from the pivot meet. The pivot
	// meets the player left out of the circle, if there is one. It moves half way round, so that turns alternate.
	pivot := (round - 1) * (circle + 1) / 2 % circle
	var pairs [][]int
	if n > circle {
		pair := []int{pivot, n - 1}
		if round%2 == 0 {
			pair = []int{n - 1, pivot}
		}
		pairs = append(pairs, pair)
	}
	for distance := 1; distance <= circle/2; distance++ {
		pairs = append(pairs, []int{(pivot + distance) % circle, (pivot - distance + circle) % circle})
	}
	return pairs
}
