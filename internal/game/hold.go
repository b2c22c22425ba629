package game

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
)

// Hold is a player's claim to their seat, which lapses unless they renew it.
// A seat with the zero Hold is kept for as long as the game waits.
type Hold struct {
	For   time.Duration
	Until time.Time
}

// HoldOf returns a seat's hold, which counts only while the game waits.
func (g *Game) HoldOf(seat engine.Seat) Hold {
	if s := g.Seats[seat]; g.Status == Waiting && s.Player != nil {
		return s.Hold
	}
	return Hold{}
}

func (g *Game) isHeld(seat engine.Seat) bool { return g.HoldOf(seat).For > 0 }

// hold holds a seat from now. A length of zero leaves it as it is.
func (g *Game) hold(seat engine.Seat, length time.Duration, now time.Time) {
	if length > 0 && g.Status == Waiting {
		g.Seats[seat].Hold = Hold{For: length, Until: now.Add(length)}
		g.revise()
		g.expireWithHolds()
	}
}

// allHold reports whether someone is seated in a game of matchmaking, and everyone who is has a hold.
func (g *Game) allHold() bool {
	seated := g.seatsWhere(Seat.hasPlayer)
	return g.Matchmaking && len(seated) > 0 && !slices.ContainsFunc(seated, func(seat engine.Seat) bool { return !g.isHeld(seat) })
}

// expireWithHolds has the game wait until its last hold lapses, unless a player without one expects the usual limit.
func (g *Game) expireWithHolds() {
	if g.allHold() {
		g.ExpiresAt = slices.MaxFunc(g.Seats, func(a, b Seat) int { return a.Hold.Until.Compare(b.Hold.Until) }).Hold.Until
	}
}

// Renew holds a player's seat for as long again, or if they created the game with a time to wait, restarts that.
// It is no event. With nothing to renew, as in a game that has started, it does nothing.
func (g *Game) Renew(player uuid.UUID, now time.Time) error {
	own, created := g.SeatsOf(player), player == g.CreatorID && !g.Matchmaking
	switch {
	case len(own) == 0 && !created || g.Over() && g.StartedAt.IsZero():
		return fault.New(fault.SeatGone, "You have no seat in this game, or it was aborted. Ask matchmaking again, or find another game.")
	case g.Status != Waiting:
	case !created:
		g.hold(own[0], g.HoldOf(own[0]).For, now)
	case g.ExpiresIn > 0:
		g.ExpiresAt = now.Add(g.ExpiresIn)
		g.revise()
	}
	return nil
}

// nextExpiry returns when a waiting game next loses a seat, or expires.
func (g *Game) nextExpiry() time.Time {
	next := g.ExpiresAt
	for seat := range engine.Seat(len(g.Seats)) {
		if g.isHeld(seat) && g.HoldOf(seat).Until.Before(next) {
			next = g.HoldOf(seat).Until
		}
	}
	return next
}

// expire opens the seats whose holds have lapsed, and aborts the game if its own time is up.
func (g *Game) expire(now time.Time) {
	for seat := range engine.Seat(len(g.Seats)) {
		if g.isHeld(seat) && !now.Before(g.HoldOf(seat).Until) {
			g.vacate(seat, abortExpired, now)
		}
	}
	if !now.Before(g.ExpiresAt) || g.abandoned() {
		g.abort(abortExpired, engine.NoSeat, now)
	}
}

// abandoned reports whether nobody is left in a game of matchmaking.
func (g *Game) abandoned() bool {
	return g.Matchmaking && !slices.ContainsFunc(g.Seats, Seat.hasPlayer)
}

func (s Seat) hasPlayer() bool { return s.Player != nil }
