package play

import (
	"github.com/google/uuid"
	"golang.org/x/sync/singleflight"

	"github.com/sternhalma/sternhalma/internal/platform/coalesce"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/player"
)

// Long polls, streams and inboxes hold no database connection while they wait. Each registers its interest, then reads,
// then sleeps; in that order it cannot miss a change.

// Feeds is what the followers of one replica share. Set every field.
type Feeds struct {
	Games      *Games
	Auth       *player.Auth
	LargeReads *gate.Gate

	reads   singleflight.Group
	inboxes coalesce.Group[uuid.UUID, *Inbox]
}
