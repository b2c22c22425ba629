// Package puzzle finds positions from which a seat has a short way home, hands them out, and rates players' attempts.
package puzzle

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/play"
)

// The lengths of a solution.
const minMoves, maxMoves = 2, 6

// Puzzle is a position in which a seat is to get home in the fewest moves, while the others stand still.
type Puzzle struct {
	ID       uuid.UUID // follows from the next three fields, so that no puzzle is stored twice
	Rules    engine.Rules
	Position engine.Position
	Seat     engine.Seat
	Solution []engine.Move // one of the shortest ways
	GameID   uuid.UUID     // zero if bots played the game for the purpose
	Ply      int
	// Traps counts which of these begin no shortest way: the greedy move, and the move that was played.
	Traps int
	// Difficulty is an estimate of the rating at which a player solves it half the time.
	Difficulty int
}

// Store keeps puzzles and attempts. Package repository documents its methods.
type Store interface {
	Now() time.Time
	CountPuzzles(ctx context.Context, since time.Time) (all, recent int, err error)
	ClaimGames(ctx context.Context, among, limit int) ([]uuid.UUID, error)
	AddPuzzle(ctx context.Context, p Puzzle) error
	Puzzle(ctx context.Context, id uuid.UUID) (Puzzle, error)
	DailyPuzzle(ctx context.Context, day string) (Puzzle, error)
	NearestPuzzle(ctx context.Context, player uuid.UUID, difficulty int) (Puzzle, error)
	AddAttempt(ctx context.Context, player, puzzle uuid.UUID, rate func(latest Attempt) Attempt) (Attempt, error)
	Attempts(ctx context.Context, player uuid.UUID, before, limit int) ([]Attempt, error)
}

// Puzzles is one replica's finder and server of puzzles.
type Puzzles struct {
	store     Store
	games     play.Store
	log       *slog.Logger
	searching *gate.Gate
}

// New returns puzzles that are searched for in stored games once [Puzzles.Run] is called.
func New(store Store, games play.Store, log *slog.Logger) *Puzzles {
	searching := gate.New("finding a puzzle", 1, 200)
	searching.MaxWait = 30 * time.Second
	return &Puzzles{store: store, games: games, log: log, searching: searching}
}

// Daily returns the puzzle of the day, in UTC.
func (s *Puzzles) Daily(ctx context.Context) (Puzzle, error) {
	day := s.store.Now().UTC().Format(time.DateOnly)
	return s.pickOrMake(ctx, maxMoves, func() (Puzzle, error) { return s.store.DailyPuzzle(ctx, day) })
}

// Next returns the puzzle nearest to a player's rating that they have not attempted. A caller without a token is uuid.Nil.
func (s *Puzzles) Next(ctx context.Context, player uuid.UUID) (Puzzle, error) {
	latest, err := s.store.Attempts(ctx, player, Newest, 1)
	if err != nil {
		return Puzzle{}, err
	}
	rating := initialRating
	if len(latest) > 0 {
		rating = latest[0].Rating
	}
	longest := min(max((rating-baseDifficulty)/difficultyPerMove, minMoves), maxMoves)
	return s.pickOrMake(ctx, longest, func() (Puzzle, error) { return s.store.NearestPuzzle(ctx, player, rating) })
}

// pickOrMake has bots play until there is a puzzle to pick, which nearly always takes one game. A new one has up to longest moves.
func (s *Puzzles) pickOrMake(ctx context.Context, longest int, pick func() (Puzzle, error)) (Puzzle, error) {
	p, err := pick()
	if !errors.Is(err, storage.ErrNotFound) {
		return p, err
	}
	err = s.exclusively(ctx, func() error {
		for { // it picks first, as whoever it waited for may have made one
			if p, err = pick(); !errors.Is(err, storage.ErrNotFound) {
				return err
			}
			if err := s.searchBotsGame(ctx, longest); err != nil {
				return err
			}
		}
	})
	return p, err
}
