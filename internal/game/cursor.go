package game

import (
	"github.com/sternhalma/sternhalma/internal/platform/paging"
)

// After returns the place just after a game.
func After(g *Game) paging.Cursor { return paging.Cursor{CreatedAt: g.CreatedAt, ID: g.ID} }
