package service

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
)

// Search returns a page of the games that the caller may list.
func (s *Service) Search(ctx context.Context, c Caller, q search.Query) (Page[*match.Game], error) {
	limit := q.Limit
	q.Viewer, q.Limit = c.ID, limit+1
	games, err := readArchive(ctx, s, func() ([]*match.Game, error) { return s.store.SearchGames(ctx, q) })
	return pageOf(games, limit), err
}

// Reads of the archive can be long, so they get only a share of the pool, and moves never queue behind them.
const (
	archiveReadsAtOnce  = 6
	archiveReadsWaiting = 500
)

func readArchive[T any](ctx context.Context, s *Service, read func() (T, error)) (result T, err error) {
	if err := s.archive.Enter(ctx); err != nil {
		return result, err
	}
	defer s.archive.Leave()
	return read()
}
