package bot

import (
	"context"
	"math"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/forecast"
)

// Chances holds each seat's chance that its side finishes first, from 0 to 1, rounded to three decimals.
// Teammates have the same chance, so it is the sides' chances that add up to 1. Sides that have tied for
// first place share it equally. Seats that the layout lacks have 0.
type Chances [maxSeats]float64

// Standing is how a game stands after a move.
type Standing struct {
	// Score is the score of the mover's side.
	Score   float64
	Chances Chances
}

// Assess returns the score and the chances that [Judge] gives a move, without comparing it with any
// other, in about a millisecond. The error is that of [engine.Game.Play].
func Assess(g engine.Game, played engine.Move) (Standing, error) {
	after := g
	if _, err := after.Play(played); err != nil {
		return Standing{}, err
	}
	t := newTurn(context.Background(), &g, scoring)
	return t.standing(t.raceAfter(played), played, 0), nil
}

// lastMoves is the work that goes into counting the moves of a seat that is nearly home.
var lastMoves = level{nodes: 2_000, beam: narrowestBeam}

// raceAfter estimates what each seat needs after a move. It depends on the position alone, and not on
// a search for the mover, so the chances of successive plies are comparable.
func (t *turn) raceAfter(m engine.Move) forecast.Race {
	g := t.root.game
	g.PlayUnchecked(m)
	race := forecast.Race{Layout: t.rules.Layout, Mover: t.seat, Needs: forecast.Needs(&g)}
	for _, seat := range t.racing {
		if race.Needs[seat].Mean == 0 || t.rules.Distance(g.Position(), seat) > lastSteps {
			continue
		}
		// The game may be over, so the plan is made in a new one.
		if own, err := engine.GameAt(t.rules, g.Position(), seat); err == nil && own.Turn() == seat {
			p := newTurn(context.WithoutCancel(t.ctx), &own, lastMoves)
			if plan, found := p.finish(p.legalMoves()); found {
				race.Needs[seat] = forecast.Need{Mean: float64(plan.Depth)}
			}
		}
	}
	return race
}

// standing returns the standing after m, given the race after some move, and the hundredths of a move
// by which m is better than that one.
func (t *turn) standing(race forecast.Race, m engine.Move, better int) Standing {
	var next node
	next.follow(&t.root, m, 0)
	seats := next.game.State().Seats

	_, margin := race.Outcome()
	s := Standing{Score: (math.Round(100*margin) + float64(better)) / 100}
	if me := seats[t.seat]; me.Out != "" || next.game.Over() && !me.Home {
		s.Score = inMoves(t.finalLead(&next))
	}

	// The loss of one side is the gain of the others, which keeps every need positive.
	for _, seat := range t.racing {
		if need := &race.Needs[seat]; need.Mean > 0 && t.ours[seat] == (better < 0) || better < 0 && seat == t.seat {
			need.Mean += math.Abs(float64(better)) / 100
		}
		if seats[seat].Out != "" {
			race.Needs[seat] = forecast.Need{}
		}
	}
	s.Chances, _ = race.Outcome()
	if won, decided := firstPlaces(t.rules.Layout, next.game.State()); decided {
		s.Chances = won
	}
	for seat, chance := range s.Chances {
		s.Chances[seat] = math.Round(1000*chance) / 1000
	}
	return s
}

// firstPlaces returns the chances of a game in which some side has rank 1.
func firstPlaces(layout engine.Layout, state engine.State) (chances Chances, decided bool) {
	sides := map[int]bool{}
	for seat, s := range state.Seats {
		if s.Rank == 1 {
			sides[layout.Side(engine.Seat(seat))] = true
		}
	}
	for seat, s := range state.Seats {
		if s.Rank == 1 {
			chances[seat] = 1 / float64(len(sides))
		}
	}
	return chances, len(sides) > 0
}
