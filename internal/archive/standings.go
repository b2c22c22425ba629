package archive

import (
	"context"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
)

// Stats is a player's record.
type Stats struct {
	Results  []search.Results
	Standing *search.Standing // nil before their first rated game
}

// Stats returns a player's record. Only they see the results of their games that are not public.
func (s *Archive) Stats(ctx context.Context, c account.Caller, id uuid.UUID) (stats Stats, err error) {
	if stats.Results, err = s.Store.Results(ctx, id, c.ID != id); err != nil {
		return Stats{}, err
	}
	stats.Standing, err = s.Store.Standing(ctx, id)
	return stats, err
}

// Leaderboard returns a page of the players who have a public rated game: the established first, and then by rating.
func (s *Archive) Leaderboard(ctx context.Context, board search.Board, after search.Place, limit int) (search.Page[search.Standing], error) {
	standings, err := s.Store.Standings(ctx, board, after, limit+1)
	return search.PageOf(standings, limit), err
}

// RatingChanges returns a page of a player's changes of rating before their nth, newest first.
func (s *Archive) RatingChanges(ctx context.Context, c account.Caller, p match.Player, before, limit int) (search.Page[search.RatingChange], error) {
	if p.Deleted {
		return search.Page[search.RatingChange]{}, nil
	}
	changes, err := s.Store.RatingChanges(ctx, p.ID, c.ID, before, limit+1)
	return search.PageOf(changes, limit), err
}
