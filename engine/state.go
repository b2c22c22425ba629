package engine

import (
	"errors"
	"fmt"
	"slices"
)

// Ending is what ended a game, or put a seat out of it.
type Ending string

// The endings.
const (
	Home      Ending = "home"       // a side finished
	Resigned  Ending = "resigned"   // a seat gave up
	Timeout   Ending = "timeout"    // a seat ran out of time
	Stalled   Ending = "stalled"    // a seat reached Rules.StallLimit
	TurnLimit Ending = "turn_limit" // the turn came to a seat with no moves left under Rules.TurnLimit
	NoMoves   Ending = "no_moves"   // no seat in the race can move
)

// State is all that changes during a game. Store it with the [Rules], and [ResumeGame] carries on from it.
type State struct {
	Position Position
	Turn     Seat         // NoSeat once the game is over
	Ply      int          // the number of moves made, by all seats
	Ending   Ending       // "" while the game is running
	Seats    [6]SeatState // those that the layout lacks stay zero
}

// SeatState is how one seat stands.
type SeatState struct {
	// Home stays true from the moment that all the seat's sets are home together.
	Home bool
	// Out is Resigned, Timeout or Stalled once the seat or its teammate has left, and otherwise "".
	Out Ending
	// Moves is the number of moves that the seat has made.
	Moves int
	// Stalls is the stall count. It is kept even if the rules set no limit on it.
	Stalls int
	// BestDistance is the lowest distance that the seat has had in this game.
	BestDistance int
	// Rank is the place of the seat's side, from 1. It is 0 until the side finishes or is out, or
	// the game ends.
	Rank int
}

// racing reports whether the seat still takes turns in a running game.
func (s *SeatState) racing() bool { return !s.Home && s.Out == "" }

// ResumeGame returns the game that [Game.State] was taken from. It refuses rules and positions that
// are not valid, and a state that contradicts them or itself. It replays nothing.
func ResumeGame(r Rules, s State) (Game, error) {
	if err := r.ValidatePosition(s.Position); err != nil {
		return Game{}, err
	}
	g := Game{rules: r, seating: r.Layout.seating(), state: s}
	if err := g.validateState(); err != nil {
		return Game{}, fmt.Errorf("cannot resume the game: %w", err)
	}
	return g, nil
}

func (g *Game) validateState() error {
	s := &g.state
	moves := 0
	for seat := range Seat(maxSeats) {
		if err := g.validateSeat(seat); err != nil {
			return fmt.Errorf("seat %d %w", seat, err)
		}
		moves += s.Seats[seat].Moves
	}
	switch {
	case s.Ply != moves:
		return fmt.Errorf("the ply is %d, but the seats have made %d moves", s.Ply, moves)
	case !slices.Contains([]Ending{"", Home, Resigned, Timeout, Stalled, TurnLimit, NoMoves}, s.Ending):
		return fmt.Errorf("%q is not an ending", s.Ending)
	case g.Over() && s.Turn != NoSeat:
		return errors.New("the game is over, but a seat has the turn")
	case g.Over():
		return nil
	case !g.seating.has(s.Turn) || !s.Seats[s.Turn].racing() || !g.canMove(s.Turn) || s.Seats[s.Turn].Moves == g.rules.TurnLimit:
		return fmt.Errorf("seat %d has the turn, but cannot move", s.Turn)
	case g.raceIsDecided():
		return errors.New("the race is decided, but the game has no ending")
	}
	return nil
}

// validateSeat returns an error that continues a sentence about the seat.
func (g *Game) validateSeat(seat Seat) error {
	s := &g.state.Seats[seat]
	if !g.seating.has(seat) {
		if *s != (SeatState{}) {
			return errors.New("is not in the layout")
		}
		return nil
	}
	leader := &g.state.Seats[g.seating.side(seat)]
	ranked := g.Over() || s.Out != "" || g.sideIsHome(seat)
	switch {
	case !slices.Contains([]Ending{"", Resigned, Timeout, Stalled}, s.Out):
		return fmt.Errorf("cannot be out as %q", s.Out)
	case s.Moves < 0 || s.Moves > g.rules.TurnLimit || s.Stalls < 0 || s.Stalls > s.Moves:
		return fmt.Errorf("cannot have %d moves and %d stalls", s.Moves, s.Stalls)
	case s.Out != leader.Out || s.Rank != leader.Rank:
		return errors.New("differs from its teammate")
	case s.Rank < 0 || s.Rank > g.seating.sides || ranked != (s.Rank > 0):
		return fmt.Errorf("cannot have the rank %d", s.Rank)
	}
	return g.validateMarbles(seat)
}

func (g *Game) validateMarbles(seat Seat) error {
	s := &g.state.Seats[seat]
	for _, set := range g.seating.sets[seat] {
		switch gone := g.state.Position.sets[set].isEmpty(); {
		case gone && s.Out == "":
			return fmt.Errorf("is not out, but its set %s has no marbles", set)
		case !gone && s.Out != "" && !g.Over():
			return fmt.Errorf("is out, but its set %s is still on the board", set)
		}
	}
	switch {
	case s.BestDistance < 0 || s.Out == "" && s.BestDistance > g.distance(seat):
		return fmt.Errorf("cannot have the best distance %d", s.BestDistance)
	case s.racing() && g.fillsTargets(seat):
		return errors.New("fills its targets, but is not home")
	case s.Home && s.Out == "" && !g.rules.AntiSpoiling && !g.fillsTargets(seat):
		return errors.New("is home, but does not fill its targets")
	}
	return nil
}
