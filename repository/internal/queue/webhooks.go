package queue

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/webhook"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// WebhookTypes returns those that the servers send, which are none if webhooks are off.
func (s *Store) WebhookTypes(ctx context.Context) (webhook.Types, error) {
	return db.One(ctx, s.DB, pgx.RowTo[webhook.Types], `SELECT coalesce((SELECT types FROM webhook_settings), '{}')`)
}

// SetWebhookTypes records those that a server sends. It writes only a change, so a server can start while commits wait for a standby.
func (s *Store) SetWebhookTypes(ctx context.Context, types webhook.Types) error {
	if was, err := s.WebhookTypes(ctx); err != nil || slices.Equal(was, types) {
		return err
	}
	return db.Exec(ctx, s.DB, `
		INSERT INTO webhook_settings (types) VALUES (coalesce($1::text[], '{}')) ON CONFLICT (only_row) DO UPDATE SET types = excluded.types`,
		types.Names())
}
