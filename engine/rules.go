package engine

import (
	"fmt"
	"slices"
	"strings"
)

const (
	minStallLimit = 3
	maxStallLimit = 100
	maxTurnLimit  = 1000
	turnsPerSet   = 200
)

// Rules are the options of a game. Begin with [DefaultRules]: the zero value is not valid.
type Rules struct {
	// Layout sets the seats, their sets and the teams.
	Layout Layout
	// Board is Star by default. Diamond needs the layout Two.
	Board Board
	// ExtendedJumps lets a marble jump one that is any distance away along an otherwise empty line,
	// landing equally far behind it. Off by default.
	ExtendedJumps bool
	// TargetLock keeps a marble inside its target once it has landed there. On by default.
	TargetLock bool
	// AntiSpoiling counts marbles of other sides towards filling a target that holds at least one
	// marble of its own set. Off by default.
	AntiSpoiling bool
	// StallLimit puts a seat out when its stall count gets this high: 3 to 100, or 0, the default,
	// for no limit.
	StallLimit int
	// PlayOn continues the game after the first side finishes, until one is left. Off by default.
	PlayOn bool
	// TurnLimit is the most moves that a seat can make: 1 to 1000. The default is 200 for each of
	// a seat's sets.
	TurnLimit int
}

// DefaultRules returns the rules of the boxed game for a layout, with a turn limit added.
func DefaultRules(layout Layout) Rules {
	return Rules{
		Layout:     layout,
		Board:      Star,
		TargetLock: true,
		TurnLimit:  turnsPerSet * len(layout.seating().setsOf(0)),
	}
}

// RulesError names an option that cannot be played.
type RulesError struct {
	Option string // in snake case, such as "stall_limit"
	Detail string // what to change
}

// Error returns the option and the detail.
func (e *RulesError) Error() string { return e.Option + ": " + e.Detail }

// Validate returns a [*RulesError] for the first option that cannot be played, or nil.
func (r Rules) Validate() error {
	switch {
	case r.Layout.Seats() == 0:
		names := make([]string, len(seatings))
		for i, s := range seatings {
			names[i] = string(s.layout)
		}
		return &RulesError{"layout", "must be one of " + strings.Join(names, ", ")}
	case r.Board != Star && r.Board != Diamond:
		return &RulesError{"board", "must be star or diamond"}
	case r.Board == Diamond && r.Layout != Two:
		return &RulesError{"board", "must be star for the layout " + string(r.Layout) + "; diamond needs the layout two"}
	case r.StallLimit != 0 && (r.StallLimit < minStallLimit || r.StallLimit > maxStallLimit):
		return &RulesError{"stall_limit", fmt.Sprintf("must be from %d to %d, or 0 for no limit", minStallLimit, maxStallLimit)}
	case r.TurnLimit < 1 || r.TurnLimit > maxTurnLimit:
		return &RulesError{"turn_limit", fmt.Sprintf("must be from 1 to %d", maxTurnLimit)}
	}
	return nil
}

// ValidatePosition checks that each set of the layout has 10 marbles or none, that no other set has
// any, and that all are on the board. If the rules themselves are not valid, it returns that error.
func (r Rules) ValidatePosition(p Position) error {
	if err := r.Validate(); err != nil {
		return err
	}
	start := r.Layout.Start()
	for set := range Corner(cornerCount) {
		switch n := p.sets[set].count(); {
		case n == 0:
		case start.sets[set].isEmpty():
			return fmt.Errorf("the layout %s has no set %d (%s), so the position cannot hold its marbles", r.Layout, set, set)
		case n != setSize:
			return fmt.Errorf("set %d (%s) needs %d marbles, not %d", set, set, setSize, n)
		}
	}
	if outside := p.occupied().without(*r.Board.holes()); !outside.isEmpty() {
		return fmt.Errorf("the marble in %s is not on the %s board", slices.Sorted(outside.all)[0], r.Board)
	}
	return nil
}

// Distance returns how far a seat has to go. Each of its sets adds its marbles' steps to the tip of
// its target, less 20: that is 120 at the start, and 0 once it fills the target or has left the board.
func (r Rules) Distance(p Position, seat Seat) int {
	return p.distance(r.Layout.seating().setsOf(seat))
}

// LegalPaths returns the canonical path of each move that a seat could make in a position, ordered
// by first hole and then by last. It returns nil if there is none, or no such seat.
func (r Rules) LegalPaths(p Position, seat Seat) []Path {
	var paths []Path
	t := newTerrain(&r, &p)
	moves := t.appendMoves(nil, &p, r.Layout.seating().setsOf(seat))
	slices.SortFunc(moves, Move.compare)
	for _, m := range moves {
		set, _ := p.At(m.From)
		paths = append(paths, t.canonicalPath(set, m))
	}
	return paths
}
