package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
)

// Loaded completes a snapshot that was read from storage, where an earlier release may have written it.
// It returns an error if the snapshot is too damaged to show. Only [Game.Verify] finds all damage.
func (g *Game) Loaded() error {
	if g.Status == Aborted {
		g.State = withoutResult(g.State)
	}
	if g.AbortReason == abortTimeout && g.AbortedBy == engine.NoSeat {
		for i, s := range g.Seats {
			if s.TimeLeft == 0 && g.State.Seats[i].Moves == 0 {
				g.AbortedBy = engine.Seat(i)
			}
		}
	}
	if g.Offer.ID != 0 && !g.hasSeat(g.Offer.Seat) {
		return fmt.Errorf("its offer is that of seat %d", g.Offer.Seat)
	}
	if err := g.Rules.Validate(); err != nil {
		return err
	}
	if g.Status == Active && !g.hasSeat(g.State.Turn) {
		return fmt.Errorf("the turn is that of seat %d", g.State.Turn)
	}
	if g.LastMove != nil && !g.Fits(*g.LastMove) {
		return errors.New("its last move is not one of this board")
	}
	return nil
}

// Fits reports whether a stored move is sound enough to show. It may still be illegal.
func (g *Game) Fits(m Move) bool {
	return g.hasSeat(m.Seat) && slices.Contains(g.Rules.Layout.Sets(m.Seat), m.Corner) &&
		len(m.Path) >= 2 && !slices.ContainsFunc(m.Path, func(h engine.Hole) bool { return !g.Rules.Board.Contains(h) })
}

func (g *Game) hasSeat(seat engine.Seat) bool { return seat >= 0 && int(seat) < len(g.Seats) }

// DamageError names the games that could not be read. A function that returns one with a list returns the other games too.
type DamageError map[uuid.UUID]error

func (d DamageError) Error() string {
	var lines []string
	for id, cause := range d {
		lines = append(lines, fmt.Sprintf("game %s is damaged: %v", id, cause))
	}
	return strings.Join(lines, "; ")
}

// Drop returns a list without the damaged games.
func (d DamageError) Drop(games []*Game) []*Game {
	return slices.DeleteFunc(games, func(g *Game) bool { return d[g.ID] != nil })
}

// OrNil returns nil if no game is damaged.
func (d DamageError) OrNil() error {
	if len(d) == 0 {
		return nil
	}
	return d
}
