package engine

import (
	"fmt"
	"slices"
)

// Refusal is why a move is illegal. A move gets the first that applies, in the order of the constants;
// after the first three, a path is checked one hop at a time.
type Refusal string

// The refusals.
const (
	UnknownHole            Refusal = "unknown_hole"              // a hole is not on this board
	NoMarble               Refusal = "no_marble"                 // the origin is empty
	NotYourMarble          Refusal = "not_your_marble"           // the marble is another seat's
	RevisitsHole           Refusal = "revisits_hole"             // a path returns to its origin or an earlier landing
	HoleOccupied           Refusal = "hole_occupied"             // a landing hole holds a marble
	StepInChain            Refusal = "step_in_chain"             // a path of several hops includes a step
	NotAJump               Refusal = "not_a_jump"                // a hop is no straight line with a marble at its middle
	ExtendedJumpNotAllowed Refusal = "extended_jump_not_allowed" // a long jump needs Rules.ExtendedJumps
	JumpBlocked            Refusal = "jump_blocked"              // a second marble is in the way of a long jump
	SameMarbleTwice        Refusal = "same_marble_twice"         // a chain jumps one marble again
	LeavesTarget           Refusal = "leaves_target"             // Rules.TargetLock holds the marble in its target
	Unreachable            Refusal = "unreachable"               // no step or chain joins a Move's holes
)

// IllegalMoveError is the refusal of a move or a path.
type IllegalMoveError struct {
	Reason Refusal
	// Hop is the first hop at fault in a path, counted from 1. It is 0 for a [Move], and for a path
	// too short to have a hop.
	Hop int

	detail string
}

// Error says what is wrong, and with which holes.
func (e *IllegalMoveError) Error() string {
	if e.detail == "" {
		return "illegal move: " + string(e.Reason)
	}
	return e.detail
}

func refuse(reason Refusal, hop int, format string, args ...any) error {
	return &IllegalMoveError{reason, hop, fmt.Sprintf(format, args...)}
}

// checkMove returns the canonical path of a legal move by the seat to move.
func (g *Game) checkMove(m Move) (Path, error) {
	for _, h := range [...]Hole{m.From, m.To} {
		if err := g.checkHole(h, 0); err != nil {
			return nil, err
		}
	}
	set, err := g.checkMarble(m.From, 0)
	if err != nil {
		return nil, err
	}
	t := g.terrain()
	if err := t.checkEmpty(m.To, 0); err != nil {
		return nil, err
	}
	if err := t.checkLock(set, m, 0); err != nil {
		return nil, err
	}
	path := t.canonicalPath(set, m)
	if path == nil {
		return nil, refuse(Unreachable, 0, "no step or chain of jumps leads from %s to %s", m.From, m.To)
	}
	return path, nil
}

// checkPath returns nil for a legal path by the seat to move.
func (g *Game) checkPath(path Path) error {
	if len(path) < 2 {
		return refuse(NotAJump, 0, "a path needs at least two holes: where the marble is, and where it lands")
	}
	for i, h := range path {
		if err := g.checkHole(h, max(i, 1)); err != nil {
			return err
		}
	}
	set, err := g.checkMarble(path[0], 1)
	if err != nil {
		return err
	}
	t := g.terrain()
	t.lift(path[0])
	for hop := 1; hop < len(path); hop++ {
		if err := t.checkHop(path, hop); err != nil {
			return err
		}
		if err := t.checkLock(set, Move{path[hop-1], path[hop]}, hop); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) checkHole(h Hole, hop int) error {
	switch {
	case !h.valid():
		return refuse(UnknownHole, hop, "the move names a hole that does not exist; holes run from a5 to q13")
	case !g.rules.Board.Contains(h):
		return refuse(UnknownHole, hop, "%s is not on the %s board", h, g.rules.Board)
	}
	return nil
}

// checkMarble returns the set of the marble in h, if the seat to move plays it.
func (g *Game) checkMarble(h Hole, hop int) (Corner, error) {
	set, ok := g.state.Position.At(h)
	switch {
	case !ok:
		return 0, refuse(NoMarble, hop, "there is no marble in %s", h)
	case !slices.Contains(g.seating.sets[g.state.Turn], set):
		return 0, refuse(NotYourMarble, hop, "the marble in %s is of the set %s, which seat %d does not play", h, set, g.state.Turn)
	}
	return set, nil
}

func (t *terrain) checkEmpty(h Hole, hop int) error {
	if t.occupied.has(h) {
		return refuse(HoleOccupied, hop, "%s already holds a marble", h)
	}
	return nil
}

func (t *terrain) checkLock(set Corner, m Move, hop int) error {
	if t.locks(set, m.From) && !t.locks(set, m.To) {
		return refuse(LeavesTarget, hop, "%s is in the marble's target, and the target lock keeps it from leaving for %s", m.From, m.To)
	}
	return nil
}

func (t *terrain) checkHop(path Path, hop int) error {
	from, to := path[hop-1], path[hop]
	if slices.Contains(path[:hop], to) {
		return refuse(RevisitsHole, hop, "the marble has already been in %s during this move", to)
	}
	if err := t.checkEmpty(to, hop); err != nil {
		return err
	}
	length, over := from.Distance(to), middle(from, to)
	switch {
	case length == 1 && len(path) == 2:
		return nil
	case length == 1:
		return refuse(StepInChain, hop, "%s-%s is a step, and a step must be the whole move", from, to)
	case over == NoHole:
		return refuse(NotAJump, hop, "%s-%s is not a jump: it is not a straight line with a hole at its middle", from, to)
	case !t.occupied.has(over):
		return refuse(NotAJump, hop, "%s-%s is not a jump: there is no marble in %s to jump", from, to, over)
	case length > 2 && !t.extendedJumps:
		return refuse(ExtendedJumpNotAllowed, hop, "%s-%s jumps %s from a distance, which needs extended jumps", from, to, over)
	}
	for h := range t.occupied.all {
		if h != over && from.Distance(h)+h.Distance(to) == length {
			return refuse(JumpBlocked, hop, "the marble in %s blocks the jump %s-%s over %s", h, from, to, over)
		}
	}
	if slices.Contains(path[:hop].Over(), over) {
		return refuse(SameMarbleTwice, hop, "%s-%s jumps the marble in %s a second time", from, to, over)
	}
	return nil
}
