package service

import (
	"context"
	"errors"
	"runtime"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
)

// Search returns a page of the games that the caller may list.
func (s *Service) Search(ctx context.Context, c Caller, q search.Query) (Page[*match.Game], error) {
	limit := q.Limit
	q.Viewer, q.Limit = c.ID, limit+1
	games, err := s.store.SearchGames(ctx, q)
	return pageOf(games, limit), s.skipDamaged(ctx, err)
}

// skipDamaged lets a list go on without the games that cannot be read, and tells the operator of them.
func (s *Service) skipDamaged(ctx context.Context, err error) error {
	if _, ok := errors.AsType[match.DamageError](err); ok {
		s.log.ErrorContext(ctx, "left a game out of a list; run sternhalma verify", "error", err)
		return nil
	}
	return err
}

const largeReadsWaiting = 500

// largeReadsAtOnce is half of the cores, but enough that one slow read stops no other, and a share of the default pool.
func largeReadsAtOnce() int { return min(max(2, runtime.GOMAXPROCS(0)/2), 6) }
