package archive

import (
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
)

// Query picks games. Every filter that is not zero must hold; openapi.yaml explains each.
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

	Order Order
	// After is the time that the order goes by, and the id, of the game before the page. It is zero for the first page.
	After    paging.Cursor
	AfterPly int
	Limit    int
}

// PastImport is what a player's quota needs to know of a game that they imported.
type PastImport struct {
	At    time.Time
	Moves int
}
