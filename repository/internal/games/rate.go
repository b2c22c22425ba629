package games

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/storage"
	"github.com/sternhalma/sternhalma/repository/internal/db"
	"github.com/sternhalma/sternhalma/repository/internal/ratings"
)

// On a cluster, ratings are not on the game's worker, and the commit that finishes a game would need two phases to change
// them. It stores a job instead, which is done at once in a second commit. The queue gets it only if that fails.

const ratingJob = "rating"

// RatingJobs returns that kind of job.
func (s *Store) RatingJobs() jobs.Kind {
	return jobs.Kind{Name: ratingJob, MaxAttempts: 1000, Do: func(ctx context.Context, j jobs.Job) error {
		g, err := s.Game(ctx, j.OwnerID)
		if err != nil {
			return err
		}
		return s.rate(ctx, g)
	}}
}

func (s *Store) commitAndThenRate(ctx context.Context, c storage.Commit) error {
	i := slices.IndexFunc(c.Games, func(g *match.Game) bool { return g.JustFinished() && g.RatedResult().Counts() })
	if i < 0 {
		return s.commitAlone(ctx, c)
	}
	g := c.Games[i]
	c.Jobs = append(slices.Clip(c.Jobs), jobs.Job{OwnerID: g.ID, ID: g.ID, Kind: ratingJob, CreatedAt: g.FinishedAt})
	err := s.commitAlone(ctx, c)
	if err == nil {
		_ = s.rate(context.WithoutCancel(ctx), g) // the job stays, and the queue reports why it fails
	}
	return err
}

// rate changes the ratings unless another call has. The key of rating_changes would refuse a second time too.
func (s *Store) rate(ctx context.Context, g *match.Game) error {
	var (
		update *ratings.Update
		done   bool
	)
	err := db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		update = ratings.QueueLocks(b, g)
		b.Queue(`SELECT count(*) > 0 FROM rating_changes WHERE game_id = $1`, g.ID).QueryRow(db.Into(&done))
	}, func(b *pgx.Batch) {
		if !done {
			update.Queue(b)
		}
		b.Queue(`DELETE FROM jobs WHERE owner_id = $1 AND id = $1`, g.ID)
	})
	if err == nil {
		update.Committed()
	}
	return err
}
