package repository

import (
	"bytes"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// queueNewcomers is [queueNewcomer] for all who gain one of the games. It locks them in id order.
func queueNewcomers(b *pgx.Batch, games []*game.Game) (admissions []func(*pgx.Batch)) {
	type gain struct {
		game.Newcomer

		game uuid.UUID
	}
	var gains []gain
	for _, g := range games {
		for _, n := range g.Newcomers() {
			gains = append(gains, gain{n, g.ID})
		}
	}
	slices.SortFunc(gains, func(a, b gain) int { return bytes.Compare(a.ID[:], b.ID[:]) })
	for _, g := range gains {
		admissions = append(admissions, queueNewcomer(b, g.game, g.Newcomer))
	}
	return admissions
}

// queueNewcomer keeps a player who gains a game or a tournament from being deleted, banned or blocked, or gaining another,
// before the commit. The function that it returns asks whether they may have it. Call that after the swap, so that a conflict comes before a refusal.
func queueNewcomer(b *pgx.Batch, gained uuid.UUID, n game.Newcomer) (queueAdmission func(*pgx.Batch)) {
	var (
		standing game.Standing
		reserved int
	)
	queuePlayerLock(b, n.ID, func(a player.Account) error {
		standing.Deleted, standing.Banned = a.Deleted, a.Banned
		return nil
	})
	return func(b *pgx.Batch) {
		if n.Meets != nil {
			b.Queue(blockedSQL, n.ID, n.Meets).QueryRow(db.Into(&standing.Blocked))
		}
		if n.Invited {
			b.Queue(acquaintedSQL, n.ID, n.Meets[0]).QueryRow(db.Into(&standing.Acquainted))
		} else {
			b.Queue(`SELECT coalesce(sum(reserved), 0) FROM tournament_players WHERE player_id = $1 AND reserved > 0`, n.ID).QueryRow(db.Into(&reserved))
		}
		b.Queue(`SELECT count(*)`+inInbox+`player_id = $1 AND invited = $2 AND game_id <> $3`, n.ID, n.Invited, gained).
			QueryRow(db.Then(func(others int) error {
				if standing.Others = others + reserved; n.Invited && standing.Deleted {
					return storage.ErrConflict // deciding again will find them gone
				}
				return n.Admit(standing)
			}))
	}
}
