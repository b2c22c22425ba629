package engine

// UncheckedGame gives a seat the turn in any position, even one from the middle of a game with sets gone
// or seats home, which NewGame would refuse.
func UncheckedGame(r Rules, p Position, turn Seat) Game {
	return Game{rules: r, seating: r.Layout.seating(), state: State{Position: p, Turn: turn}}
}

// Walk counts the leaves of a move tree as other move generators do: it plays a move by shifting
// the marble and passing the turn, keeps no score, and lists the last ply's moves without playing
// them. Each seat must have one set. The game ends up as it was.
func (g *Game) Walk(depth int, room []Move) uint64 {
	moves := g.AppendMoves(room)
	if depth == 1 {
		return uint64(len(moves))
	}
	turn := g.state.Turn
	marbles := &g.state.Position.sets[g.seating.sets[turn][0]]
	g.state.Turn = (turn + 1) % g.seating.seats()
	var leaves uint64
	for _, m := range moves {
		marbles.flip(m.From)
		marbles.flip(m.To)
		leaves += g.Walk(depth-1, moves[len(moves):])
		marbles.flip(m.From)
		marbles.flip(m.To)
	}
	g.state.Turn = turn
	return leaves
}
