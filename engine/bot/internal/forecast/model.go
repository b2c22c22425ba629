package forecast

import (
	"math"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/eval"
)

// What the model reads of a seat's marbles.
const (
	constant   = iota
	evaluation // the moves left by the basic weights
	distance   // the steps left
	straggling // the sum of the squares of each marble's steps left
	rearmost   // the steps left to the last marble of each set
	crowding   // the neighbours of its marbles outside the target
	oncoming   // the steps left to the sets that come the other way
	unopposed  // the sets that have none coming the other way
	bestGain   // what its best move would gain now
	wait       // the share of a round until its turn
	measures
)

// Features holds each measure twice, so that its weight can change between the start and the finish.
type Features [2 * measures]float64

// farthest is the evaluation of a set, in moves, at which only the first of the two weights counts.
const farthest = 40

// Early says how far the seat has to go, from 0 at home to about 3/4 at the start.
func (f *Features) Early() float64 { return f[constant] }

// Wait returns the share of a round until the seat's turn.
func (f *Features) Wait() float64 { return f[wait] + f[measures+wait] }

// Model gives a seat's need in one layout.
type Model struct {
	Weights Features // of a linear model of the mean
	Spread  float64  // the standard deviation, as a multiple of the mean's square root
}

// Need returns the need of a seat that is racing.
func (m Model) Need(f *Features) Need {
	mean := 0.0
	for i, weight := range m.Weights {
		mean += weight * f[i]
	}
	mean = max(mean, 1)
	return Need{mean, m.Spread * math.Sqrt(mean)}
}

// After returns the race in a game in which a seat has just moved.
func After(g *engine.Game, mover engine.Seat) Race {
	layout := g.Rules().Layout
	return models[layout].Race(layout, mover, Observe(g, mover))
}

// Race returns the race of the seats that [Observe] saw.
func (m Model) Race(layout engine.Layout, mover engine.Seat, seats [maxSeats]*Features) Race {
	r := Race{Layout: layout, Mover: mover}
	for seat, f := range seats {
		if f != nil {
			r.Needs[seat] = m.Need(f)
		}
	}
	return r
}

// Observe returns the features of each seat, or nil for one that is not racing.
func Observe(g *engine.Game, mover engine.Seat) (all [maxSeats]*Features) {
	const targetRows = 4
	rules, position := g.Rules(), g.Position()
	marbles, seats := eval.NewMarbles(position, eval.Basic()), engine.Seat(rules.Layout.Seats())
	for seat := range seats {
		if s := g.State().Seats[seat]; s.Home || s.Out != "" {
			continue
		}
		var m [measures]float64
		m[constant], m[wait] = 1, float64((seat-mover-1+seats)%seats)/float64(seats)
		m[distance] = float64(rules.Distance(position, seat))
		for _, path := range rules.LegalPaths(position, seat) {
			m[bestGain] = max(m[bestGain], float64(marbles.Gain(path.Move()))/eval.Move)
		}
		sets := rules.Layout.Sets(seat)
		for _, set := range sets {
			m[evaluation] += float64(marbles.Left(set)) / eval.Move
			rear := 0.0
			for _, h := range marbles.Of(set) {
				steps := float64(eval.StepsToGo[set][h])
				rear, m[straggling] = max(rear, steps), m[straggling]+steps*steps
				if steps >= targetRows {
					m[crowding] += takenNeighbors(position, h)
				}
			}
			m[rearmost] += rear
			if len(marbles.Of(set.Opposite())) == 0 {
				m[unopposed]++
			}
			for _, h := range marbles.Of(set.Opposite()) {
				m[oncoming] += float64(max(eval.StepsToGo[set.Opposite()][h]-targetRows, 0))
			}
		}

		early := min(max(m[evaluation]/float64(farthest*len(sets)), 0), 1)
		all[seat] = new(Features)
		for i, x := range m {
			all[seat][i], all[seat][measures+i] = early*x, (1-early)*x
		}
	}
	return all
}

func takenNeighbors(p engine.Position, h engine.Hole) (count float64) {
	for _, next := range engine.Star.Neighbors(h) {
		if _, taken := p.At(next); taken {
			count++
		}
	}
	return count
}
