// Package repository keeps players, games and their history in PostgreSQL. All of the server's SQL is here.
//
// It serves the Sternhalma server, whose internal types it takes and returns. Other programs should use the HTTP API,
// or read the tables that docs/database.md describes.
package repository

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/pgurl"
)

// Store is a pool of connections to a migrated database. It is safe for concurrent use.
// No method keeps a connection after it returns.
type Store struct {
	pool    *pool
	direct  *pgconn.Config // for listening
	shared  *gate.Gate
	breaker breaker
	skew    atomic.Int64 // the database's clock minus this machine's, in nanoseconds

	moves       chan *pendingMove
	stopCommits func()
}

// Open connects to the database at a postgres:// URL or a key=value string. Errors never show the password.
// It waits for as long as the URL's connect_timeout allows, or else 10 seconds.
// If it finds a pooler such as PgBouncer in between, it prepares no statements, unless the URL sets a mode.
func Open(ctx context.Context, databaseURL string) (*Store, error) {
	cfg, err := pgurl.Parse(databaseURL)
	if err != nil {
		return nil, err
	}
	// A pooler may hand over a session in which someone listened. Without a handler, pgx would keep all that it hears.
	cfg.ConnConfig.OnNotification = func(*pgconn.PgConn, *pgconn.Notification) {}

	direct, began := pgurl.Bounded(&cfg.ConnConfig.Config), time.Now()
	pooled, err := behindPooler(ctx, direct)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	if pooled && cfg.ConnConfig.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		cfg.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	pool, err := newPool(ctx, cfg, time.Since(began))
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}

	s := &Store{pool: pool, direct: direct, shared: sharedConnections(int(cfg.MaxConns)), moves: make(chan *pendingMove)}
	var commits sync.WaitGroup
	commitCtx, stop := context.WithCancel(context.WithoutCancel(ctx))
	commits.Go(func() { s.commitGroups(commitCtx) })
	s.stopCommits = func() {
		stop()
		commits.Wait()
	}
	if err := s.Ping(ctx); err != nil {
		s.Close()
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	return s, nil
}

// ListenAt makes [Store.Listen] connect to another URL, one that bypasses the pooler. Call it before Listen.
func (s *Store) ListenAt(directURL string) error {
	cfg, err := pgurl.Parse(directURL)
	if err != nil {
		return fmt.Errorf("read the direct database URL: %w", err)
	}
	s.direct = pgurl.Bounded(&cfg.ConnConfig.Config)
	return nil
}

func behindPooler(ctx context.Context, cfg *pgconn.Config) (pooled bool, err error) {
	conn, err := pgconn.ConnectConfig(ctx, cfg)
	if err != nil {
		return false, err
	}
	err = within(ctx, callTimeout, func(ctx context.Context) error {
		defer conn.Close(ctx)
		// PostgreSQL greets a client with its session's process id. A pooler has no one session, and makes one up.
		result := conn.ExecParams(ctx, `SELECT pg_backend_pid()`, nil, nil, nil, nil).Read()
		pooled = result.Err == nil && string(result.Rows[0][0]) != fmt.Sprint(conn.PID())
		return result.Err
	})
	return pooled, err
}

// Close closes the connections, once those in use are free.
func (s *Store) Close() {
	s.stopCommits()
	s.pool.Close()
}

// ConnectionsInUse returns how many of the pool's connections are at work now.
func (s *Store) ConnectionsInUse() int { return int(s.pool.Stat().AcquiredConns()) }
