package service

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/repository"
)

// keepTime brings a game's clock up to the present, and returns that time: it excuses outages, and then applies
// a deadline that has passed.
func (s *Service) keepTime(ctx context.Context, g *match.Game) (time.Time, error) {
	now := s.Now()
	if g.Status == match.Active && !g.Clock.IsZero() {
		outages, err := s.uptime.Outages(ctx, now)
		if err != nil {
			return now, err
		}
		if n := len(outages); n > 0 && outages[n-1].To.After(now) {
			now = outages[n-1].To
		}
		g.Excuse(outages, now)
	}
	return now, g.ApplyDeadline(now)
}

// resumeClocks tells players their new deadlines after each outage, until the context ends. No result depends on it,
// since every update excuses outages first.
func (s *Service) resumeClocks(ctx context.Context) {
	var retry <-chan time.Time
	for {
		select {
		case <-s.outageFound:
		case <-retry:
		case <-ctx.Done():
			return
		}
		if err := s.resumeAllClocks(ctx); err != nil {
			retry = time.After(time.Second)
		}
	}
}

func (s *Service) resumeAllClocks(ctx context.Context) error {
	const pageSize, atOnce = 200, 4
	outages, err := s.uptime.Outages(ctx, s.Now())
	if len(outages) == 0 {
		return err
	}
	for after := (repository.Clock{}); ; {
		page, err := s.store.ClocksRunningSince(ctx, outages[len(outages)-1].To, after, pageSize)
		if len(page) == 0 {
			return err
		}
		var updates errgroup.Group
		updates.SetLimit(atOnce)
		for _, after = range page {
			id := after.GameID
			updates.Go(func() error {
				if err := s.applyDeadline(ctx, id); fault.Is(err, fault.Unavailable) {
					return err
				}
				return nil // a damaged game must not hold up the others
			})
		}
		if err := updates.Wait(); err != nil {
			return err
		}
	}
}
