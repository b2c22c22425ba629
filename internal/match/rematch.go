package match

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
)

// RematchPlan returns the plan of the same game again, with the asker seated and the other players invited.
// A rematch that never started can have one too, which is how to ask again.
func (g *Game) RematchPlan(asker uuid.UUID) (Plan, error) {
	switch {
	case !slices.Contains(g.Participants(), asker):
		return Plan{}, errNoSeat()
	case !g.Over():
		return Plan{}, fault.New(fault.GameNotOver, "The game is still %s. Ask for a rematch when it is over.", g.Status)
	case g.StartedAt.IsZero() && g.RematchOfID == uuid.Nil || g.Imported:
		return Plan{}, fault.New(fault.GameNotActive, "The game was never played here, so it has no rematch. Create a new game.")
	}
	plan := Plan{Settings: g.Settings, FirstSeat: g.FirstSeat, Seats: make([]Seat, len(g.Seats))}
	for i, s := range g.Seats {
		switch {
		case s.Player == nil || s.names(asker):
			plan.Seats[i] = Seat{Player: s.Player, BotLevel: s.BotLevel, Label: s.Label, Colors: s.Colors}
			if asker != g.CreatorID {
				plan.Seats[i].Label = "" // the creator wrote it, and it must go when their account does
			}
		case !s.Player.Deleted:
			plan.Seats[i] = Seat{Player: s.Player, Invited: true, Colors: s.Colors}
		}
	}
	return plan, nil
}

// LinkRematch ties the game to the new one that [Game.RematchPlan] led to.
func (g *Game) LinkRematch(rematch *Game, now time.Time) {
	g.RematchID, rematch.RematchOfID = rematch.ID, g.ID
	g.record(Event{Type: RematchOffered, Seat: engine.NoSeat, PlayerID: rematch.CreatorID}, now)
}
