package service

import (
	"context"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/record"
)

// Reading a record takes memory in proportion to its size, so few are read at once.
const (
	importsAtOnce  = 2
	importsWaiting = 16
)

// Record returns a game as text.
func (s *Service) Record(ctx context.Context, c Caller, id uuid.UUID) ([]byte, error) {
	g, err := s.Game(ctx, c, id)
	if err != nil {
		return nil, err
	}
	events, err := s.history(ctx, id, g.Version)
	if err != nil {
		return nil, err
	}
	return record.Write(g, events), nil
}

// Import checks a record move by move, and stores it as a game of the caller's.
func (s *Service) Import(ctx context.Context, c Caller, text []byte, key Key) (*match.Game, error) {
	if err := s.imports.Enter(ctx); err != nil {
		return nil, err
	}
	defer s.imports.Leave()
	return s.once(ctx, c, key, func() (*match.Game, error) { return record.Import(text, uuid.New(), c.ID, s.Now()) })
}
