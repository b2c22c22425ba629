package main

import (
	"math"
	"slices"
)

// fit is how well scores predict margins.
type fit struct {
	slope, intercept float64 // of the least-squares line from score to margin
	slopeError       float64 // its standard error, given that the samples of a game share one result
	// miss is the root mean square of the margin less the score. spread is that of the margin less its
	// mean, which is what knowing nothing of the position would miss by.
	miss, spread float64
}

func fitMargins(samples []sample) fit {
	n := float64(len(samples))
	var score, margin float64
	for _, s := range samples {
		score, margin = score+s.score/n, margin+s.margin/n
	}
	var xx, xy, yy, misses float64
	for _, s := range samples {
		x, y := s.score-score, s.margin-margin
		xx, xy, yy, misses = xx+x*x, xy+x*y, yy+y*y, misses+(s.margin-s.score)*(s.margin-s.score)
	}
	f := fit{slope: xy / xx, intercept: margin - xy/xx*score, miss: math.Sqrt(misses / n), spread: math.Sqrt(yy / n)}
	pulls := make([]float64, slices.MaxFunc(samples, func(a, b sample) int { return a.game - b.game }).game+1) // of each game on the slope
	for _, s := range samples {
		pulls[s.game] += (s.score - score) * (s.margin - f.intercept - f.slope*s.score) / xx
	}
	for _, pull := range pulls {
		f.slopeError = math.Hypot(f.slopeError, pull)
	}
	return f
}

// bin counts the seats that were given chances in some range.
type bin struct {
	seats, won int
	given      float64 // the sum of their chances
}

// binOf takes the seats with chances from low to below high.
func binOf(samples []sample, low, high float64) (b bin) {
	for _, s := range samples {
		for seat, margin := range s.margins {
			if chance := s.chances[seat]; low <= chance && chance < high {
				b.seats, b.given = b.seats+1, b.given+chance
				if margin > 0 {
					b.won++
				}
			}
		}
	}
	return b
}
