package repository

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/puzzle"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

const (
	attemptColumns = `number, puzzle_id, moves, solved, rating, rating_change, created_at`
	selectAttempts = `SELECT ` + attemptColumns + ` FROM puzzle_attempts WHERE player_id = $1 `
)

func scanAttempt(row pgx.CollectableRow) (a puzzle.Attempt, err error) {
	var ends []int16
	err = row.Scan(&a.Number, &a.PuzzleID, &ends, &a.Solved, &a.Rating, &a.RatingChange, &a.CreatedAt)
	a.Moves = movesOfEnds(ends)
	return a, err
}

// AddAttempt returns a player's first attempt at a puzzle. If they have none, it stores the one that rate makes
// of their latest at any puzzle, which is zero for a newcomer.
func (s *Puzzles) AddAttempt(ctx context.Context, playerID, puzzleID uuid.UUID, rate func(latest puzzle.Attempt) puzzle.Attempt) (puzzle.Attempt, error) {
	var first, latest puzzle.Attempt
	into := func(a *puzzle.Attempt) func(pgx.Rows) error {
		return func(rows pgx.Rows) (err error) {
			if rows.Next() {
				*a, err = scanAttempt(rows)
			}
			return err
		}
	}
	err := db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		queuePlayerLock(b, playerID, func(a player.Account) error {
			if a.Deleted {
				return player.ErrBadToken
			}
			return nil
		})
		b.Queue(selectAttempts+`AND puzzle_id = $2`, playerID, puzzleID).Query(into(&first))
		b.Queue(selectAttempts+`ORDER BY number DESC LIMIT 1`, playerID).Query(into(&latest))
	}, func(b *pgx.Batch) {
		if first.Number == 0 {
			first = rate(latest)
			b.Queue(`INSERT INTO puzzle_attempts (player_id, `+attemptColumns+`) VALUES (`+db.Params(8)+`)`,
				playerID, first.Number, puzzleID, endsOfMoves(first.Moves), first.Solved, first.Rating, first.RatingChange, first.CreatedAt)
		}
	})
	return first, err
}

// Attempts returns a player's attempts below a number, newest first.
func (s *Puzzles) Attempts(ctx context.Context, playerID uuid.UUID, before, limit int) ([]puzzle.Attempt, error) {
	return db.List(ctx, s.DB, scanAttempt, selectAttempts+`AND number < $2 ORDER BY number DESC LIMIT $3`, playerID, before, limit)
}
