package repository

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/review"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Reviews keeps reviews. Package review documents its methods.
type Reviews struct{ *db.DB }

// OpenReview stores a review and its first job. Those that are over a day old are not counted, so that none holds a place for ever.
func (s *Reviews) OpenReview(ctx context.Context, player uuid.UUID, first jobs.Job, admit func(unfinished int) error) (opened bool, err error) {
	err = db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		db.QueueLock(b, "reviews of "+player.String())
		var unfinished int
		b.Queue(`SELECT count(*) FROM reviews WHERE player_id = $1 AND finished_at IS NULL AND created_at > $2`, player, first.CreatedAt.AddDate(0, 0, -1)).
			QueryRow(db.Into(&unfinished))
		b.Queue(`INSERT INTO reviews (game_id, player_id, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, first.OwnerID, player, first.CreatedAt).
			Exec(func(tag pgconn.CommandTag) error {
				if opened = tag.RowsAffected() > 0; opened {
					return admit(unfinished)
				}
				return nil
			})
	}, func(b *pgx.Batch) {
		if opened {
			queueJobs(b, first)
		}
	})
	return opened, err
}

// ReopenReview marks a review whose verdicts were deleted as unfinished, and stores its first job.
func (s *Reviews) ReopenReview(ctx context.Context, first jobs.Job) error {
	var reopened bool
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		b.Queue(`
			UPDATE reviews SET finished_at = NULL
			WHERE game_id = $1 AND finished_at IS NOT NULL AND NOT EXISTS (SELECT 1 FROM reviewed_moves WHERE game_id = $1)`, first.OwnerID).
			Exec(func(tag pgconn.CommandTag) error {
				reopened = tag.RowsAffected() > 0
				return nil
			})
	}, func(b *pgx.Batch) {
		if reopened {
			queueJobs(b, first)
		}
	})
}

// ReviewProgress returns how many moves are judged, and whether that is all.
func (s *Reviews) ReviewProgress(ctx context.Context, game uuid.UUID) (judged int, done bool, err error) {
	done = true
	err = db.Each(ctx, s.DB, func(row pgx.CollectableRow) error { return row.Scan(&judged, &done) }, `
		SELECT (SELECT coalesce(max(ply), 0) FROM reviewed_moves WHERE game_id = $1), finished_at IS NOT NULL FROM reviews WHERE game_id = $1`, game)
	return judged, done, err
}

// AddVerdicts stores the work of one job. Verdicts that are there already stay.
func (s *Reviews) AddVerdicts(ctx context.Context, game uuid.UUID, verdicts []review.Verdict, next []jobs.Job) error {
	var exists bool
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		// The lock keeps an import from being deleted in between.
		b.Queue(`SELECT FROM reviews WHERE game_id = $1 AND finished_at IS NULL FOR UPDATE`, game).Exec(func(tag pgconn.CommandTag) error {
			exists = tag.RowsAffected() > 0
			return nil
		})
	}, func(b *pgx.Batch) {
		if !exists {
			return
		}
		for _, v := range verdicts {
			b.Queue(`
				INSERT INTO reviewed_moves (game_id, ply, seat, score, chances, loss, judgement, best) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
				ON CONFLICT DO NOTHING`, game, v.Ply, int(v.Seat), v.Score, v.Chances, v.Loss, v.Judgement, db.Convert[int16](v.Best))
		}
		queueJobs(b, next...)
		if next == nil {
			b.Queue(`UPDATE reviews SET finished_at = now() WHERE game_id = $1`, game)
		}
	})
}

// Review reads whether it is done before it reads the verdicts, so one that is done has them all.
func (s *Reviews) Review(ctx context.Context, game uuid.UUID) (r review.Review, err error) {
	if r.Done, err = db.One(ctx, s.DB, pgx.RowTo[bool], `SELECT finished_at IS NOT NULL FROM reviews WHERE game_id = $1`, game); err != nil {
		return r, err
	}
	r.Moves, err = db.List(ctx, s.DB, func(row pgx.CollectableRow) (v review.Verdict, err error) {
		var best []int16
		err = row.Scan(&v.Ply, &v.Seat, &v.Score, &v.Chances, &v.Loss, &v.Judgement, &best)
		v.Best = db.Convert[engine.Hole](best)
		return v, err
	}, `SELECT ply, seat, score, chances, loss, judgement, best FROM reviewed_moves WHERE game_id = $1 ORDER BY ply`, game)
	return r, err
}

// ReviewFingerprints returns 1 for each of the games whose review is under way.
func (s *Reviews) ReviewFingerprints(ctx context.Context, games []uuid.UUID) (map[uuid.UUID]int64, error) {
	return db.Map[int64](ctx, s.DB, `SELECT game_id, 1 FROM reviews WHERE game_id = ANY ($1) AND finished_at IS NULL`, games)
}
