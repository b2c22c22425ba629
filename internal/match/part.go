package match

import (
	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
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
		p.Won = p.Won || rank == 1
		if i == 0 {
			p.Side, p.Rank = &side, rank
		} else if side != *p.Side {
			p.Rank = 0
		}
	}
	return p
}

// RatedSides returns the players and the rank of each side that a finished game rates. A side that never moved is left
// out, so that nobody gains from opponents who only resign. With fewer than two sides left, it returns none.
func (g *Game) RatedSides() (sides [][]uuid.UUID, ranks []int) {
	if !g.Rated || g.Status != Finished {
		return nil, nil
	}
	for side := range g.Seats {
		var (
			players []uuid.UUID
			moves   int
		)
		for i, s := range g.Seats {
			if g.Rules.Layout.Side(engine.Seat(i)) == side {
				players, moves = append(players, s.Player.ID), moves+g.State.Seats[i].Moves
			}
		}
		if moves > 0 {
			sides, ranks = append(sides, players), append(ranks, g.State.Seats[side].Rank)
		}
	}
	if len(sides) < 2 {
		return nil, nil
	}
	return sides, ranks
}
