package moderation

import (
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
)

// Block is a player whom another has blocked.
type Block struct {
	Player    game.Player
	CreatedAt time.Time
}

// Report is one player's complaint to the operator about another.
type Report struct {
	ID               uuid.UUID
	Player, Reporter game.Player
	GameID           uuid.UUID // or uuid.Nil
	Reason, Text     string
	Resolved         bool
	CreatedAt        time.Time
}

// ReportFilter picks reports. Every field that is not zero must hold.
type ReportFilter struct {
	ID, Player, Reporter uuid.UUID
	Resolved             *bool
}

// Action is an entry in the log of what operators have done. openapi.yaml lists the names and the sources.
type Action struct {
	ID        uuid.UUID
	CreatedAt time.Time
	TargetID  uuid.UUID
	Name      string
	Source    string
}
