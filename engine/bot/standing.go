package bot

import (
	"context"
	"math"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/forecast"
)

// Chances holds each seat's chance that its side finishes first, from 0 to 1, rounded to three decimals.
// Teammates have the same chance, so it is the sides' chances that add up to 1. Sides that have tied for
// first place share it equally. So do sides that were already home in a game from [engine.GameAt], since
// a position does not tell which came first. Seats that the layout lacks have 0.
type Chances [maxSeats]float64

// Standing is how a game stands after a move.
type Standing struct {
	// Score is the score of the mover's side.
	Score   float64
	Chances Chances
}

// Assess returns the score and the chances that [Judge] gives a move, without comparing it with any
// other, in a few milliseconds at most. The error is that of [engine.Game.Play].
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
	race := forecast.After(&g, t.seat)
	for _, seat := range t.racing {
		if need := &race.Needs[seat]; need.Mean > 0 && t.rules.Distance(g.Position(), seat) <= lastSteps {
			*need = plannedNeed(&g, seat, *need)
		}
	}
	return race
}

// plannedNeed improves on an estimate by planning the seat's way home, if it can.
func plannedNeed(g *engine.Game, seat engine.Seat, estimate forecast.Need) forecast.Need {
	own, err := engine.GameAt(g.Rules(), g.Position(), seat) // g may be over
	if err != nil {
		return estimate
	}
	t := newTurn(context.Background(), &own, lastMoves)
	moves := t.legalMoves()
	slices.SortStableFunc(moves, func(a, b candidate) int { return b.gain - a.gain })
	plan, found := t.finish(moves)
	switch {
	case !found:
		return estimate
	case g.Over() || t.hasPassed(0) || plan.Depth == 1 && g.Turn() == seat:
		return forecast.Need{Mean: float64(plan.Depth)}
	default: // others may yet block the way, or shorten it
		return forecast.Need{Mean: float64(plan.Depth), Spread: estimate.Spread / 2}
	}
}

// standing returns the standing after m. The race may be that after another move, and better is then the
// hundredths of a move by which m is better than that one. It is negative if m is worse.
func (t *turn) standing(race forecast.Race, m engine.Move, better int) Standing {
	var next node
	next.follow(&t.root, m, 0)
	seats := next.game.State().Seats

	_, margin := race.Outcome()
	s := Standing{Score: (math.Round(100*margin) + float64(better)) / 100}
	// The race does not tell the result of a seat that is put out, or of a game that ends before the seat has won it.
	if me := seats[t.seat]; me.Out != "" || next.game.Over() && (!me.Home || next.game.State().Ending != engine.Home) {
		s.Score = inMoves(t.finalLead(&next))
	}

	// A worse move holds up the mover's side. A better one holds up its rivals, so that no need falls below 0.
	for _, seat := range t.racing {
		if seats[seat].Home || seats[seat].Out != "" {
			race.Needs[seat] = forecast.Need{}
		} else if t.ours[seat] == (better < 0) {
			race.Needs[seat].Mean += math.Abs(float64(better)) / 100
		}
	}
	s.Chances, _ = race.Outcome()
	if won, decided := t.firstPlaces(next.game.State()); decided {
		s.Chances = won
	}
	for seat, chance := range s.Chances {
		s.Chances[seat] = math.Round(1000*chance) / 1000
	}
	return s
}

// firstPlaces returns the chances of a game in which some side has rank 1.
func (t *turn) firstPlaces(state engine.State) (chances Chances, decided bool) {
	layout, sides := t.rules.Layout, map[int]bool{}
	for seat, s := range t.root.game.State().Seats {
		alreadyHome := !t.knowsHistory() && s.Rank != 0 && s.Out == ""
		if alreadyHome || state.Seats[seat].Rank == 1 {
			sides[layout.Side(engine.Seat(seat))] = true
		}
	}
	for seat := range engine.Seat(layout.Seats()) {
		if sides[layout.Side(seat)] {
			chances[seat] = 1 / float64(len(sides))
		}
	}
	return chances, len(sides) > 0
}
