package player

import (
	"crypto/subtle"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
)

// Caller is who makes a request. The zero Caller has no token.
type Caller struct {
	game.Player

	TokenID uuid.UUID
	Secret  Secret
	Banned  bool
	// MayResetUntil and LastUsedAt are the token's.
	MayResetUntil, LastUsedAt time.Time
}

// Refusal is [Account.Refusal] for the caller's account.
func (c Caller) Refusal() error { return refusalOf(c.Deleted, c.Banned) }

// JoinCode returns the code of a waiting private game, if the caller's token made that code.
func (c Caller) JoinCode(g *game.Game) string {
	if g.Status != game.Waiting || g.JoinCodeHash == nil || g.CreatorID != c.ID {
		return ""
	}
	if code := c.Secret.JoinCode(g.ID, g.JoinCodesReplaced); Opens(code, g) {
		return code
	}
	return ""
}

// Opens reports whether a code is a private game's.
func Opens(code string, g *game.Game) bool {
	return subtle.ConstantTimeCompare(HashJoinCode(g.ID, code), g.JoinCodeHash) == 1
}
