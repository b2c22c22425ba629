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

// within returns the probability that the seat is home after so many moves.
func (n Need) within(moves int) float64 {
	const scale = math.Pi / 1.7320508075688772 // of a logistic distribution with a standard deviation of 1
	switch slack := float64(moves) + 0.5 - n.Mean; {
	case n.Mean == 0:
		return 1
	case moves == 0 || n.Spread == 0 && slack < 0:
		return 0
	case n.Spread == 0:
		return 1
	default:
		return 1 / (1 + math.Exp(-scale*slack/n.Spread))
	}
}

// Race is a game just after a move.
type Race struct {
	Layout engine.Layout
	Mover  engine.Seat // who made the move
	Needs  [maxSeats]Need
}

// Outcome takes the needs for independent. It returns each seat's chance that its side is the next one
// home, and the margin that the mover's side can expect over whichever rival turns out fastest.
// With no rival racing, the margin is as if one were home.
func (r Race) Outcome() (chances [maxSeats]float64, margin float64) {
	const negligible = 1e-5
	seats, ours := r.Layout.Seats(), r.Layout.Side(r.Mover)
	var sideOf [maxSeats]int
	var racing [maxSeats]bool         // by side
	var home, first [maxSeats]float64 // by seat, and by side
	for seat := range seats {
		sideOf[seat], home[seat] = r.Layout.Side(engine.Seat(seat)), r.Needs[seat].within(0)
		racing[sideOf[seat]] = racing[sideOf[seat]] || home[seat] == 0
	}
	// away returns the probability that a side is not home yet, and that none of its rivals is.
	away := func(side int) (own, rivals float64) {
		all := [maxSeats]float64{1, 1, 1, 1, 1, 1}
		for seat := range seats {
			all[sideOf[seat]] *= home[seat]
		}
		rivals = 1
		for other := range all {
			if racing[other] && other != side {
				rivals *= 1 - all[other]
			}
		}
		return 1 - all[side], rivals
	}
	contested := false
	for side := range racing {
		contested = contested || racing[side] && side != ours
	}

	// The rivals move next, so of two sides that need as many moves, the mover's loses.
	margin = -0.5
	for moves := 1; ; moves++ {
		own, rivals := away(ours)
		if !contested {
			rivals = 0
		}
		if margin += rivals - own; max(own, rivals) < negligible {
			break
		}
		for i := range seats {
			seat := (int(r.Mover) + 1 + i) % seats
			before, _ := away(sideOf[seat])
			home[seat] = r.Needs[seat].within(moves)
			after, rivals := away(sideOf[seat])
			first[sideOf[seat]] += (before - after) * rivals
		}
	}
	for seat := range seats {
		chances[seat] = first[sideOf[seat]]
	}
	return chances, margin
}
