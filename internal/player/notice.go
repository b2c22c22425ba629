package player

import (
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
)

// The types of notice that have no game.
const (
	NoticeTokenRevoked       game.NoticeType = "token_revoked"
	NoticePlayerDeleted      game.NoticeType = "player_deleted"
	NoticeTournamentFinished game.NoticeType = "tournament_finished"
)

// Notice tells an app's backend that a device or a player is gone, so that it can forget them too; or that a tournament is over.
type Notice struct {
	Type     game.NoticeType
	At       time.Time
	PlayerID uuid.UUID
	TokenID  uuid.UUID // that was revoked

	TournamentID uuid.UUID
	Rank         int // in it; 0 for a creator who did not play
}
