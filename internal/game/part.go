package game

import (
	"github.com/google/uuid"
)

// Part sums up what one participant has to do with a game.
type Part struct {
	Invited bool
	Side    *int // of their first seat; nil if they have none
	Won     bool
	// Rank is their result for statistics. It is 0 unless the game is finished and they played one side of it:
	// beating oneself at pass-and-play proves nothing.
	Rank int
}

// PartOf returns a participant's part in the game.
func (g *Game) PartOf(player uuid.UUID) Part {
	p := Part{Invited: len(g.InvitationsOf(player)) > 0}
	for i, seat := range g.SeatsOf(player) {
		side, rank := g.Rules.Layout.Side(seat), 0
		if g.Status == Finished {
			rank = g.State.Seats[seat].Rank
		}
		p.Won = p.Won || rank == 1 && !g.IsDrawn()
		if i == 0 {
			p.Side, p.Rank = &side, rank
		} else if side != *p.Side {
			p.Rank = 0
		}
	}
	return p
}
