package game

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
)

// CalledOff is why a game is aborted when a player ends it before it is under way.
const CalledOff = "called_off"

// CallOff aborts an active game for a seated player. For a game that is called off already, it does nothing.
func (g *Game) CallOff(player uuid.UUID, now time.Time) error {
	own := g.SeatsOf(player)
	switch {
	case len(own) == 0:
		return errNoSeat()
	case g.inTournament():
		return fault.New(fault.CannotAbort, "A tournament's game needs a result. To stop playing, resign or offer a draw.")
	case g.AbortReason == CalledOff:
		return nil
	case g.Status == Finished:
		return fault.New(fault.TooLate, "The game is finished, and keeps its result.")
	case g.Status != Active:
		return g.errNotActive()
	case g.underWay():
		return fault.New(fault.TooLate, "Every seat has moved, or one is out or home. To stop playing, resign or offer a draw.")
	}
	g.endTurn(now)
	g.abort(CalledOff, own[0], now)
	return nil
}

// underWay reports whether every seat has moved, or any is out or home.
func (g *Game) underWay() bool {
	seats := g.State.Seats[:len(g.Seats)]
	return !slices.ContainsFunc(seats, func(s engine.SeatState) bool { return s.Moves == 0 }) ||
		slices.ContainsFunc(seats, func(s engine.SeatState) bool { return s.Home || s.Out != "" })
}

// CallOff aborts the game, unless it is too late for that. The seat may be NoSeat if it is not known.
func (im *Importer) CallOff(by engine.Seat) {
	if g := im.game; g.Status == Active && !g.underWay() {
		g.abort(CalledOff, by, im.now)
	}
}
