package main

import (
	"context"
	"fmt"
	"io"
	"math"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/forecast"
)

const (
	// meanWeight is the weight of a table's mean need in the fit. It is low, as what matters is how the seats differ.
	meanWeight = 0.01
	// borrowed is the weight of another layout's games. One layout's alone say too little about the opening.
	borrowed = 0.03
	// shrinkage is the share by which differences are reduced at the start of a game. Cross-validation shows
	// that a plain fit overstates them there.
	shrinkage = 0.12

	weights = len(forecast.Features{})
)

// observation is a position just after a move, and what came of it.
type observation struct {
	mover    engine.Seat
	features [6]*forecast.Features // by seat
	needed   [6]float64            // the moves that each seat went on to make
	winner   engine.Seat
}

func (s series) observe(ctx context.Context) ([]observation, error) {
	var all []observation
	random := newRandom(s.seed)
	err := s.each(ctx, func(_ int, r race) error {
		for _, at := range spread(random, perGame, len(r.turns)-1) {
			o := observation{mover: r.movers[at], winner: r.movers[len(r.turns)-1]}
			o.features = forecast.Observe(&r.turns[at+1].game, o.mover)
			for _, seat := range r.movers[at+1:] {
				o.needed[seat]++
			}
			all = append(all, o)
		}
		return nil
	})
	return all, err
}

// fitModels returns a model for each layout's observations.
func fitModels(layouts []engine.Layout, observed [][]observation) []forecast.Model {
	each := make([]equations, len(layouts))
	for i, all := range observed {
		for _, o := range all {
			each[i].observe(o)
		}
	}
	models := make([]forecast.Model, len(layouts))
	for i, all := range observed {
		e := each[i]
		for other := range each {
			if other != i {
				e.borrow(&each[other])
			}
		}
		models[i].Weights = e.solve()
		models[i].Spread = likeliestSpread(layouts[i], models[i], all) //nolint:gosec // there is a list for each layout
	}
	return models
}

// equations are the normal equations of a least-squares fit. The last column is their right side.
type equations [weights][weights + 1]float64

// row is a seat's features, and then the moves that it needed.
type row [weights + 1]float64

// observe adds each seat's difference from the mean of its table, and that mean.
// A late position counts for more, as less is left to chance.
func (e *equations) observe(o observation) {
	const earlyAtStart = 0.75
	var rows []row
	var waits []float64
	var early, wait float64
	for seat, f := range o.features {
		if f != nil {
			r := row{weights: o.needed[seat]}
			copy(r[:], f[:])
			rows, waits = append(rows, r), append(waits, f.Wait())
			early, wait = early+f.Early()/earlyAtStart, wait+f.Wait()
		}
	}
	var mean row
	for _, r := range rows {
		for i, x := range r {
			mean[i] += x / float64(len(rows))
		}
	}
	weight := 1 / float64(len(rows)) / (1 + mean[weights])
	early, wait = early/float64(len(rows)), wait/float64(len(rows))
	for seat, r := range rows {
		for i := range r {
			r[i] -= mean[i]
		}
		// What shrinks is the time until the seat is home, or a seat would seem to lose by each move of its own.
		r[weights] -= shrinkage * early * early * (r[weights] + waits[seat] - wait)
		e.add(&r, weight)
	}
	e.add(&mean, meanWeight*weight)
}

func (e *equations) add(r *row, weight float64) {
	for i := range e {
		for j, x := range r {
			e[i][j] += weight * r[i] * x
		}
	}
}

func (e *equations) borrow(other *equations) {
	for i := range e {
		for j, x := range &other[i] {
			e[i][j] += borrowed * x
		}
	}
}

// solve is Gauss-Jordan elimination. A slight ridge makes the matrix positive definite, so no pivot is 0.
func (e *equations) solve() (solution forecast.Features) {
	const ridge = 1e-6
	for i := range e {
		e[i][i] += ridge
	}
	for i := range e {
		for r := range e {
			if factor := e[r][i] / e[i][i]; r != i {
				for j, x := range &e[i] {
					e[r][j] -= factor * x
				}
			}
		}
	}
	for i := range e {
		solution[i] = e[i][weights] / e[i][i]
	}
	return solution
}

// likeliestSpread finds, by golden-section search, the spread that gives the actual winners the highest likelihood.
func likeliestSpread(layout engine.Layout, m forecast.Model, observed []observation) float64 {
	const floor = 0.001 // on a chance, so that no one upset decides the fit
	surprise := func(spread float64) (sum float64) {
		m.Spread = spread
		for _, o := range observed {
			chances, _ := m.Race(layout, o.mover, o.features).Outcome()
			sum -= math.Log(floor + chances[o.winner])
		}
		return sum
	}
	far, best, near := 0.2, 0.2+1/math.Phi, 1.2 // best lies between the others
	for least := surprise(best); math.Abs(far-near) > 0.01; {
		next := far + (best-far)/math.Phi
		if s := surprise(next); s < least {
			best, near, least = next, best, s
		} else {
			far, near = near, next
		}
	}
	return best
}

// writeModels writes the source of the forecast's models.
func writeModels(w io.Writer, layouts []engine.Layout, models []forecast.Model) {
	fmt.Fprint(w, "// Code generated by engine/bot/internal/calibrate. DO NOT EDIT.\n\npackage forecast\n\n",
		"import \"github.com/sternhalma/sternhalma/engine\"\n\nvar models = map[engine.Layout]Model{\n")
	for i, m := range models {
		fmt.Fprintf(w, "\t%q: {Spread: %.3f, Weights: Features{", layouts[i], m.Spread)
		for j, weight := range m.Weights {
			gap := " "
			if j%(weights/2) == 0 {
				gap = "\n\t\t"
			}
			fmt.Fprintf(w, "%s%.4g,", gap, weight)
		}
		fmt.Fprint(w, "\n\t}},\n")
	}
	fmt.Fprint(w, "}\n")
}
