package arena

import (
	"fmt"
	"math"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
)

// Result is how a match went for the player A. A game goes to the player with the best rank in it.
type Result struct {
	Rivals              int // the sides that B played
	Wins, Draws, Losses int
	// Unfinished counts the games that did not end by a side getting home, or in which a seat stalled out.
	Unfinished int
	// Forfeits counts the games that an outside engine lost by crashing, hanging, flooding or an illegal move.
	Forfeits int
}

func (r *Result) add(end engine.State, isA func(seat int) bool) {
	var wonA, wonB bool
	for seat, s := range end.Seats {
		if s.Rank == 1 {
			wonA, wonB = wonA || isA(seat), wonB || !isA(seat)
		}
	}
	switch {
	case wonA == wonB:
		r.Draws++
	case wonA:
		r.Wins++
	default:
		r.Losses++
	}
	if !Finished(end) {
		r.Unfinished++
	}
}

func (r *Result) addForfeit(byA bool) {
	if r.Forfeits++; byA {
		r.Losses++
	} else {
		r.Wins++
	}
}

// Finished reports whether a game ended by a side getting home, with no seat out.
func Finished(end engine.State) bool {
	return end.Ending == engine.Home && !slices.ContainsFunc(end.Seats[:], func(s engine.SeatState) bool { return s.Out != "" })
}

// Games returns the number of games played.
func (r Result) Games() int { return r.Wins + r.Draws + r.Losses }

// Score returns the share of the points that A took, with a draw as half a win. It needs a game.
func (r Result) Score() float64 { return (float64(r.Wins) + float64(r.Draws)/2) / float64(r.Games()) }

// Interval returns Wilson's 95% confidence interval for the score. It treats the games as
// independent, which errs on the wide side when openings favour one seat.
func (r Result) Interval() (low, high float64) {
	const z = 1.96
	n, p := float64(r.Games()), r.Score()
	middle, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	low, high = (middle-spread)/(1+z*z/n), (middle+spread)/(1+z*z/n)
	// Rounding must not give a clean sweep a finite bound in Elo.
	switch p {
	case 0:
		low = 0
	case 1:
		high = 1
	}
	return low, high
}

// elo returns the difference in rating at which a score is expected against so many rivals. It is infinite for none of the points, or all.
func (r Result) elo(score float64) string {
	return fmt.Sprintf("%+.0f", 400*math.Log10(float64(r.Rivals)*score/(1-score)))
}

// String gives the score and the Elo difference, each with its interval, on one line.
func (r Result) String() string {
	low, high := r.Interval()
	return fmt.Sprintf("%.1f%% (95%% interval %.1f%% to %.1f%%), Elo %s (%s to %s): %d won, %d drawn, %d lost, %d unfinished, %d forfeited",
		100*r.Score(), 100*low, 100*high, r.elo(r.Score()), r.elo(low), r.elo(high), r.Wins, r.Draws, r.Losses, r.Unfinished, r.Forfeits)
}
