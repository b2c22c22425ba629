package repository

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// AnnounceInvitation reports whether a player may be told of an invitation. Once they may, they may again.
func (s *Webhooks) AnnounceInvitation(ctx context.Context, d notify.Delivery, since time.Time) (allowed bool, err error) {
	var earlier notify.Announced
	if earlier.Acquainted, err = db.One(ctx, s.DB, pgx.RowTo[bool], acquaintedSQL, d.PlayerID, d.Inviter); err != nil {
		return false, err
	}
	err = db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		db.QueueLock(b, "invitations of "+d.PlayerID.String())
		b.Queue(`
			SELECT count(*) FILTER (WHERE game_id = $2) > 0, count(*) FILTER (WHERE inviter_id = $3), count(*) FILTER (WHERE NOT acquainted)
			FROM announced_invitations WHERE player_id = $1 AND created_at > $4`, d.PlayerID, d.GameID, d.Inviter, since,
		).QueryRow(func(row pgx.Row) error { return row.Scan(&allowed, &earlier.ByInviter, &earlier.ByStrangers) })
	}, func(b *pgx.Batch) {
		if !allowed && earlier.UnderLimit() {
			allowed = true
			b.Queue(`
				INSERT INTO announced_invitations (player_id, game_id, inviter_id, created_at, acquainted) VALUES ($1, $2, $3, now(), $4)
				ON CONFLICT (player_id, game_id) DO UPDATE SET created_at = excluded.created_at`, d.PlayerID, d.GameID, d.Inviter, earlier.Acquainted)
		}
	})
	return allowed, err
}

// PruneAnnouncedInvitations deletes those from before a time.
func (s *Webhooks) PruneAnnouncedInvitations(ctx context.Context, before time.Time) error {
	_, err := db.Drain(ctx, s.DB, `
		DELETE FROM announced_invitations WHERE (player_id, game_id) IN (
			SELECT player_id, game_id FROM announced_invitations WHERE created_at < $1 LIMIT 5000)`, before)
	return err
}
