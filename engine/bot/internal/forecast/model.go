package forecast

import (
	"math"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/eval"
)

// Needs estimates the moves that each racing seat needs.
func Needs(g *engine.Game) (needs [maxSeats]Need) {
	layout, table, perMove := g.Rules().Layout, eval.Trained(g.Position()), 100.0
	if table == nil || layout.Seats() == 2 || layout == engine.ThreeDouble {
		table, perMove = eval.Basic(), 80
	}
	marbles := eval.NewMarbles(g.Position(), table)
	for seat := range engine.Seat(layout.Seats()) {
		if s := g.State().Seats[seat]; s.Home || s.Out != "" {
			continue
		}
		left := 0
		for _, set := range layout.Sets(seat) {
			left += marbles.Left(set)
		}
		mean := max(float64(left)/perMove, 1)
		needs[seat] = Need{mean, (0.35 + 0.06*float64(layout.Seats())) * math.Sqrt(mean)}
	}
	return needs
}
