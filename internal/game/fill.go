package game

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// Fill gives the open seats to bots of a level. The game starts, unless an invitation is still to be answered.
// It is for the creator; in matchmaking, for the only person seated. Without an open seat it does nothing.
func (g *Game) Fill(player uuid.UUID, level int, coin Coin, now time.Time) error {
	open := g.seatsWhere(Seat.open)
	switch {
	case g.Matchmaking && len(g.SeatsOf(player)) == 0:
		return errNoSeat()
	case !g.Matchmaking && player != g.CreatorID:
		return errNotCreator("give its seats to bots")
	case g.Rated:
		return fault.New(fault.CannotFill, "A rated game has no bots. Leave it, and create one that is not rated.")
	case g.Over() && g.StartedAt.IsZero() || g.Imported:
		return g.errNotActive()
	case len(open) == 0:
		return nil
	case g.Matchmaking && slices.ContainsFunc(g.Seats, func(s Seat) bool { return s.hasPlayer() && !s.names(player) }):
		return fault.New(fault.CannotFill, "Others are waiting here for people. Wait with them, or leave and create a game with bots.")
	}
	for _, seat := range open {
		g.Seats[seat].BotLevel = level
		g.record(Event{Type: BotSeated, Seat: seat}, now)
	}
	return g.startIfFull(coin, now)
}

func errNotCreator(action string) error {
	return fault.New(fault.Forbidden, "Only the game's creator may %s. Use their token.", action)
}
