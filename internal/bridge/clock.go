package bridge

import (
	"slices"
	"time"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/ccp"
)

const (
	// noClock is the time left in a game without a clock: more than any clock gives.
	noClock = 100 * 365 * 24 * time.Hour
	// leastMoveTime and leastGrace keep a clock that is running out from making a sound engine look hung.
	leastMoveTime = 10 * time.Millisecond
	leastGrace    = time.Second
)

// allow returns how long the engine is told to think in one of its games, and when it is given up.
// Both leave time for another try, and for its other games. But the last try waits as long as its own clock allows,
// or one short clock would have a slow engine resign all its games.
func (b *bridge) allow(g client.Game, games []client.Game, now time.Time, lastTry bool) (moveTime, timeout time.Duration) {
	free := timePerMove(games, b.me, now)
	moveTime = max(free/3, leastMoveTime)
	if c := g.Clock; c != nil && c.InitialSeconds != nil {
		var increment time.Duration
		if c.IncrementSeconds != nil {
			increment = time.Duration(*c.IncrementSeconds) * time.Second
		}
		moveTime = min(moveTime, max(ccp.BankShare(timeLeft(g, b.me, now), increment), leastMoveTime))
	}
	moveTime = min(moveTime, b.MoveTime)
	if lastTry {
		free = timeLeft(g, b.me, now)
	}
	return moveTime, moveTime + min(b.Grace, max(free/2-moveTime, leastGrace))
}

// timePerMove returns the most that each move could take, if all the games needed one now, and had them in order of urgency.
// Games where the opponent is to move count too, since the turn may come back while the engine thinks.
func timePerMove(games []client.Game, player string, now time.Time) time.Duration {
	var left []time.Duration
	for _, g := range games {
		left = append(left, timeLeft(g, player, now))
	}
	slices.Sort(left)
	least := noClock
	for i, d := range left {
		least = min(least, d/time.Duration(i+1))
	}
	return least
}

// timeLeft returns what a player has for their next move, by the server's clock.
func timeLeft(g client.Game, player string, now time.Time) time.Duration {
	switch seat := seatOf(g, player); {
	case seat == nil || seat.TimeLeftMs == nil:
		return noClock
	case isTurnOf(g, player) && g.Deadline != nil:
		return max(0, g.Deadline.Sub(now))
	default:
		return time.Duration(*seat.TimeLeftMs) * time.Millisecond
	}
}
