package puzzle

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
)

const (
	initialRating = 900
	// Elo's K factor falls with each attempt from the first value to the last, so that a newcomer soon finds their level.
	firstK, lastK, kStep = 120, 32, 8

	// Newest is above the number of every attempt.
	Newest = math.MaxInt32
)

// Attempt is a player's first attempt at a puzzle. Later ones are not stored.
type Attempt struct {
	Number       int // among the player's, from 1
	PuzzleID     uuid.UUID
	Moves        []engine.Move
	Solved       bool
	Rating       int // after it
	RatingChange int
	CreatedAt    time.Time
}

// Result is the answer to an attempt. The same player and moves always get the same one.
type Result struct {
	Solved   bool
	Solution []engine.Path
	Rated    bool // the moves are those of First
	First    Attempt
}

// Attempt judges a player's moves, and rates them if they are the player's first at this puzzle. No moves is giving up.
func (s *Puzzles) Attempt(ctx context.Context, player, id uuid.UUID, moves []engine.Move) (r Result, _ error) {
	p, err := s.store.Puzzle(ctx, id)
	if errors.Is(err, storage.ErrNotFound) {
		return r, fault.New(fault.NotFound, "There is no such puzzle. Take an id from GET /v1/puzzles/daily or /v1/puzzles/next.")
	} else if err != nil {
		return r, err
	}
	_, home, err := p.play(moves)
	if err != nil {
		return r, err
	}
	r.Solved = home && len(moves) == len(p.Solution)
	if r.Solution, _, err = p.play(p.Solution); err != nil {
		return r, err
	}
	r.First, err = s.store.AddAttempt(ctx, player, id, func(latest Attempt) Attempt {
		if latest.Number == 0 {
			latest.Rating = initialRating
		}
		change := ratingChange(latest, p.Difficulty, r.Solved)
		return Attempt{
			Number: latest.Number + 1, PuzzleID: id, Moves: moves, Solved: r.Solved,
			Rating: latest.Rating + change, RatingChange: change, CreatedAt: s.store.Now(),
		}
	})
	r.Rated = slices.Equal(moves, r.First.Moves)
	return r, err
}

// Attempts returns a page of a player's attempts, newest first, from below a number.
func (s *Puzzles) Attempts(ctx context.Context, player uuid.UUID, before, limit int) (paging.Page[Attempt], error) {
	attempts, err := s.store.Attempts(ctx, player, before, limit+1)
	return paging.Cut(attempts, limit), err
}

// play makes the seat's moves. One that comes after the seat is home, or can move no more, is illegal.
func (p Puzzle) play(moves []engine.Move) (paths []engine.Path, home bool, _ error) {
	g, err := engine.GameAt(p.Rules, p.Position, p.Seat)
	if err != nil {
		return nil, false, err
	}
	for i, move := range moves {
		if !g.SkipTo(p.Seat) {
			return nil, false, fault.New(fault.IllegalMove, "Move %d: the seat is home, or can move no more. The attempt has not been counted.", i+1)
		}
		path, err := g.Play(move)
		if illegal, ok := errors.AsType[*engine.IllegalMoveError](err); ok {
			detail := fmt.Sprintf("Move %d: %v. The attempt has not been counted.", i+1, illegal)
			return nil, false, &fault.Error{Code: fault.IllegalMove, Reason: string(illegal.Reason), Detail: detail}
		} else if err != nil {
			return nil, false, err
		}
		paths = append(paths, path)
	}
	return paths, g.State().Seats[p.Seat].Home, nil
}

// ratingChange is Elo's, for a game against the puzzle.
func ratingChange(latest Attempt, difficulty int, solved bool) int {
	surprise := -1 / (1 + math.Pow(10, float64(difficulty-latest.Rating)/400))
	if solved {
		surprise++
	}
	return int(math.Round(surprise * float64(max(lastK, firstK-kStep*latest.Number))))
}
