package game

import (
	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// ReplaceJoinCode gives a waiting private game its next code. It is no event.
// hashOf returns the hash of the code that follows so many others.
func (g *Game) ReplaceJoinCode(player uuid.UUID, hashOf func(replaced int) []byte) error {
	switch {
	case player != g.CreatorID:
		return errNotCreator("get a new join code")
	case g.Visibility != Private:
		return fault.New(fault.NotPrivate, "The game is %s, so it has no join code. Share its id.", g.Visibility)
	case !g.StartedAt.IsZero():
		return fault.New(fault.GameStarted, "The game has started, so nobody else can join it.")
	case g.Over():
		return g.errNotActive()
	}
	g.JoinCodesReplaced++
	g.JoinCodeHash = hashOf(g.JoinCodesReplaced)
	g.revise()
	return nil
}
