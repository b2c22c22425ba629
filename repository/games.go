package repository

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/history"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Games keeps games.
type Games struct {
	*db.DB

	groups    groups
	rounds    struct{ deadlines, quickBots, thinkingBots round }
	conflicts atomic.Int64
	backend   backend
	// partialOutage is set while some server takes no moves, to the shortest gap that counts as an outage.
	partialOutage atomic.Pointer[time.Duration]
}

// Conflicts returns how many commits have lost a race.
func (s *Games) Conflicts() int64 { return s.conflicts.Load() }

// Commit stores all of c durably, or none of it. It returns storage.ErrConflict if one of the games has changed since
// it was loaded, or the idempotency key has been used since. After any other error but a refusal, the outcome is unknown.
func (s *Games) Commit(ctx context.Context, c play.Commit) error {
	for _, g := range c.Games {
		if err := s.backend.RequireNodeOf(g.ID); err != nil {
			return err
		}
	}
	if isOrdinaryMove(c) {
		if stored, err := s.commitInGroup(ctx, c); stored || err != nil {
			return err
		}
	}
	err := s.commitAlone(ctx, c)
	if errors.Is(err, storage.ErrConflict) {
		s.conflicts.Add(1)
	}
	return err
}

// commitAlone takes its locks in one order, players, matchmaking and then games, so that commits do not deadlock.
func (s *Games) commitAlone(ctx context.Context, c play.Commit) error {
	var (
		queueSearch func(*pgx.Batch)
		chunks      = make([][]history.Chunk, len(c.Games))
		histories   = make([]history.Reader, len(c.Games)) // of those whose players have a result
	)
	return db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		admissions := queueNewcomers(b, c.Games)
		queueSearch = queuePublicSeats(b, c.Games)
		queueOpeningLock(b, c.Games)
		for i, g := range c.Games {
			queueRoomCheck(b, g)
			queueGameRow(b, g, &chunks[i])
			if hasResults(g) {
				queueStoredChunks(b, g.ID, &histories[i])
			}
		}
		queueIdempotencyRecords(b, c.Idempotency)
		for _, queueAdmission := range admissions {
			queueAdmission(b)
		}
	}, func(b *pgx.Batch) {
		for i, g := range c.Games {
			if slices.ContainsFunc(g.Unsaved, game.Event.ChangesSeats) || g.Relisted() || g.Over() && len(g.Unsaved) > 0 {
				queueSeats(b, g)
				queueListings(b, g, bestsOf(g, &histories[i], chunks[i]))
				s.queuePlayerTotals(b, g)
			} else if g.Status == game.Waiting {
				queueSeats(b, g) // for a renewal
			}
			queueChunks(b, g.ID, chunks[i])
		}
		queueSearch(b)
		queueJobs(b, c.Jobs...)
	})
}

// gameChange is what any commit may write to a game that is stored already.
type gameChange struct {
	lifecycle
	progress
	sealing
}

type newGame struct {
	gameRow
	sealing
}

var (
	newGameColumns, gameChangeColumns = db.ColumnsOf[newGame](), db.ColumnsOf[gameChange]()

	insertGame = newGameColumns.Insert("games") + ` ON CONFLICT DO NOTHING`
	swapGame   = `UPDATE games SET (` + gameChangeColumns.Names() + `) = (` + gameChangeColumns.Params(4) + `)
		WHERE id = $1 AND version = $2 AND history_hash = $3 AND revision = $4`
)

// queueGameRow stores a game's row. Once the batch has run, chunks holds what to add to its history.
func queueGameRow(b *pgx.Batch, g *game.Game, chunks *[]history.Chunk) {
	if g.SavedVersion() == 0 {
		if g.Matchmaking {
			queueOpening(b, g)
		}
		row := newGame{gameRow{g.ID, settingsOf(g), lifecycleOf(g), progressOf(g)}, sealingOf(g)}
		b.Queue(insertGame, newGameColumns.Values(row)...).Exec(func(tag pgconn.CommandTag) (err error) {
			*chunks, err = history.Encode(history.Place{}, g.Unsaved)
			return cmp.Or(db.ConflictIfNone(tag), err)
		})
		if g.Metadata != "" {
			b.Queue(`INSERT INTO game_metadata (game_id, metadata) VALUES ($1, $2)`, g.ID, g.Metadata)
		}
	} else {
		queueSeal(b, g, chunks)
		values := gameChangeColumns.Values(gameChange{lifecycleOf(g), progressOf(g), sealingOf(g)})
		b.Queue(swapGame, append([]any{g.ID, g.SavedVersion(), g.SavedHash, g.SavedRevision}, values...)...).Exec(db.ConflictIfNone)
	}
}
