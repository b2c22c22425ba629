package engine

// UncheckedGame gives a seat the turn in any position, even one from the middle of a game with sets gone
// or seats home, which NewGame would refuse.
func UncheckedGame(r Rules, p Position, turn Seat) Game {
	return Game{rules: r, seating: r.Layout.seating(), state: State{Position: p, Turn: turn}}
}
