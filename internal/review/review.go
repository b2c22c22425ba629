// Package review has the bots judge each move of a game that is over.
package review

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
)

// maxUnfinished is how many reviews that one player asked for may be under way.
const maxUnfinished = 5

// Review is what the bots have said of a game so far.
type Review struct {
	Moves []Verdict // from the first
	Done  bool
}

// Verdict is what they say of one move. Package bot explains the figures.
type Verdict struct {
	Ply         int
	Seat        engine.Seat
	Score, Loss float64
	Chances     []float64 // by seat
	Judgement   string
	Best        engine.Path
}

// Store keeps reviews.
type Store interface {
	Now() time.Time
	// Review returns storage.ErrNotFound until one has been asked for.
	Review(ctx context.Context, game uuid.UUID) (Review, error)
	ReviewFingerprints(ctx context.Context, games []uuid.UUID) (map[uuid.UUID]int64, error)
	// OpenReview does nothing if the game has a review. Otherwise admit is told how many of the player's are unfinished.
	OpenReview(ctx context.Context, player uuid.UUID, first jobs.Job, admit func(unfinished int) error) (opened bool, err error)
	// ReopenReview does nothing unless the review is done and has no verdicts.
	ReopenReview(ctx context.Context, first jobs.Job) error
	// ReviewProgress takes a review that is gone for done.
	ReviewProgress(ctx context.Context, game uuid.UUID) (judged int, done bool, err error)
	// AddVerdicts finishes the review, unless there is a next job.
	AddVerdicts(ctx context.Context, game uuid.UUID, verdicts []Verdict, next []jobs.Job) error
}

// Reviews takes requests for reviews, and makes them. Set every field.
type Reviews struct {
	Store      Store
	Games      *play.Games
	Auth       *player.Auth
	LargeReads *gate.Gate
}

// Request asks for a game's review, unless someone has. It returns the number of moves that this adds to the work.
func (r *Reviews) Request(ctx context.Context, c player.Caller, id uuid.UUID) (moves int, _ error) {
	g, err := r.Games.Get(ctx, c, id)
	if err != nil {
		return 0, err
	}
	if !g.Over() {
		return 0, fault.New(fault.GameNotOver, "A game is reviewed once it is over. Wait for its end.")
	}
	if err := r.refuseCopyOfRatedGame(ctx, c.ID, g); err != nil {
		return 0, err
	}
	first := r.jobFrom(id, c.ID, 1)
	opened, err := r.Store.OpenReview(ctx, c.ID, first, func(unfinished int) error {
		if unfinished < maxUnfinished {
			return nil
		}
		return fault.New(fault.TooManyReviews, "You have asked for %d reviews that are not done. Wait for one of them.", maxUnfinished)
	})
	if err != nil {
		return 0, err
	}
	if !opened {
		return 0, r.requeue(ctx, id, c.ID)
	}
	r.Games.Queue.Nudge([]jobs.Job{first})
	return g.State.Ply, nil
}

// refuseCopyOfRatedGame refuses a game that passed through the position of one of the player's active rated games.
// Openings are exempt, since unrelated games share them.
func (r *Reviews) refuseCopyOfRatedGame(ctx context.Context, player uuid.UUID, g *game.Game) error {
	const openingRounds = 3
	rated, err := r.Games.ActiveRated(ctx, player)
	rated = slices.DeleteFunc(rated, func(live *game.Game) bool { return live.State.Ply <= openingRounds*len(live.Seats) })
	if err != nil || len(rated) == 0 {
		return err
	}
	if err := r.LargeReads.Enter(ctx); err != nil {
		return err
	}
	defer r.LargeReads.Leave()
	turns, err := r.turnsOf(ctx, g)
	if err != nil {
		return err
	}
	shown := game.PositionsOf(rated)
	if slices.ContainsFunc(turns, func(t game.Turn) bool { return shown.Has(t.Board.State().Position) }) {
		return play.ErrInRatedGame
	}
	return nil
}

func (r *Reviews) turnsOf(ctx context.Context, g *game.Game) ([]game.Turn, error) {
	events, err := r.Games.Store.Events(ctx, g.ID, 0, g.Version)
	if err != nil {
		return nil, err
	}
	return g.Turns(events)
}

// requeue stores the job that an unfinished review has next, in case that was discarded and is gone.
func (r *Reviews) requeue(ctx context.Context, id, asker uuid.UUID) error {
	judged, done, err := r.Store.ReviewProgress(ctx, id)
	if err != nil || done {
		return err
	}
	return r.Games.Queue.Enqueue(ctx, r.jobFrom(id, asker, judged+1))
}

// Get returns a game and its review: once that is done, or else when wait has passed.
func (r *Reviews) Get(ctx context.Context, c player.Caller, id uuid.UUID, wait time.Duration) (*game.Game, Review, error) {
	g, err := r.Games.Get(ctx, c, id)
	if err != nil {
		return nil, Review{}, err
	}
	review, err := r.read(ctx, c, id, wait)
	if err != nil || !review.Done || len(review.Moves) > 0 || g.State.Ply == 0 {
		return g, review, err
	}
	// An upgrade that changes the scores deletes the verdicts, and only reviews that someone reads are made again.
	first := r.jobFrom(id, c.ID, 1)
	if err := r.Store.ReopenReview(ctx, first); err != nil {
		return nil, Review{}, err
	}
	r.Games.Queue.Nudge([]jobs.Job{first})
	review, err = r.read(ctx, c, id, wait)
	return g, review, err
}

func (r *Reviews) read(ctx context.Context, c player.Caller, id uuid.UUID, wait time.Duration) (Review, error) {
	if wait > 0 {
		if err := r.await(ctx, c, id, wait); err != nil {
			return Review{}, err
		}
	}
	if err := r.LargeReads.Enter(ctx); err != nil {
		return Review{}, err
	}
	defer r.LargeReads.Leave()
	review, err := r.Store.Review(ctx, id)
	if errors.Is(err, storage.ErrNotFound) {
		err = fault.New(fault.NotFound, "This game has no review. Once the game is over, POST to this route asks for one.")
	}
	return review, err
}

func (r *Reviews) await(ctx context.Context, c player.Caller, id uuid.UUID, wait time.Duration) error {
	watch := r.Games.Hub.WatchWith(wake.Review, id, c.TokenID)
	defer watch.Close()
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for {
		fingerprints, err := r.Store.ReviewFingerprints(ctx, []uuid.UUID{id})
		if fingerprints[id] == 0 || !watch.Wait(waiting, fingerprints[id]) {
			return err
		}
		if err := r.Auth.Recheck(ctx, c); err != nil {
			return err
		}
	}
}
