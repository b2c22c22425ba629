package archive

import (
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
)

// Query picks games, newest first. Every filter that is not zero must hold; openapi.yaml explains each.
type Query struct {
	// Viewer sees public games and their own. It is uuid.Nil for a caller without a token.
	Viewer uuid.UUID

	Player, Opponent, Winner uuid.UUID
	Tournament               uuid.UUID
	Status                   game.Status
	Layout                   engine.Layout
	Reason                   engine.Ending
	ExtendedJumps, Rated     *bool
	Joinable, Imported, Bots *bool
	Since, Until             *time.Time
	FinishedSince            *time.Time
	MinPly                   int
	MaxPly                   *int

	After paging.Cursor // zero for the first page
	Limit int
}

// PastImport is what a player's quota needs to know of a game that they imported.
type PastImport struct {
	At    time.Time
	Moves int
}

// Results are a player's finished games in one layout.
type Results struct {
	Layout             engine.Layout
	Played, Won, Drawn int
	AverageRank        float64
}
