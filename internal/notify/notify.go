// Package notify sends webhooks, as a kind of job.
package notify

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/coalesce"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/storage"
	"github.com/sternhalma/sternhalma/internal/webhook"
)

// Store has the names that webhooks carry, and counts the invitations that they announce.
type Store interface {
	Now() time.Time
	AnnounceInvitation(ctx context.Context, d webhook.Delivery, since time.Time) (allowed bool, err error)
	Names(ctx context.Context, players []uuid.UUID) (map[uuid.UUID]match.Player, error)
}

// Webhooks returns the kind of job. A dead receiver cannot grow the queue past its age and count.
func Webhooks(store Store, sender *webhook.Sender, log *slog.Logger) jobs.Kind {
	var names coalesce.Batch[uuid.UUID, match.Player]
	return jobs.Kind{
		Name: webhook.JobKind, AtOnce: webhook.AtOnce, RetryAfter: webhook.RetryAfter, Paused: sender.Paused,
		MaxAge: webhook.RetryFor, MaxWaiting: 500_000, MaxAttempts: 500, // more than fit in that time
		Do: func(ctx context.Context, job jobs.Job) error {
			d, err := webhook.DeliveryOf(job)
			if err != nil {
				return err
			}
			if d.Inviter != uuid.Nil {
				if allowed, err := store.AnnounceInvitation(ctx, d, store.Now().Add(-webhook.InvitationPeriod)); !allowed || err != nil {
					return err
				}
			}
			if d.Actor != nil {
				actor, found, err := names.Get(d.Actor.ID, func(ids []uuid.UUID) (map[uuid.UUID]match.Player, error) {
					return store.Names(context.WithoutCancel(ctx), ids) // other jobs share the read
				})
				if err != nil || !found {
					return cmp.Or(err, storage.ErrNotFound)
				}
				d.Actor = &actor
			}
			if err = sender.Send(ctx, d); errors.Is(err, webhook.ErrGone) {
				log.ErrorContext(ctx, "the webhook receiver answered 410, so this replica sends no more until it is restarted")
			}
			return err
		},
	}
}
