package game

import (
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
)

// Player is a person or an engine, as games show them.
type Player struct {
	ID      uuid.UUID
	Name    string
	Deleted bool
	Engine  bool
}

// Seat is who plays a seat, and with what. Its progress is in [Game.State].
type Seat struct {
	Player    *Player // nil if the seat is open or a bot's
	Invited   bool    // the player has yet to accept
	Accepted  bool    // the player has the seat by an invitation
	BotLevel  int
	Label     string
	Colors    []Color       // of its sets, in order; may be short until the game starts
	TimeLeft  time.Duration // as of Game.TurnStartedAt
	AwayUntil time.Time     // read it through Game.AwayUntil
	Hold      Hold          // read it through Game.HoldOf
	Rating    *RatingChange // nil unless the game is finished, and has rated this seat
	Ordinal   *float64      // in a rated game, the player's rating when a seat was last taken
}

// Name returns what pictures and sheets call the seat, in English. It is empty if the seat has no player, bot or label.
func (s Seat) Name() string {
	switch {
	case s.Player != nil && s.Player.Deleted:
		return "Deleted player"
	case s.Label != "":
		return s.Label
	case s.Player != nil:
		return s.Player.Name
	case s.BotLevel > 0:
		return fmt.Sprintf("Bot level %d", s.BotLevel)
	default:
		return ""
	}
}

// RatingChange is a player's ordinal before and after a game.
type RatingChange struct{ Before, After float64 }

// SeatState sums up a seat for display.
type SeatState string

// The states of a seat.
const (
	Open    SeatState = "open"
	Invited SeatState = "invited"
	Playing SeatState = "playing"
	Home    SeatState = "home"
	Out     SeatState = "out"
)

// SeatState returns the state of one seat.
func (g *Game) SeatState(seat engine.Seat) SeatState {
	return g.seatState(g.Seats[seat], g.State.Seats[seat])
}

func (g *Game) seatState(s Seat, progress engine.SeatState) SeatState {
	switch {
	case progress.Out != "":
		return Out
	case progress.Home:
		return Home
	case s.Invited:
		return Invited
	case s.Player == nil && s.BotLevel == 0 && g.StartedAt.IsZero():
		return Open
	default:
		return Playing
	}
}

// SeatsOf returns the seats where a player sits.
func (g *Game) SeatsOf(player uuid.UUID) []engine.Seat {
	return g.seatsWhere(func(s Seat) bool { return s.names(player) && !s.Invited })
}

// ActingSeat returns the seat that a player acts for: the one that they name, or for NoSeat their only one.
func (g *Game) ActingSeat(player uuid.UUID, named engine.Seat) (engine.Seat, error) {
	switch own := g.SeatsOf(player); {
	case len(own) == 0:
		return engine.NoSeat, errNoSeat()
	case named == engine.NoSeat && len(own) > 1:
		return engine.NoSeat, fault.BadField("seat", fault.Required, "you play %d seats; name the one that does this", len(own))
	case named == engine.NoSeat:
		return own[0], nil
	case !slices.Contains(own, named):
		return engine.NoSeat, fault.New(fault.Forbidden, "Seat %d is not yours. You play seat %d.", named, own[0])
	}
	return named, nil
}

// InvitationsOf returns the seats that are kept for a player who has yet to accept.
func (g *Game) InvitationsOf(player uuid.UUID) []engine.Seat {
	return g.seatsWhere(func(s Seat) bool { return s.names(player) && s.Invited })
}

func (s Seat) names(player uuid.UUID) bool { return s.Player != nil && s.Player.ID == player }

func (s Seat) open() bool { return s.Player == nil && s.BotLevel == 0 }

func (g *Game) seatsWhere(keep func(Seat) bool) []engine.Seat {
	var seats []engine.Seat
	for i, s := range g.Seats {
		if keep(s) {
			seats = append(seats, engine.Seat(i))
		}
	}
	return seats
}

// HasOpenSeat reports whether the game waits with a seat that is kept for nobody.
func (g *Game) HasOpenSeat() bool {
	return g.Status == Waiting && slices.ContainsFunc(g.Seats, Seat.open)
}

func (g *Game) full() bool {
	return !slices.ContainsFunc(g.Seats, func(s Seat) bool { return s.open() || s.Invited })
}

// CheckSeat refuses a seat number that the layout lacks, blaming the named field.
func CheckSeat(field string, layout engine.Layout, seat engine.Seat) error {
	const detail = "layout %s has seats 0 to %d"
	switch last := layout.Seats() - 1; {
	case seat < 0:
		return fault.PastLimit(field, fault.TooLow, 0, detail, layout, last)
	case int(seat) > last:
		return fault.PastLimit(field, fault.TooHigh, last, detail, layout, last)
	}
	return nil
}

func errNoSeat() error {
	return fault.New(fault.Forbidden, "You have no seat in this game. Use the token of one of its players.")
}
