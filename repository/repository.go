// Package repository has all of the server's SQL. Each store implements the Store interface of a feature, and is in the
// files that begin with its name.
//
// It serves the Sternhalma server, whose internal types it takes and returns. Other programs should use the HTTP API,
// or read the tables that docs/database.md describes.
//
// # Writing SQL
//
// Statements go through the helpers of internal/db. Each must also run on Citus, where a game's rows are in one shard of many:
//
//   - For one game, compare each table's key with the same parameter, or every shard is asked. For many, join on the game's id.
//   - Citus refuses an INSERT inside WITH, FOR UPDATE over several shards, and a LATERAL with a LIMIT that is not joined by game.
//     Queue several plain statements in db.Transact instead, and claim rows with backend.Claim.
//   - An UPDATE may apply only immutable functions to a column, so it cannot subtract an interval from a time.
//   - A subquery that joins a sharded table with another kind needs a column: write SELECT 1 FROM.
//   - Drop one index in each statement.
//   - Take no array slice in the SET of an UPDATE, as Citus 13.2 can crash on one.
//   - A move may write only its own game's rows, and never the table players.
//
// What cannot be written for both PostgreSQL and Citus is a method of backend.
package repository

import (
	"context"
	"time"

	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// DB is the stores of one migrated database, which share a pool of connections. It is safe for concurrent use.
// No method keeps a connection after it returns.
type DB struct {
	*db.DB

	Archive     *Archive
	Buckets     *Buckets
	Chat        *Chat
	Delta       *Delta
	Explorer    *Explorer
	Friends     *Friends
	Games       *Games
	Jobs        *Jobs
	Moderation  *Moderation
	Players     *Players
	Presence    *Presence
	Push        *Push
	Puzzles     *Puzzles
	Ratings     *Ratings
	Reviews     *Reviews
	Secrets     *Secrets
	Tournaments *Tournaments
	Webhooks    *Webhooks

	backend backend
}

// Open connects to the database at a postgres:// URL or a key=value string. Errors never show the password.
// It needs a session that can write, unless the URL sets target_session_attrs.
// It waits for as long as the URL's connect_timeout allows, or else 10 seconds.
func Open(ctx context.Context, databaseURL string) (*DB, error) {
	d := new(db.DB)
	if err := d.Open(ctx, databaseURL); err != nil {
		return nil, err
	}
	b, err := openBackend(ctx, d)
	if err != nil {
		d.Close()
		return nil, err
	}
	games := &Games{DB: d, backend: b}
	games.start()
	return &DB{
		DB: d, backend: b,
		Buckets: &Buckets{d}, Chat: &Chat{d}, Friends: &Friends{d}, Presence: &Presence{d},
		Archive: &Archive{d, b}, Delta: &Delta{d}, Explorer: &Explorer{d}, Games: games, Jobs: &Jobs{DB: d, backend: b}, Moderation: &Moderation{d},
		Players: &Players{DB: d}, Ratings: &Ratings{d}, Reviews: &Reviews{d}, Tournaments: &Tournaments{d}, Webhooks: &Webhooks{d},
		Secrets: &Secrets{d}, Push: &Push{d}, Puzzles: &Puzzles{d, b},
	}, nil
}

// Close closes the connections, once those in use are free.
func (d *DB) Close() {
	d.Games.stop()
	d.DB.Close()
}

// prune deletes, in short statements, the rows of a table that were created over maxAge ago. The key may have several columns.
func prune(ctx context.Context, d *db.DB, table, key string, maxAge time.Duration) error {
	_, err := db.Drain(ctx, d, `DELETE FROM `+table+` WHERE (`+key+`) IN (SELECT `+key+` FROM `+table+` WHERE created_at < $1 LIMIT 5000)`,
		d.Now().Add(-maxAge))
	return err
}
