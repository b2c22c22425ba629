package engine

import (
	"errors"
	"fmt"
)

var (
	// ErrGameOver refuses any change to a game that has ended.
	ErrGameOver = errors.New("the game is over")
	// ErrNotRacing refuses [Game.Leave] for a seat that is already home or out.
	ErrNotRacing = errors.New("the seat is already home or out")
)

// Game is a game under way or over. Get one from [NewGame] or [ResumeGame]; the zero value is not usable.
//
// It is a plain value: assigning it forks the game, without allocating. A method that returns an
// error has changed nothing. Goroutines may share a Game only while none of them changes it.
type Game struct {
	rules   Rules
	seating *seating
	state   State
}

// NewGame starts a game from a position, usually [Layout.Start]. Every set of the layout needs its 10
// marbles, and no seat may be home. If first cannot move, the turn passes on; if no seat can, the
// game is over at once with [NoMoves].
func NewGame(r Rules, start Position, first Seat) (Game, error) {
	if err := r.ValidatePosition(start); err != nil {
		return Game{}, err
	}
	g := Game{rules: r, seating: r.Layout.seating(), state: State{Position: start}}
	if err := g.checkSeat(first); err != nil {
		return Game{}, err
	}
	for seat := range g.seating.seats() {
		for _, set := range g.seating.sets[seat] {
			if start.sets[set].isEmpty() {
				return Game{}, fmt.Errorf("set %d (%s) needs %d marbles to start a game, not 0", set, set, setSize)
			}
		}
		if g.fillsTargets(seat) {
			return Game{}, fmt.Errorf("seat %d is already home, so a game cannot start from this position", seat)
		}
		g.state.Seats[seat].BestDistance = g.distance(seat)
	}
	g.offerTurn(first)
	return g, nil
}

// Rules returns the rules that the game is played by.
func (g *Game) Rules() Rules { return g.rules }

// State returns a copy of all that changes in the game.
func (g *Game) State() State { return g.state }

// Position returns where the marbles are now.
func (g *Game) Position() Position { return g.state.Position }

// Turn returns the seat to move, which always has a legal move, or NoSeat if the game is over.
func (g *Game) Turn() Seat { return g.state.Turn }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.state.Ending != "" }

// AppendMoves appends each legal move of the seat to move, once, and returns the extended slice.
// It does not allocate while moves has room, and is fastest with room for 512 more. The same state
// gives the same order, but the order is otherwise unspecified; [Rules.LegalPaths] is sorted.
func (g *Game) AppendMoves(moves []Move) []Move {
	var t terrain
	t.survey(&g.rules, &g.state.Position)
	return t.appendMoves(moves, &g.state.Position, g.seating.setsOf(g.state.Turn))
}

// Play makes a move for the seat to move and returns its canonical path.
// The error is an [*IllegalMoveError] or [ErrGameOver].
func (g *Game) Play(m Move) (Path, error) {
	if g.Over() {
		return nil, ErrGameOver
	}
	path, err := g.checkMove(m)
	if err != nil {
		return nil, err
	}
	g.apply(m)
	return path, nil
}

// PlayPath makes a move for the seat to move by exactly this route, canonical or not. The error is
// an [*IllegalMoveError] or [ErrGameOver]. A path of fewer than two holes is refused with [NotAJump].
func (g *Game) PlayPath(path Path) error {
	if g.Over() {
		return ErrGameOver
	}
	if err := g.checkPath(path); err != nil {
		return err
	}
	g.apply(path.Move())
	return nil
}

// Leave puts a seat and its teammate out of the game, whoever's turn it is. The reason must be
// [Resigned] or [Timeout]. It returns [ErrGameOver], or [ErrNotRacing] for a seat that is home or out.
func (g *Game) Leave(seat Seat, reason Ending) error {
	if reason != Resigned && reason != Timeout {
		return fmt.Errorf("a seat can leave as %q or %q, not as %q", Resigned, Timeout, reason)
	}
	if err := g.checkSeat(seat); err != nil {
		return err
	}
	switch {
	case g.Over():
		return ErrGameOver
	case !g.state.Seats[seat].racing():
		return ErrNotRacing
	}
	g.putOut(seat, reason)
	if !g.Over() {
		g.offerTurn(g.state.Turn)
	}
	return nil
}

func (g *Game) checkSeat(seat Seat) error {
	if !g.seating.has(seat) {
		return fmt.Errorf("the layout %s has seats 0 to %d, not %d", g.rules.Layout, g.seating.seats()-1, seat)
	}
	return nil
}

func (g *Game) terrain() terrain { return newTerrain(&g.rules, &g.state.Position) }

func (g *Game) distance(seat Seat) int { return g.state.Position.distance(g.seating.sets[seat]) }

// apply makes a move that is known to be legal.
func (g *Game) apply(m Move) {
	mover, before := g.state.Turn, g.state.Position
	set, _ := before.At(m.From)
	g.state.Position.sets[set].flip(m.From)
	g.state.Position.sets[set].flip(m.To)
	g.state.Ply++
	seat := &g.state.Seats[mover]
	seat.Moves++
	g.countStall(mover, &before, advances(set, m))

	g.bringHome(m.To)
	if limit := g.rules.StallLimit; limit > 0 && seat.Stalls >= limit && !seat.Home && !g.Over() {
		g.putOut(mover, Stalled)
	}
	if !g.Over() {
		g.offerTurn(mover + 1)
	}
}

// offerTurn gives the turn to the first seat, from this one on, that is racing and can move.
// It ends the game if there is none, or if that seat has used all its moves.
func (g *Game) offerTurn(from Seat) {
	seats := g.seating.seats()
	for i := range seats {
		seat := (from + i) % seats
		switch s := &g.state.Seats[seat]; {
		case !s.racing() || !g.canMove(seat):
			continue
		case s.Moves >= g.rules.TurnLimit:
			g.end(TurnLimit)
		default:
			g.state.Turn = seat
		}
		return
	}
	g.end(NoMoves)
}

func (g *Game) canMove(seat Seat) bool {
	var t terrain
	t.survey(&g.rules, &g.state.Position)
	return t.anyMove(&g.state.Position, g.seating.sets[seat], func(Corner, Move) bool { return true })
}

// advances reports whether a move lowers the distance of the set.
func advances(set Corner, m Move) bool { return stepsToGo[set][m.To] < stepsToGo[set][m.From] }

// countStall updates the stall count of a seat that has just moved from the position before.
func (g *Game) countStall(seat Seat, before *Position, advanced bool) {
	s := &g.state.Seats[seat]
	if advanced {
		if distance := g.distance(seat); distance < s.BestDistance {
			s.BestDistance, s.Stalls = distance, 0
		}
		return
	}
	var t terrain
	t.survey(&g.rules, before)
	if g.spoils(seat) || t.anyMove(before, g.seating.sets[seat], advances) {
		s.Stalls++
	}
}

// spoils reports whether a marble of the seat is in a target of another side, racing or not.
func (g *Game) spoils(seat Seat) bool {
	var marbles bitboard
	for _, set := range g.seating.sets[seat] {
		marbles = marbles.or(g.state.Position.sets[set])
	}
	for other := range g.seating.seats() {
		for _, set := range g.seating.sets[other] {
			if !marbles.and(targets[set]).isEmpty() && !g.seating.teammates(seat, other) {
				return true
			}
		}
	}
	return false
}
