package game

import (
	"time"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
)

// QuickBotLevel is the highest level that answers at once. Those above it think, and take turns at the CPU.
const QuickBotLevel = 3

// BotToMove returns the level of the bot whose turn it is, or 0 if it is no bot's turn.
func (g *Game) BotToMove() int {
	if g.Status != Active {
		return 0
	}
	return g.Seats[g.State.Turn].BotLevel
}

// PersonRacing reports whether any seat that still takes turns is a person's.
func (g *Game) PersonRacing() bool {
	for i, s := range g.Seats {
		if s.Player != nil && g.SeatState(engine.Seat(i)) == Playing {
			return true
		}
	}
	return false
}

// PlayBot makes the move that a bot chose when the game was at the given version.
func (g *Game) PlayBot(version int, m engine.Move, now time.Time) error {
	if g.Version != version || g.BotToMove() == 0 {
		return fault.New(fault.StalePly, "The game changed while the bot was thinking.")
	}
	return g.move(Attempt{Ends: m}, now)
}

// BotLabel is how a record names a bot, with its level after it. An import keeps that as the seat's label.
const BotLabel = "Bot, level "
