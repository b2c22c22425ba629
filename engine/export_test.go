package engine

// GameAt gives a seat the turn in any position, even one from the middle of a game with sets gone
// or seats home, which NewGame would refuse.
func GameAt(r Rules, p Position, turn Seat) Game {
	return Game{rules: r, seating: r.Layout.seating(), state: State{Position: p, Turn: turn}}
}
