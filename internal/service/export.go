package service

import (
	"context"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
)

// An export holds at most two pages of games and two batches of their moves, so its memory is constant.
const (
	maxExports       = 8 // at once, on one replica
	exportPageGames  = 200
	exportBatchMoves = 10_000 // and the rest of the game that crosses this
)

// Export calls emit with each game that a search would list, newest first, and its moves.
// It reads one batch ahead of emit, and then waits for it without a database connection.
func (s *Service) Export(ctx context.Context, c Caller, q search.Query, emit func(*match.Game, []match.Move) error) error {
	if err := s.exports.Enter(ctx); err != nil {
		return err
	}
	defer s.exports.Leave()

	// The database reads the next batch while this one is written.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		batches = make(chan exportBatch)
		readErr error
	)
	go func() {
		defer close(batches)
		readErr = s.readExport(ctx, c, q, batches)
	}()
	for batch := range batches {
		for i, g := range batch.games {
			if err := emit(g, batch.moves[i]); err != nil {
				return err
			}
		}
	}
	return readErr
}

type exportBatch struct {
	games []*match.Game
	moves [][]match.Move
}

func (s *Service) readExport(ctx context.Context, c Caller, q search.Query, batches chan<- exportBatch) error {
	for q.Limit = exportPageGames; ; {
		if s.hub.Released() {
			return fault.New(fault.Unavailable, "The server is shutting down. Export again, with until set just after the last game received.")
		}
		if err := s.reauthenticate(ctx, c); err != nil {
			return err
		}
		page, err := s.Search(ctx, c, q)
		if err != nil {
			return err
		}
		if err := s.readMoves(ctx, page.Items, batches); err != nil || !page.More {
			return err
		}
		q.After = search.After(page.Items[len(page.Items)-1])
	}
}

func (s *Service) readMoves(ctx context.Context, games []*match.Game, batches chan<- exportBatch) error {
	for len(games) > 0 {
		n := 0
		for moves := 0; n < len(games) && moves < exportBatchMoves; n++ {
			moves += games[n].State.Ply
		}
		moves, err := readArchive(ctx, s, func() ([][]match.Move, error) { return s.store.MovesOf(ctx, games[:n]) })
		if err != nil {
			return err
		}
		select {
		case batches <- exportBatch{games[:n], moves}:
		case <-ctx.Done():
			return ctx.Err()
		}
		games = games[n:]
	}
	return nil
}
