package service

import (
	"context"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
)

// Stats is a player's record.
type Stats struct {
	Player   match.Player
	Results  []search.Results
	Standing *search.Standing // nil before their first rated game
}

// Stats returns a player's record. Only they see the results of their games that are not public.
func (s *Service) Stats(ctx context.Context, c Caller, id uuid.UUID) (Stats, error) {
	p, err := s.Player(ctx, id)
	if err != nil {
		return Stats{}, err
	}
	stats := Stats{Player: p.Player}
	if stats.Results, err = s.store.Results(ctx, id, c.ID != id); err != nil {
		return Stats{}, err
	}
	stats.Standing, err = s.store.Standing(ctx, id)
	return stats, err
}

// Leaderboard returns a page of rated players, best first.
func (s *Service) Leaderboard(ctx context.Context, after search.Place, limit int) (Page[search.Standing], error) {
	standings, err := s.store.Leaderboard(ctx, after, limit+1)
	return pageOf(standings, limit), err
}
