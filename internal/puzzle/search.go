package puzzle

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/due"
)

const (
	gamesPerRound = maxMoves - minMoves + 1
	// newestGames is how far back in the archive the search goes, in order of finishing.
	newestGames = 2000
	// While there are fewer than minStock puzzles, bots make up for a lack of games.
	minStock = 100
	// From fullStock on, only perDay are added in 24 hours, so that puzzles do not grow with the archive.
	fullStock, perDay = 2000, 20
)

// Run looks for puzzles after each interval, until the context ends.
func (s *Puzzles) Run(ctx context.Context, interval time.Duration) {
	if due.Sleep(ctx, interval) {
		due.Repeat(ctx, s.log, interval, "find puzzles", s.Search)
	}
}

// Search is one round of [Puzzles.Run]. It takes stored games first, and bots' games while puzzles are few.
func (s *Puzzles) Search(ctx context.Context) error {
	stock, recent, err := s.store.CountPuzzles(ctx, s.store.Now().Add(-24*time.Hour))
	if err != nil || stock >= fullStock && recent >= perDay {
		return err
	}
	ids, err := s.store.ClaimGames(ctx, newestGames, gamesPerRound)
	if err != nil {
		return err
	}
	for _, id := range ids {
		err = errors.Join(err, s.exclusively(ctx, func() error { return game.SkipDamaged(ctx, s.log, s.searchGame(ctx, id)) }))
	}
	for i := len(ids); i < gamesPerRound && stock+i < minStock && err == nil; i++ {
		err = s.exclusively(ctx, func() error { return s.searchBotsGame(ctx, minMoves+i) }) // left to itself, the search prefers long ones
	}
	return err
}

// exclusively keeps a replica to one search at a time.
func (s *Puzzles) exclusively(ctx context.Context, search func() error) error {
	if err := s.searching.Enter(ctx); err != nil {
		return err
	}
	defer s.searching.Leave()
	return search()
}

func (s *Puzzles) searchGame(ctx context.Context, id uuid.UUID) error {
	g, err := s.games.Game(ctx, id)
	if err != nil {
		return err
	}
	events, err := s.games.Events(ctx, id, 0, g.Version)
	if err != nil {
		return err
	}
	turns, err := g.Turns(events)
	if err != nil {
		return game.DamageError{id: err}
	}
	return s.keepBest(ctx, id, turns, maxMoves)
}

// searchBotsGame stores no game, which would show in the archive as one that somebody had played.
func (s *Puzzles) searchBotsGame(ctx context.Context, longest int) error {
	seed, layouts := rand.Uint64(), []engine.Layout{engine.Two, engine.Three} //nolint:gosec // only variety
	turns, err := playBots(ctx, engine.DefaultRules(layouts[seed%2]), seed, paced(ctx))
	if err != nil {
		return err
	}
	return s.keepBest(ctx, uuid.Nil, turns, longest)
}

func (s *Puzzles) keepBest(ctx context.Context, gameID uuid.UUID, turns []game.Turn, longest int) error {
	p, found := find(turns, longest, paced(ctx))
	if !found || ctx.Err() != nil {
		return ctx.Err()
	}
	p.GameID = gameID
	return s.store.AddPuzzle(ctx, p)
}
