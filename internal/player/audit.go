package player

import (
	"context"
	"log/slog"

	"github.com/google/uuid"
)

// Audit logs the deletion of an account, or an operator's action. Restoring a backup undoes those, along with the database's own
// record of them, so the operator redoes them from these lines. The script in docs/backups.md depends on their form.
func Audit(ctx context.Context, log *slog.Logger, action string, id uuid.UUID) {
	log.InfoContext(ctx, "audit", "action", action, "id", id.String())
}
