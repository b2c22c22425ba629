package player

import (
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

// DeletionJob is the kind of job that finishes the deletion of an account, if that was interrupted.
const DeletionJob = "deletion"

// AppData is the JSON objects that an app keeps with a player. Each is empty until it is set.
type AppData struct {
	Metadata string // anyone may read it
	Settings string // only the player may
}

// Profile is all that anyone may know about a player, and their settings.
type Profile struct {
	game.Player
	AppData

	Username  string // empty for a guest
	CreatedAt time.Time
}

// Account is a player's profile, with what proves that it is theirs.
type Account struct {
	Profile

	PasswordHash string // empty for a guest
	Banned       bool
	NameLocked   bool // the player cannot change their name or username
	Invisible    bool // they appear offline
}

// Refusal returns the error for an account that may not act, because it is deleted or banned, and otherwise nil.
func (a Account) Refusal() error { return refusalOf(a.Deleted, a.Banned) }

func refusalOf(deleted, banned bool) error {
	switch {
	case deleted:
		return ErrBadToken
	case banned:
		return game.ErrBanned
	}
	return nil
}

// Override is an operator's change to an account. A zero field changes nothing.
type Override struct {
	Name, Username, Password string
	Metadata                 string
	NameLocked, Banned       *bool
}

func (o Override) onlySetsBan() bool { return o.Banned != nil && o == Override{Banned: o.Banned} }

// Session is a player with a new token.
type Session struct {
	Profile Profile
	Secret  Secret
}

// ErrNoPlayer is the answer for an id that is no player's.
var ErrNoPlayer = fault.New(fault.NotFound, "There is no such player. Check the id.")

// External is the issuer of the ids that an app's backend has for its users. Players neither see nor remove those.
const External = "external"

// Identity is an account elsewhere with which a player signs in.
type Identity struct {
	ID              uuid.UUID
	Issuer, Subject string
	CreatedAt       time.Time
}
