package service

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/due"
)

// A deadline takes effect within 2 seconds even if the replica that claims it dies: two looks and one lease.
const (
	deadlineLookEvery = 300 * time.Millisecond
	deadlineLease     = time.Second
	deadlineSlots     = 32
)

func (s *Service) deadlineWorker() *due.Worker[uuid.UUID] {
	return due.NewWorker(due.Config[uuid.UUID]{
		Name: "deadlines",
		Claim: func(ctx context.Context, limit int) ([]uuid.UUID, error) {
			return s.store.ClaimDeadlines(ctx, limit, deadlineLease)
		},
		Do:     s.applyDeadline,
		Slots:  deadlineSlots,
		Every:  deadlineLookEvery,
		Logger: s.log,
	})
}

// applyDeadline is an update with nothing to add, as every update begins by applying the deadline.
func (s *Service) applyDeadline(ctx context.Context, id uuid.UUID) error {
	_, err := s.update(ctx, id, func(*match.Game, time.Time) error { return nil })
	return err
}
