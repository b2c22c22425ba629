package tournament

import (
	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/platform/paging"
)

// Query picks tournaments, newest first. Every filter that is not zero must hold.
type Query struct {
	// Viewer sees public tournaments and their own, and any by its id. It is uuid.Nil for a caller without a token.
	Viewer uuid.UUID

	ID, Player uuid.UUID
	Status     Status

	After paging.Cursor
	Limit int
}

// Listed is a tournament as one viewer finds it.
type Listed struct {
	Summary

	Joined bool // the viewer has entered, and not withdrawn
	// Blocked are the entrants of an open round robin whom the viewer blocks, and will meet if both stay.
	Blocked []uuid.UUID
}

// AllTournaments is the id by which lists are watched. No tournament has it.
var AllTournaments = uuid.UUID{15: 1}
