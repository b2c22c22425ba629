package repository

import (
	"bytes"
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/moderation"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Moderation keeps them. Packages moderation, admin and notify document its methods.
type Moderation struct{ *db.DB }

// Block holds the locks that seating either player needs, so no invitation or seat can slip past it.
func (s *Moderation) Block(ctx context.Context, playerID, blocked uuid.UUID, admit func(others int) error) error {
	both, deleted := []uuid.UUID{playerID, blocked}, false
	slices.SortFunc(both, func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) })
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		for _, id := range both {
			queuePlayerLock(b, id, func(a player.Account) error {
				deleted = deleted || a.Deleted
				return nil
			})
		}
		b.Queue(`SELECT count(*) FROM blocks WHERE player_id = $1 AND blocked_id <> $2`, playerID, blocked).QueryRow(db.Then(admit))
	}, func(b *pgx.Batch) {
		if !deleted {
			b.Queue(`INSERT INTO blocks (player_id, blocked_id, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, playerID, blocked, s.Now())
		}
	})
}

// Unblock ends a block, if there is one.
func (s *Moderation) Unblock(ctx context.Context, player, blocked uuid.UUID) error {
	return db.Exec(ctx, s.DB, `DELETE FROM blocks WHERE player_id = $1 AND blocked_id = $2`, player, blocked)
}

// Blocks returns a player's blocks, newest first.
func (s *Moderation) Blocks(ctx context.Context, player uuid.UUID, after paging.Cursor, limit int) ([]moderation.Block, error) {
	return db.List(ctx, s.DB, func(row pgx.CollectableRow) (b moderation.Block, err error) {
		err = row.Scan(&b.Player.ID, &b.Player.Name, &b.Player.Engine, &b.CreatedAt)
		return b, err
	}, `
		SELECT p.id, p.name, p.engine, b.created_at FROM blocks b JOIN players p ON p.id = b.blocked_id
		WHERE b.player_id = $1 AND ($2 OR (b.created_at, b.blocked_id) < ($3, $4)) ORDER BY b.created_at DESC, b.blocked_id DESC LIMIT $5`,
		player, after.IsZero(), after.CreatedAt, after.ID, limit)
}
