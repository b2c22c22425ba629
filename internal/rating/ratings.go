package rating

import (
	"context"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
)

const (
	jobKind = "rating"
	// jobDelay is how long the replica that ends a game has to rate it, before the queue tries too.
	jobDelay = 2 * time.Second
)

// Store keeps ratings. Package repository documents its methods.
type Store interface {
	Now() time.Time
	Rate(ctx context.Context, r Result) ([]Change, error)
	Standing(ctx context.Context, player uuid.UUID) (*Standing, error)
	Rank(ctx context.Context, player uuid.UUID) (int, error)
	Standings(ctx context.Context, board Board, after Place, limit int) ([]Standing, error)
	RatingChanges(ctx context.Context, player, viewer uuid.UUID, before, limit int) ([]Point, error)
	Relist(ctx context.Context, player uuid.UUID) error

	Exclusively(ctx context.Context, name string, work func() error) error
	BannedAmong(ctx context.Context, players []uuid.UUID) ([]uuid.UUID, error)
	ReplaceRatingChanges(ctx context.Context, games []uuid.UUID, changes []Change) error
	ReplaceRatings(ctx context.Context, players []uuid.UUID, ledger Ledger) error
}

// GameStore reads the games to rate.
type GameStore interface {
	Game(ctx context.Context, id uuid.UUID) (*game.Game, error)
	Games(ctx context.Context, ids []uuid.UUID) ([]*game.Game, error)
	RatedGamesSince(ctx context.Context, since time.Time) ([]uuid.UUID, error)
}

// Ratings rates games as they end, and lists the results. Set every field.
type Ratings struct {
	Store  Store
	Games  GameStore
	Logger *slog.Logger
}

// JobsOf returns the job that rates a game, if its unsaved events end a rated one. The job has the game's id.
func JobsOf(g *game.Game) []jobs.Job {
	if !g.JustFinished() || !ResultOf(g).Counts() {
		return nil
	}
	return []jobs.Job{{OwnerID: g.ID, ID: g.ID, Kind: jobKind, CreatedAt: g.FinishedAt.Add(jobDelay)}}
}

// RateNow does the job of a game that has just been committed, so that its seats show their changes in the same reply.
func (s *Ratings) RateNow(ctx context.Context, g *game.Game) {
	if JobsOf(g) == nil {
		return
	}
	changes, _ := s.Store.Rate(ctx, ResultOf(g)) // after a failure the job stays, and the queue reports why
	for _, c := range changes {
		g.Seats[g.SeatsOf(c.PlayerID)[0]].Rating = &game.RatingChange{Before: c.Before.Ordinal(), After: c.After.Ordinal()}
	}
}

// Jobs returns the kind of job that rates a game, which is left only if [Ratings.RateNow] failed.
func (s *Ratings) Jobs() jobs.Kind {
	return jobs.Kind{Name: jobKind, PollEvery: 3 * time.Second, MaxAttempts: 1000, Do: func(ctx context.Context, j jobs.Job) error {
		g, err := s.Games.Game(ctx, j.OwnerID)
		if err == nil {
			_, err = s.Store.Rate(ctx, ResultOf(g))
		}
		return err
	}}
}

// Relist puts a game's players on the leaderboard, or takes them off, after the game has been shown or hidden.
func (s *Ratings) Relist(ctx context.Context, g *game.Game) error {
	for _, player := range ResultOf(g).PlayerIDs() {
		if err := s.Store.Relist(ctx, player); err != nil {
			return err
		}
	}
	return nil
}

// Standing returns a player's rating, or nil if they have none, and their rank on the leaderboard, or 0.
func (s *Ratings) Standing(ctx context.Context, player uuid.UUID) (standing *Standing, rank int, err error) {
	if rank, err = s.Store.Rank(ctx, player); err == nil {
		standing, err = s.Store.Standing(ctx, player)
	}
	return standing, rank, err
}

// Leaderboard returns a page of the players who have a public rated game: the established first, and then by rating.
func (s *Ratings) Leaderboard(ctx context.Context, board Board, after Place, limit int) (paging.Page[Standing], error) {
	standings, err := s.Store.Standings(ctx, board, after, limit+1)
	return paging.Cut(standings, limit), err
}

// History returns a page of a player's changes of rating before their nth, newest first.
func (s *Ratings) History(ctx context.Context, viewer uuid.UUID, p game.Player, before, limit int) (paging.Page[Point], error) {
	if p.Deleted {
		return paging.Page[Point]{}, nil
	}
	points, err := s.Store.RatingChanges(ctx, p.ID, viewer, before, limit+1)
	return paging.Cut(points, limit), err
}
