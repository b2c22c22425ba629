package game

import (
	"slices"
	"time"

	"github.com/google/uuid"
)

// Separate is for a player who has blocked another. If both are in a waiting game, whichever is invited declines.
// Otherwise the player gives up their seat, unless the game is their own, which the other then leaves.
func (g *Game) Separate(player, blocked uuid.UUID, now time.Time) error {
	both := slices.Contains(g.Participants(), player) && slices.Contains(g.Participants(), blocked)
	switch {
	case g.Status != Waiting || !both:
	case len(g.InvitationsOf(player)) > 0:
		return g.Leave(player, now)
	case len(g.InvitationsOf(blocked)) > 0, player == g.CreatorID && !g.Matchmaking:
		return g.Leave(blocked, now)
	default:
		g.giveUp(g.SeatsOf(player), now)
	}
	return nil
}

// Hide takes the game out of public lists, or puts it back. It is no event.
func (g *Game) Hide(hidden bool) {
	if g.Hidden != hidden {
		g.Hidden, g.relisted = hidden, true
		g.revise()
	}
}

// Listed reports whether anyone may find the game.
func (g *Game) Listed() bool { return g.Visibility == Public && !g.Hidden }

// Relisted reports whether [Game.Hide] has changed the game since it was loaded.
func (g *Game) Relisted() bool { return g.relisted }
