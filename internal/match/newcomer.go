package match

import (
	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// These keep a player's inbox to one reply of a bounded size.
const (
	maxUnfinishedGames = 200
	maxInvitations     = 50
)

// Newcomer is a player who gains a game, or only an invitation to it.
type Newcomer struct {
	ID      uuid.UUID
	Invited bool
}

// Newcomers returns the players who gain the game through its unsaved events.
func (g *Game) Newcomers() (found []Newcomer) {
	for _, e := range g.Unsaved {
		if e.Type == PlayerJoined {
			return []Newcomer{{ID: e.PlayerID}}
		}
		if e.Type == GameCreated && !g.Over() {
			for _, id := range g.Participants() {
				found = append(found, Newcomer{ID: id, Invited: id != g.CreatorID})
			}
		}
	}
	return found
}

// Admit refuses a newcomer who is deleted, or has too many other games; or if they are invited, other invitations.
func (n Newcomer) Admit(deleted bool, others int) error {
	switch {
	case deleted:
		return fault.New(fault.Unauthenticated, "This account has been deleted. Make a new player.")
	case n.Invited && others >= maxInvitations:
		return fault.New(fault.TooManyInvitations,
			"Player %s has %d invitations, which is the limit. Try again when they have answered some.", n.ID, maxInvitations)
	case !n.Invited && others >= maxUnfinishedGames:
		return fault.New(fault.TooManyGames,
			"You have %d unfinished games, which is the limit. Finish or leave one first.", maxUnfinishedGames)
	}
	return nil
}
