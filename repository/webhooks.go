package repository

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Webhooks keeps what webhooks need besides their jobs.
type Webhooks struct{ *db.DB }

// WebhookTypes returns those that the servers send, which are none if webhooks are off.
func (s *Webhooks) WebhookTypes(ctx context.Context) (notify.Types, error) {
	return db.One(ctx, s.DB, pgx.RowTo[notify.Types], `SELECT coalesce((SELECT types FROM webhook_settings), '{}')`)
}

// SetWebhookTypes records those that a server sends. It writes only a change, so a server can start while commits wait for a standby.
func (s *Webhooks) SetWebhookTypes(ctx context.Context, types notify.Types) error {
	if was, err := s.WebhookTypes(ctx); err != nil || slices.Equal(was, types) {
		return err
	}
	return db.Exec(ctx, s.DB, `
		INSERT INTO webhook_settings (types) VALUES (coalesce($1::text[], '{}')) ON CONFLICT (only_row) DO UPDATE SET types = excluded.types`,
		types.Names())
}
