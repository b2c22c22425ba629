package explorer

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/coalesce"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
)

const (
	indexJob = "explorer"
	// batchEvents bounds the memory of a batch of games, and the time for which it holds the index's lock.
	batchEvents = 5000
)

// JobsOf returns the job that brings the index up to date, for a public game that has just finished, or been hidden or shown again.
func JobsOf(g *game.Game) []jobs.Job {
	if g.Status != game.Finished || g.Visibility != game.Public || !g.JustFinished() && !g.Relisted() {
		return nil
	}
	job := jobs.Job{OwnerID: g.ID, ID: uuid.New(), Kind: indexJob, CreatedAt: g.FinishedAt}
	if g.Imported && !g.Relisted() { // they come in thousands, which a game that has just been played must not wait behind
		job.Kind, job.Payload = backfillJob, []byte(`{"one_game": true}`)
	}
	return []jobs.Job{job}
}

// IndexJobs returns that kind of job. The store leaves out a game that it has already, so a second run is harmless.
// The jobs of one claim share their reads and their transaction.
func (e *Explorer) IndexJobs() jobs.Kind {
	var batch coalesce.Batch[uuid.UUID, struct{}]
	do := func(ctx context.Context, j jobs.Job) error {
		_, _, err := batch.Get(j.OwnerID, func(ids []uuid.UUID) (map[uuid.UUID]struct{}, error) {
			_, err := e.index(ctx, ids)
			return nil, err
		})
		return err
	}
	return jobs.Kind{Name: indexJob, AtOnce: 64, BatchDelay: 250 * time.Millisecond, PollEvery: 3 * time.Second, Do: do}
}

// index passes over damaged games, takes hidden ones out, and returns the number of the others.
func (e *Explorer) index(ctx context.Context, ids []uuid.UUID) (indexed int, _ error) {
	games, err := e.Source.Games(ctx, ids)
	if err := game.SkipDamaged(ctx, e.Logger, err); err != nil {
		return 0, err
	}
	var shown []*game.Game
	for _, g := range games {
		if !g.Hidden {
			shown = append(shown, g)
		} else if err := e.Store.UnindexGame(ctx, g.ID); err != nil {
			return 0, err
		}
	}
	for batch := range game.Batches(shown, batchEvents) {
		visits, err := e.read(ctx, batch)
		if err != nil {
			return 0, err
		}
		if err := e.Store.IndexGames(ctx, visits); err != nil {
			return 0, err
		}
		indexed += len(visits)
	}
	return indexed, nil
}

func (e *Explorer) read(ctx context.Context, games []*game.Game) (visits []Visits, _ error) {
	histories, err := e.Source.Histories(ctx, games)
	if err := game.SkipDamaged(ctx, e.Logger, err); err != nil {
		return nil, err
	}
	damage := game.DamageError{}
	for i, g := range games {
		if turns, err := g.Turns(histories[i]); err != nil {
			damage[g.ID] = err
		} else if histories[i] != nil {
			visits = append(visits, visitsOf(g, turns))
		}
	}
	return visits, game.SkipDamaged(ctx, e.Logger, damage.OrNil())
}

// lowestRating returns the rating that a game's weakest player began it with, rounded down from the three decimals that are shown.
func lowestRating(g *game.Game) int {
	lowest := math.Inf(1)
	for _, s := range g.Seats {
		switch {
		case s.Ordinal != nil:
			lowest = min(lowest, *s.Ordinal)
		case s.Rating != nil: // in a game of an earlier release
			lowest = min(lowest, s.Rating.Before)
		default:
			return Unrated
		}
	}
	return int(math.Floor(lowest + 0.0005))
}

func visitsOf(g *game.Game, turns []game.Turn) Visits {
	isBot := func(s game.Seat) bool {
		return s.BotLevel > 0 || g.Imported && strings.HasPrefix(s.Label, game.BotLabel)
	}
	v := Visits{GameID: g.ID, CreatedAt: g.CreatedAt, Bots: slices.ContainsFunc(g.Seats, isBot), Rating: lowestRating(g)}
	seen, drawn := make(map[Key]bool, len(turns)), g.IsDrawn()
	for _, turn := range turns {
		state := turn.Board.State()
		key := PositionKey(g.Rules, state.Position, state.Turn)
		if seen[key] {
			continue
		}
		seen[key] = true
		var move engine.Move
		if turn.Move != nil {
			move = turn.Move.Path.Move()
		}
		v.Positions = append(v.Positions, Visit{Key: key, Ply: state.Ply, Outcome: OutcomeOf(move, g.State.Seats[state.Turn].Rank, drawn)})
	}
	for i, s := range g.Seats {
		if s.Player != nil {
			v.Seats = append(v.Seats, SeatKey(s.Player.ID, engine.Seat(i)))
		}
	}
	return v
}
