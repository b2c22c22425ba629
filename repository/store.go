// Package repository keeps players, games and their history in PostgreSQL. All of the server's SQL is here.
//
// It serves the Sternhalma server, whose internal types it takes and returns. Other programs should use the HTTP API,
// or read the tables that docs/database.md describes.
package repository

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	defaultPoolSize = 16
	connectTimeout  = 2 * time.Second
)

// Store is a pool of connections to a migrated database. It is safe for concurrent use.
// No method keeps a connection after it returns.
type Store struct {
	pool    *pgxpool.Pool
	direct  *pgconn.Config // for listening
	breaker breaker
	skew    atomic.Int64 // the database's clock minus this machine's, in nanoseconds

	moves       chan *pendingMove
	stopCommits func()
}

// Open connects to the database at a postgres:// URL or a key=value string. Errors never show the password.
// If it finds a pooler such as PgBouncer in between, it prepares no statements, unless the URL sets a mode.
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
	limitSilence(cfg)
	cfg.AfterConnect = registerTypes
	// A pooler may hand over a session in which someone listened. Without a handler, pgx would keep all that it hears.
	cfg.ConnConfig.OnNotification = func(*pgconn.PgConn, *pgconn.Notification) {}

	pooled, err := behindPooler(ctx, &cfg.ConnConfig.Config)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	if pooled && cfg.ConnConfig.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		cfg.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}

	s := &Store{pool: pool, direct: &cfg.ConnConfig.Config, moves: make(chan *pendingMove)}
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

// limitSilence keeps connections that will never answer again, as after a failover, from filling the pool.
// By itself pgx gives such a one a minute to answer a ping, and then 15 seconds to be cancelled and closed.
func limitSilence(cfg *pgxpool.Config) {
	cfg.PingTimeout = cmp.Or(cfg.PingTimeout, probeTimeout)

	// A cancellation has a socket of its own, which never becomes a session, and so keeps this deadline.
	dial, patience := cfg.ConnConfig.DialFunc, cfg.ConnConfig.ConnectTimeout
	cfg.ConnConfig.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		deadline := time.Now().Add(patience)
		ctx, cancel := context.WithDeadline(ctx, deadline)
		defer cancel()
		socket, err := dial(ctx, network, address)
		if err == nil {
			_ = socket.SetDeadline(deadline) // it fails only on a closed socket
		}
		return socket, err
	}
	cfg.ConnConfig.AfterConnect = func(_ context.Context, session *pgconn.PgConn) error {
		return session.Conn().SetDeadline(time.Time{})
	}

	cfg.BeforeClose = func(conn *pgx.Conn) {
		socket := conn.PgConn().Conn()
		time.AfterFunc(patience, func() { _ = socket.Close() })
	}
}

// ListenAt makes [Store.Listen] connect to another URL, one that bypasses the pooler. Call it before Listen.
func (s *Store) ListenAt(directURL string) error {
	cfg, err := pgxpool.ParseConfig(directURL)
	if err != nil {
		return fmt.Errorf("read the direct database URL: %w", err)
	}
	s.direct = &cfg.ConnConfig.Config
	return nil
}

func behindPooler(ctx context.Context, cfg *pgconn.Config) (pooled bool, err error) {
	err = within(ctx, callTimeout, func(ctx context.Context) error {
		conn, err := pgconn.ConnectConfig(ctx, cfg)
		if err != nil {
			return err
		}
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
