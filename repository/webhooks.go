package repository

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/webhook"
)

func queueWebhooks(b *pgx.Batch, notices []match.Notice) {
	for _, n := range notices {
		b.Queue(`
			INSERT INTO webhooks (type, created_at, player_id, game_id, version, seat, actor_id, deadline, reason, rank)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
			string(n.Type), n.At, n.PlayerID, n.GameID, n.Version, int(n.Seat), orNull(orZero(n.Actor).ID),
			orNull(n.Deadline), orNull(string(n.Reason)), orNull(n.Rank))
	}
}

// ClaimWebhooks returns up to limit deliveries that are due, and hides them from other claims for the lease.
func (s *Store) ClaimWebhooks(ctx context.Context, limit int, lease time.Duration) ([]webhook.Delivery, error) {
	return list(ctx, s, scanDelivery, `
		WITH w AS (`+claim("webhooks", "due_at", "true", "*")+`)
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
	d.Deadline = orZero(deadline)
	if actorID != nil {
		actor.ID, d.Actor = *actorID, &actor
	}
	return d, err
}

// FinishWebhook takes a delivered webhook off the queue.
func (s *Store) FinishWebhook(ctx context.Context, id uuid.UUID) error {
	_, err := s.exec(ctx, `DELETE FROM webhooks WHERE id = $1`, id)
	return err
}

// PostponeWebhook counts a failure, and makes the webhook due again after a wait.
func (s *Store) PostponeWebhook(ctx context.Context, id uuid.UUID, wait time.Duration) error {
	_, err := s.exec(ctx,
		`UPDATE webhooks SET failures = failures + 1, due_at = now() + make_interval(secs => $2) WHERE id = $1`, id, wait.Seconds())
	return err
}

// PruneWebhooks drops the webhooks that are older than maxAge, or not among the newest maxCount, and returns how many.
func (s *Store) PruneWebhooks(ctx context.Context, maxAge time.Duration, maxCount int) (int64, error) {
	cutoff := s.Now().Add(-maxAge)
	surplus, err := one(ctx, s, pgx.RowTo[time.Time], `SELECT created_at FROM webhooks ORDER BY created_at DESC OFFSET $1 LIMIT 1`, maxCount)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return 0, err
	}
	if surplus.After(cutoff) {
		cutoff = surplus
	}
	return s.prune(ctx, "webhooks", `created_at <= $1`, cutoff)
}
