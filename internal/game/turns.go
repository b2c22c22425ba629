package game

import (
	"github.com/sternhalma/sternhalma/engine"
)

// Turn is a moment at which a seat was to move.
type Turn struct {
	Board engine.Game
	Move  *Move // nil if the game ended, or marbles left the board, before the seat moved
}

// Turns replays a game's whole history, and returns its turns in order, without those that were taken back.
func (g *Game) Turns(events []Event) ([]Turn, error) {
	turns := make([]Turn, 0, g.State.Ply+1)
	_, err := g.replay(events, func(e Event, play *engine.Game) {
		if e.Type == TakenBack {
			for turns[len(turns)-1].Board.State().Ply > e.Takeback.Ply {
				turns = turns[:len(turns)-1]
			}
			turns[len(turns)-1].Move = nil
			return
		}
		if e.Type == Moved {
			turns[len(turns)-1].Move = e.Move
		}
		if !play.Over() {
			turns = append(turns, Turn{Board: *play})
		}
	})
	return turns, err
}
