package service

import (
	"context"
	"errors"
	"time"

	"github.com/sternhalma/sternhalma/internal/platform/due"
	"github.com/sternhalma/sternhalma/internal/webhook"
)

// A dead receiver cannot grow the queue past these.
const (
	maxWebhookAge   = 24 * time.Hour
	maxWebhookQueue = 500_000
)

func (s *Service) webhookWorker(sender *webhook.Sender) *due.Worker[webhook.Delivery] {
	return due.NewWorker(due.Config[webhook.Delivery]{
		Name: "webhooks",
		Claim: func(ctx context.Context, limit int) ([]webhook.Delivery, error) {
			if sender.Paused() {
				return nil, nil
			}
			return s.store.ClaimWebhooks(ctx, limit, webhook.Timeout+5*time.Second)
		},
		Do: func(ctx context.Context, d webhook.Delivery) error {
			failure := sender.Send(ctx, d)
			ctx = context.WithoutCancel(ctx) // the outcome is worth storing at shutdown too
			if failure == nil {
				return s.store.FinishWebhook(ctx, d.ID)
			}
			if err := s.store.PostponeWebhook(ctx, d.ID, max(d.Backoff(), webhook.RetryAfter(failure))); err != nil {
				return err
			}
			if errors.Is(failure, webhook.ErrGone) {
				s.log.ErrorContext(ctx, "the webhook receiver answered 410, so this replica sends no more until it is restarted")
				return nil
			}
			return failure
		},
		Slots:  webhook.AtOnce,
		Every:  time.Second,
		Logger: s.log,
	})
}

func (s *Service) pruneWebhooks(ctx context.Context) error {
	dropped, err := s.store.PruneWebhooks(ctx, maxWebhookAge, maxWebhookQueue)
	if dropped > 0 {
		s.log.WarnContext(ctx, "gave up on undelivered webhooks", "count", dropped)
	}
	return err
}
