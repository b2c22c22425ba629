// Package repository keeps players, games and their history in PostgreSQL. All of the server's SQL is here.
//
// It serves the Sternhalma server, whose internal types it takes and returns. Other programs should use the HTTP API,
// or read the tables that docs/database.md describes.
package repository

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sternhalma/sternhalma/internal/fault"
)

const (
	defaultPoolSize = 16
	connectTimeout  = 2 * time.Second
	// callTimeout bounds one call, from waiting for a connection to the commit.
	callTimeout = 5 * time.Second
)

var (
	// ErrNotFound means that there is no such row.
	ErrNotFound = errors.New("not found")
	// ErrConflict means that another writer got there first and nothing was stored. Load again, and decide again.
	ErrConflict = errors.New("lost a race with another writer")
)

// Store is a pool of connections to a migrated database. It is safe for concurrent use.
// No method keeps a connection after it returns, except [Store.Listen].
type Store struct {
	pool *pgxpool.Pool
	skew atomic.Int64 // the database's clock minus this machine's, in nanoseconds
}

// Open connects to the database at a postgres:// URL or a key=value string. Errors never show the password.
func Open(ctx context.Context, databaseURL string) (*Store, error) {
	cfg, err := pgxpool.ParseConfig(databaseURL)
	if err != nil {
		return nil, fmt.Errorf("read the database URL: %w", err)
	}
	if !strings.Contains(databaseURL, "pool_max_conns") {
		cfg.MaxConns = defaultPoolSize
	}
	if cfg.ConnConfig.ConnectTimeout == 0 {
		cfg.ConnConfig.ConnectTimeout = connectTimeout
	}
	cfg.AfterConnect = registerTypes
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	s := &Store{pool: pool}
	if err := s.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	return s, nil
}

// Close closes the connections, once those in use are free.
func (s *Store) Close() { s.pool.Close() }

// Ping checks that the database answers, and sets [Store.Now] by its clock.
func (s *Store) Ping(ctx context.Context) error {
	return call(ctx, func(ctx context.Context) error {
		return s.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
			var theirs time.Time
			sent := time.Now()
			if err := conn.QueryRow(ctx, `SELECT clock_timestamp()`).Scan(&theirs); err != nil {
				return err
			}
			// The database read its clock at some moment of the round trip. Move the estimate only as far as
			// that demands, so that a slow reply cannot spoil a good one.
			least, most := time.Until(theirs), theirs.Sub(sent)
			s.skew.Store(min(max(s.skew.Load(), int64(least)), int64(most)))
			return nil
		})
	})
}

// Now returns the database's time, to the millisecond, without a query. All replicas therefore keep the same time.
func (s *Store) Now() time.Time {
	return time.Now().Add(time.Duration(s.skew.Load())).UTC().Truncate(time.Millisecond)
}

// call runs one bounded piece of database work, and translates its error. The work outlives a caller that hangs up:
// cancelling would cost a connection, and leave the outcome of a commit unknown.
func call(ctx context.Context, work func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
	defer cancel()
	return translate(work(ctx))
}

// list runs a query and scans each of its rows.
func list[T any](ctx context.Context, s *Store, scan pgx.RowToFunc[T], sql string, args ...any) (items []T, err error) {
	err = call(ctx, func(ctx context.Context) error {
		rows, err := s.pool.Query(ctx, sql, args...)
		if err != nil {
			return err
		}
		items, err = pgx.CollectRows(rows, scan)
		return err
	})
	return items, err
}

// one is list for a query with at most one row. No row is ErrNotFound.
func one[T any](ctx context.Context, s *Store, scan pgx.RowToFunc[T], sql string, args ...any) (item T, err error) {
	items, err := list(ctx, s, scan, sql, args...)
	if err != nil {
		return item, err
	}
	if len(items) == 0 {
		return item, ErrNotFound
	}
	return items[0], nil
}

// exec runs a statement and returns the number of rows that it touched.
func (s *Store) exec(ctx context.Context, sql string, args ...any) (rows int64, err error) {
	err = call(ctx, func(ctx context.Context) error {
		tag, err := s.pool.Exec(ctx, sql, args...)
		rows = tag.RowsAffected()
		return err
	})
	return rows, err
}

func (s *Store) transact(ctx context.Context, work func(context.Context, pgx.Tx) error) error {
	return call(ctx, func(ctx context.Context) error {
		return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error { return work(ctx, tx) })
	})
}

// translate answers the caller's question about an error: lost a race, worth retrying later, or a bug?
func translate(err error) error {
	if err == nil {
		return nil
	}
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && lostRace(pgErr) {
		return ErrConflict
	}
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.ConstraintName == "players_username" {
		return fault.New(fault.UsernameTaken, "This username is taken. Choose another, or sign in with POST /v1/tokens.")
	}
	if isOutage(err) {
		return &fault.Error{
			Code:   fault.Unavailable,
			Detail: "The database cannot be reached. Wait for Retry-After seconds, then send the same request again.",
			Cause:  err,
		}
	}
	return err
}

func lostRace(err *pgconn.PgError) bool {
	switch err.Code {
	case "23502": // not_null_violation
		return err.TableName == "games" && err.ColumnName == "version"
	case "23505": // unique_violation
		return err.TableName == "idempotency_keys" || err.ConstraintName == "games_one_waiting_match"
	case "40001", "40P01": // serialization_failure, deadlock_detected
		return true
	}
	return false
}

func isOutage(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		// A broken connection, no resources, a shutdown or timeout, failing I/O; or read-only, as in a failover.
		return strings.Contains("08 53 57 58", pgErr.Code[:2]) || pgErr.Code == "25006"
	}
	_, network := errors.AsType[net.Error](err)
	return network || pgconn.SafeToRetry(err) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
