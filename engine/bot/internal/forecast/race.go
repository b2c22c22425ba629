// Package forecast estimates how a race will end: the moves that each seat needs to get home, and from
// those the chances of finishing first and the expected margin.
package forecast

import (
	"math"

	"github.com/sternhalma/sternhalma/engine"
)

const maxSeats = 6

// Need is the distribution of the moves that a seat needs to get home. The zero value is for a seat that is not racing.
type Need struct {
	Mean   float64
	Spread float64 // the standard deviation; 0 if the number is known
}

// within returns the probability that the seat is home after so many moves. It follows a Gumbel
// distribution, since a seat can be held up by far more than it can be helped.
func (n Need) within(moves int) float64 {
	const deviation, mean = 1.28255, 0.57722 // of the standard distribution
	switch slack := float64(moves) + 0.5 - n.Mean; {
	case n.Mean == 0:
		return 1
	case moves == 0 || n.Spread == 0 && slack < 0:
		return 0
	case n.Spread == 0:
		return 1
	default:
		return math.Exp(-math.Exp(-deviation*slack/n.Spread - mean))
	}
}

// Race is a game just after a move.
type Race struct {
	Layout engine.Layout
	Mover  engine.Seat // who made the move
	Needs  [maxSeats]Need
}

// Outcome returns each seat's chance that its side is the next one home, and the margin that the mover's
// side can expect over whichever rival turns out fastest. With no rival racing, the margin is as if one
// were home. It treats the needs as independent, and follows the turns to come one by one.
func (r Race) Outcome() (chances [maxSeats]float64, margin float64) {
	const negligible = 1e-5
	seats, ours := r.Layout.Seats(), r.Layout.Side(r.Mover)
	var sides [maxSeats]int           // by seat
	var home [maxSeats]float64        // by seat, the probability that it is home by now
	var away, first [maxSeats]float64 // by side, the probability that it is not, and that it was first
	var racing [maxSeats]bool         // by side
	contested := false
	for seat := range seats {
		side := r.Layout.Side(engine.Seat(seat))
		if sides[seat], home[seat] = side, r.Needs[seat].within(0); home[seat] == 0 {
			racing[side], away[side], contested = true, 1, contested || side != ours
		}
	}
	rivalsAway := func(side int) float64 {
		all := 1.0
		for other, p := range away {
			if racing[other] && other != side {
				all *= p
			}
		}
		return all
	}

	// By place in the round, the probability that the mover's side gets home there, and that its fastest rival does.
	var oursAt, rivalAt [maxSeats]float64
	for moves := 1; ; moves++ {
		// The mean of a count is the sum of the probabilities that it exceeds 0, 1, 2 and so on.
		rivals := 0.0
		if contested {
			rivals = rivalsAway(ours)
		}
		if margin += rivals - away[ours]; max(away[ours], rivals) < negligible {
			break
		}
		for i := range seats {
			seat := (int(r.Mover) + 1 + i) % seats
			home[seat] = r.Needs[seat].within(moves)
			side, allHome := sides[seat], 1.0
			for mate, p := range home[:seats] {
				if sides[mate] == side {
					allHome *= p
				}
			}
			arrives, rivalsBefore := away[side]-(1-allHome), rivalsAway(ours)
			first[side] += arrives * rivalsAway(side)
			away[side] = 1 - allHome
			if side == ours {
				oursAt[i] += arrives
			} else {
				rivalAt[i] += rivalsBefore - rivalsAway(ours)
			}
		}
	}

	// Of two sides that need as many moves, the one that gets home earlier in the round wins by half a move.
	// The mover comes last, so only a teammate can be the earlier.
	margin -= 0.5
	for i, p := range oursAt {
		for _, later := range rivalAt[i+1:] {
			margin += p * later
		}
	}
	for seat := range seats {
		chances[seat] = first[sides[seat]]
	}
	return chances, margin
}
