package match

import (
	"slices"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/rating"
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

// RatedResult returns what a finished game tells the ratings. A side that never moved is left out, so that nobody gains
// from opponents who only resign.
func (g *Game) RatedResult() rating.Result {
	result := rating.Result{GameID: g.ID, At: g.FinishedAt, Public: g.Listed()}
	if !g.Rated || g.Status != Finished {
		return result
	}
	for number := range g.Seats {
		side := rating.Side{Rank: g.State.Seats[number].Rank}
		for i, s := range g.Seats {
			if g.Rules.Layout.Side(engine.Seat(i)) == number {
				side.Seats = append(side.Seats, rating.Seat{PlayerID: s.Player.ID, Moves: g.State.Seats[i].Moves})
			}
		}
		if slices.ContainsFunc(side.Seats, func(s rating.Seat) bool { return s.Moves > 0 }) {
			result.Sides = append(result.Sides, side)
		}
	}
	return result
}
