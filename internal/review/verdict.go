package review

import (
	"github.com/sternhalma/sternhalma/engine"
)

// Review is what the bots have said of a game so far.
type Review struct {
	Moves []Verdict // from the first
	Done  bool
}

// Verdict is what they say of one move. Package bot explains the figures.
type Verdict struct {
	Ply         int
	Seat        engine.Seat
	Score, Loss float64
	Judgement   string
	Best        engine.Path
}
