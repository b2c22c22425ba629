package game

import (
	"slices"
	"time"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
)

// Agreed is the ending of a game that its players drew. The engine knows only the endings that the rules bring about.
const Agreed engine.Ending = "agreed"

// Drawn returns how a running game stands after a draw: the racing sides share the best rank that is left.
func Drawn(layout engine.Layout, s engine.State) engine.State {
	seats, best := s.Seats[:layout.Seats()], 1
	for _, seat := range seats {
		if seat.Out == "" {
			best = max(best, seat.Rank+1)
		}
	}
	for i := range seats {
		if seats[i].Rank == 0 {
			seats[i].Rank = best
		}
	}
	s.Ending, s.Turn = Agreed, engine.NoSeat
	return s
}

// IsDrawn reports whether the game is finished with rank 1 shared by several sides, so that none has won.
func (g *Game) IsDrawn() bool {
	ranks := g.Ranks()
	best := engine.Seat(slices.Index(ranks, 1))
	for seat, rank := range ranks {
		if rank == 1 && g.Rules.Layout.Side(engine.Seat(seat)) != g.Rules.Layout.Side(best) {
			return g.Status == Finished
		}
	}
	return false
}

func (g *Game) checkDraw() error {
	for i, s := range g.Seats {
		if s.BotLevel != 0 && g.SeatState(engine.Seat(i)) == Playing {
			return fault.New(fault.CannotDraw, "Seat %d is a bot, and bots agree to no draw. Play on, or resign.", i)
		}
	}
	return nil
}

func (g *Game) draw(now time.Time) {
	g.endTurn(now)
	g.adopt(Drawn(g.Rules.Layout, g.State), g.State.Turn, now)
}

// Draw ends the game by agreement, unless it has ended.
func (im *Importer) Draw() {
	if im.game.Status == Active {
		im.game.draw(im.now)
	}
}
