package notify

import "time"

// An invitation is the one notice that a player can cause another at will, and it carries a name of their choice.
// So only this many in a period are announced, each with the abort that may follow it. The others are still in the inbox.
const (
	InvitationPeriod = 24 * time.Hour

	fromAStranger      = 10
	fromAllStrangers   = 50
	fromAnAcquaintance = 100
)

// Announced counts the invitations that a player has been told of in the last period.
type Announced struct {
	ByInviter, ByStrangers int
	// Acquainted says that the player has finished a game with this inviter.
	Acquainted bool
}

// UnderLimit reports whether the player may be told of one more from this inviter.
func (a Announced) UnderLimit() bool {
	if a.Acquainted {
		return a.ByInviter < fromAnAcquaintance
	}
	return a.ByInviter < fromAStranger && a.ByStrangers < fromAllStrangers
}
