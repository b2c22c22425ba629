// Package games stores games: the row of each, its seats and history, and the one commit that writes them all.
package games

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/storage"
	"github.com/sternhalma/sternhalma/repository/internal/db"
	"github.com/sternhalma/sternhalma/repository/internal/players"
	"github.com/sternhalma/sternhalma/repository/internal/queue"
	"github.com/sternhalma/sternhalma/repository/internal/ratings"
)

// Store keeps games.
type Store struct {
	DB *db.DB

	groups     groups
	rounds     struct{ deadlines, quickBots, thinkingBots round }
	conflicts  atomic.Int64
	workerAway atomic.Pointer[time.Duration] // set while one is, to the shortest gap that counts as an outage
}

// Conflicts returns how many commits have lost a race.
func (s *Store) Conflicts() int64 { return s.conflicts.Load() }

// Commit stores all of c durably, or none of it. It returns storage.ErrConflict if one of the games has changed since
// it was loaded, or the idempotency key has been used since. After any other error but a refusal, the outcome is unknown.
func (s *Store) Commit(ctx context.Context, c storage.Commit) error {
	for _, g := range c.Games {
		if err := s.DB.RequireWorkerOf(g.ID); err != nil {
			return err
		}
	}
	if isOrdinaryMove(c) {
		if stored, err := s.commitInGroup(ctx, c); stored || err != nil {
			return err
		}
	}
	commit := s.commitAlone
	if s.DB.Sharded() {
		commit = s.commitAndThenRate
	}
	err := commit(ctx, c)
	if errors.Is(err, storage.ErrConflict) {
		s.conflicts.Add(1)
	}
	return err
}

// commitAlone takes its locks in one order, players and then games and then ratings, so that commits do not deadlock.
func (s *Store) commitAlone(ctx context.Context, c storage.Commit) error {
	var (
		rated       *ratings.Update
		queueSearch func(*pgx.Batch)
	)
	err := db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		admissions := queueNewcomers(s.DB, b, c.Games)
		queueSearch = players.QueuePublicSeats(s.DB, b, c.Games)
		for _, g := range c.Games {
			queueRow(b, g)
		}
		QueueIdempotencyRecord(b, c.Idempotency)
		for _, queueAdmission := range admissions {
			queueAdmission(b)
		}
		for _, g := range c.Games {
			if g.JustFinished() && g.Rated && !s.DB.Sharded() {
				rated = ratings.QueueLocks(b, g)
			}
		}
	}, func(b *pgx.Batch) {
		for _, g := range c.Games {
			if slices.ContainsFunc(g.Unsaved, match.Event.ChangesSeats) || g.Relisted() {
				queueSeats(b, g)
				queueListings(b, g)
			} else if g.Status == match.Waiting {
				queueSeats(b, g) // for a renewal
			}
			queueHistory(b, g)
		}
		queueSearch(b)
		rated.Queue(b)
		queue.Add(b, c.Jobs...)
	})
	if err == nil {
		rated.Committed()
	}
	return err
}

// change is what any commit may write to a game that is stored already.
type change struct {
	lifecycle
	progress
}

var (
	rowColumns, changeColumns = db.ColumnsOf[row](), db.ColumnsOf[change]()

	insertGame = rowColumns.Insert("games") + ` ON CONFLICT DO NOTHING`
	swapGame   = `UPDATE games SET (` + changeColumns.Names() + `) = (` + changeColumns.Params(4) + `)
		WHERE id = $1 AND version = $2 AND history_hash = $3 AND revision = $4`
)

func queueRow(b *pgx.Batch, g *match.Game) {
	if g.SavedVersion() == 0 {
		if g.Matchmaking {
			queueOpening(b, g)
		}
		b.Queue(insertGame, rowColumns.Values(row{g.ID, settingsOf(g), lifecycleOf(g), progressOf(g)})...).Exec(db.ConflictIfNone)
	} else {
		values := changeColumns.Values(change{lifecycleOf(g), progressOf(g)})
		b.Queue(swapGame, append([]any{g.ID, g.SavedVersion(), g.SavedHash, g.SavedRevision}, values...)...).Exec(db.ConflictIfNone)
	}
}
