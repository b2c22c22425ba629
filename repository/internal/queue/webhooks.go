package queue

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/webhook"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// The table webhooks is the queue of schema 4. Replicas of that release still write it, and the server moves what they
// leave there to jobs.

// ClaimWebhooks returns up to limit deliveries that are due, and hides them from other claims for the lease.
func (s *Store) ClaimWebhooks(ctx context.Context, limit int, lease time.Duration) ([]webhook.Delivery, error) {
	return db.List(ctx, s.DB, scanDelivery, `
		WITH w AS (
			UPDATE webhooks SET due_at = now() + make_interval(secs => $2)
			WHERE id = ANY (ARRAY(SELECT id FROM webhooks WHERE due_at <= now() ORDER BY due_at LIMIT $1 FOR UPDATE SKIP LOCKED))
			RETURNING *)
		SELECT w.id, w.failures, w.type, w.created_at, w.player_id, w.game_id, w.version, w.seat,
		       w.deadline, coalesce(w.reason, ''), coalesce(w.rank, 0), p.id, coalesce(p.name, ''), p.deleted_at IS NOT NULL
		FROM w LEFT JOIN players p ON p.id = w.actor_id`,
		limit, lease.Seconds())
}

func scanDelivery(row pgx.CollectableRow) (d webhook.Delivery, err error) {
	var (
		deadline *time.Time
		actorID  *uuid.UUID
		actor    match.Player
	)
	err = row.Scan(&d.ID, &d.Failures, &d.Type, &d.At, &d.PlayerID, &d.GameID, &d.Version, &d.Seat,
		&deadline, &d.Reason, &d.Rank, &actorID, &actor.Name, &actor.Deleted)
	d.Deadline = db.OrZero(deadline)
	if actorID != nil {
		actor.ID, d.Actor = *actorID, &actor
	}
	return d, err
}

// FinishWebhook takes a delivered webhook off the queue.
func (s *Store) FinishWebhook(ctx context.Context, id uuid.UUID) error {
	return db.Exec(ctx, s.DB, `DELETE FROM webhooks WHERE id = $1`, id)
}

// PostponeWebhook counts a failure, and makes the webhook due again after a wait.
func (s *Store) PostponeWebhook(ctx context.Context, id uuid.UUID, wait time.Duration) error {
	return db.Exec(ctx, s.DB,
		`UPDATE webhooks SET failures = failures + 1, due_at = now() + make_interval(secs => $2) WHERE id = $1`, id, wait.Seconds())
}

// PruneWebhooks drops the webhooks that are older than maxAge, or not among the newest maxCount, and returns how many.
func (s *Store) PruneWebhooks(ctx context.Context, maxAge time.Duration, maxCount int) (int64, error) {
	return db.Drain(ctx, s.DB, `
		DELETE FROM webhooks WHERE id IN (SELECT id FROM webhooks WHERE created_at <= greatest(
			now() - make_interval(secs => $1), (SELECT created_at FROM webhooks ORDER BY created_at DESC OFFSET $2 LIMIT 1)) LIMIT 5000)`,
		maxAge.Seconds(), maxCount)
}
