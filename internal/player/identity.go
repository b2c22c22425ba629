package player

import (
	"time"

	"github.com/google/uuid"
)

// External is the issuer of the ids that an app's backend has for its users. Players neither see nor remove those.
const External = "external"

// Identity is an account elsewhere with which a player signs in.
type Identity struct {
	ID              uuid.UUID
	Issuer, Subject string
	CreatedAt       time.Time
}
