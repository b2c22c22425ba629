package games

import (
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// queueNewcomerLocks locks the players who gain a game, in id order, so that none is deleted or gains another before
// the commit. The function that it returns queues the question whether each may.
func queueNewcomerLocks(b *pgx.Batch, games []*match.Game) (admit func(*pgx.Batch)) {
	var ids, deleted []uuid.UUID
	for _, g := range games {
		for _, n := range g.Newcomers() {
			ids = append(ids, n.ID)
		}
	}
	if ids != nil {
		b.Queue(`
			SELECT array_agg(id) FILTER (WHERE deleted_at IS NOT NULL)
			FROM (SELECT id, deleted_at FROM players WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE) locked`, ids,
		).QueryRow(func(row pgx.Row) error { return row.Scan(&deleted) })
	}
	return func(b *pgx.Batch) {
		for _, g := range games {
			for _, n := range g.Newcomers() {
				b.Queue(`SELECT count(*)`+inInbox+`player_id = $1 AND invited = $2 AND game_id <> $3`, n.ID, n.Invited, g.ID).
					QueryRow(func(row pgx.Row) error {
						var others int
						if err := row.Scan(&others); err != nil {
							return err
						}
						if n.Invited && slices.Contains(deleted, n.ID) {
							return storage.ErrConflict // deciding again will find them gone
						}
						return n.Admit(slices.Contains(deleted, n.ID), others)
					})
			}
		}
	}
}
