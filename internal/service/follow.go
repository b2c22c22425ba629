package service

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/wake"
)

// News is a run of a game's events, and the game as it was at their end or later.
type News struct {
	Page[match.Event]

	Game *match.Game
}

// Events returns up to limit events after a version. If there are none, it waits up to wait for one,
// holding no database connection.
func (s *Service) Events(ctx context.Context, c Caller, id uuid.UUID, after, limit int, wait time.Duration) (News, error) {
	watch := s.hub.Watch(wake.Game, id)
	defer watch.Close()
	patience, cancel := context.WithTimeout(ctx, wait)
	defer cancel()

	for {
		news, err := s.news(ctx, c, id, after, limit)
		if err != nil || len(news.Items) > 0 || !watch.Wait(patience, int64(after)) {
			return news, err
		}
		if err := s.reauthenticate(ctx, c); err != nil {
			return News{}, err
		}
	}
}

// news reads the game first and its events up to that version, so the game is never older than the events.
func (s *Service) news(ctx context.Context, c Caller, id uuid.UUID, after, limit int) (News, error) {
	g, err := s.Game(ctx, c, id)
	if err != nil {
		return News{}, err
	}
	if after > g.Version {
		return News{}, fault.Invalid("after", "the game is only at version %d; get it again, and follow on from there", g.Version)
	}
	news := News{Game: g}
	if through := min(after+limit, g.Version); through > after {
		news.More = through < g.Version
		news.Items, err = s.store.Events(ctx, id, after, through)
	}
	return news, err
}
