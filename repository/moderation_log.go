package repository

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/moderation"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// LogAction adds to the operators' log.
func (s *Moderation) LogAction(ctx context.Context, a moderation.Action) error {
	return db.Exec(ctx, s.DB, `INSERT INTO admin_actions (id, created_at, target_id, action, source) VALUES ($1, $2, $3, $4, $5)`,
		a.ID, a.CreatedAt, a.TargetID, a.Name, a.Source)
}

// Actions returns the log, newest first. It is planned afresh each time, so that a later page starts at its place in the index.
func (s *Moderation) Actions(ctx context.Context, after paging.Cursor, limit int) ([]moderation.Action, error) {
	return db.List(ctx, s.DB, pgx.RowToStructByPos[moderation.Action], `
		SELECT id, created_at, target_id, action, source FROM admin_actions
		WHERE $1 OR (created_at, id) < ($2, $3) ORDER BY created_at DESC, id DESC LIMIT $4`,
		pgx.QueryExecModeExec, after.IsZero(), after.CreatedAt, after.ID, limit)
}

// PruneActions deletes those from before a time.
func (s *Moderation) PruneActions(ctx context.Context, before time.Time) error {
	_, err := db.Drain(ctx, s.DB, `DELETE FROM admin_actions WHERE id IN (SELECT id FROM admin_actions WHERE created_at < $1 LIMIT 5000)`, before)
	return err
}
