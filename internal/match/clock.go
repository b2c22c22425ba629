package match

import (
	"time"

	"github.com/sternhalma/sternhalma/engine"
)

// Clock gives a time for each turn, or a bank with an increment. The zero Clock is no clock.
type Clock struct {
	Turn      time.Duration
	Initial   time.Duration
	Increment time.Duration
}

// IsZero reports whether the game is played without a clock.
func (c Clock) IsZero() bool { return c == Clock{} }

func (c Clock) start() time.Duration { return max(c.Turn, c.Initial) }

func (c Clock) afterMove(left time.Duration) time.Duration {
	if c.Turn > 0 {
		return c.Turn
	}
	return left + c.Increment
}

// endTurn charges the seat whose turn it is for its time, and starts the clock of the next turn.
func (g *Game) endTurn(now time.Time) {
	s := &g.Seats[g.State.Turn]
	s.TimeLeft = max(0, s.TimeLeft-max(0, now.Sub(g.TurnStartedAt)))
	g.TurnStartedAt, g.turnBegan = now, true
}

// Deadline returns when the seat whose turn it is runs out of time, or zero if it cannot.
// A bot cannot: if it is late, the server is to blame.
func (g *Game) Deadline() time.Time {
	if g.Status != Active || g.Clock.IsZero() || g.BotToMove() != 0 {
		return time.Time{}
	}
	return g.TurnStartedAt.Add(g.Seats[g.State.Turn].TimeLeft)
}

// DueAt returns when [Game.ApplyDeadline] will have something to do, or zero for never.
func (g *Game) DueAt() time.Time {
	if g.Status == Waiting {
		return g.ExpiresAt
	}
	return g.Deadline()
}

// ApplyDeadline expires a waiting game, or times a seat out, if that is due. It must come before every other command,
// so that a late move never wins against the clock. The next seat's clock starts now, not at the deadline:
// an outage costs one seat its time, not all of them in a row.
func (g *Game) ApplyDeadline(now time.Time) error {
	switch due := g.DueAt(); {
	case due.IsZero() || now.Before(due):
	case g.Status == Waiting:
		g.abort(abortExpired, now)
	case g.State.Seats[g.State.Turn].Moves == 0:
		g.endTurn(now)
		g.abort(abortTimeout, now)
	default:
		return g.retire(g.State.Turn, engine.Timeout, now)
	}
	return nil
}
