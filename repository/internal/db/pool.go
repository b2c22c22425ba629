package db

import (
	"cmp"
	"context"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sternhalma/sternhalma/internal/platform/pgurl"
)

const (
	defaultPoolSize = 16
	// minSocketTimeout is the least time that a socket gets to connect, cancel or close.
	minSocketTimeout = 2 * time.Second
	// slowConnect is how long connecting may take before calls must be spared the wait for it.
	slowConnect = probeTimeout / 2
	// generationKey names, in a connection's custom data, the pool's generation when it opened.
	generationKey = "generation"
)

// pool is pgx's pool, set up for a database that may be slow to connect to, fall silent, or fail over.
type pool struct {
	*pgxpool.Pool

	hosts      *pgurl.Hosts
	generation atomic.Int64 // the number of resets
}

// newPool returns once it has a connection, which a call might have no time to wait for.
// connecting is how long an earlier one took to open.
func newPool(ctx context.Context, cfg *pgxpool.Config, connecting time.Duration) (_ *pool, err error) {
	if !strings.Contains(cfg.ConnString(), "pool_max_conns") {
		cfg.MaxConns = defaultPoolSize
	}
	limitSilence(cfg, max(minSocketTimeout, 3*connecting))
	if connecting > slowConnect {
		keepFull(cfg)
	}

	p := &pool{hosts: pgurl.NewHosts(&cfg.ConnConfig.Config)}
	p.followPrimary(cfg)
	cfg.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		conn.PgConn().CustomData()[generationKey] = p.generation.Load()
		return registerTypes(ctx, conn)
	}
	cfg.ShouldPing = func(_ context.Context, c pgxpool.ShouldPingParams) bool {
		return c.IdleDuration > time.Second && p.isCurrent(c.Conn)
	}
	cfg.PrepareConn = func(_ context.Context, conn *pgx.Conn) (bool, error) { return p.isCurrent(conn), nil }

	if p.Pool, err = pgxpool.NewWithConfig(ctx, cfg); err != nil {
		return nil, err
	}
	if err := p.AcquireFunc(ctx, func(*pgxpool.Conn) error { return nil }); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Close closes the connections, once those in use are free.
func (p *pool) Close() {
	p.hosts.Close()
	p.Pool.Close()
}

// followPrimary opens connections at the host that is fit for them, and drops those that show it no longer is.
func (p *pool) followPrimary(cfg *pgxpool.Config) {
	prepare := cfg.BeforeConnect
	cfg.BeforeConnect = func(ctx context.Context, conn *pgx.ConnConfig) error {
		if err := p.hosts.Choose(ctx, &conn.Config); err != nil {
			return err
		}
		return prepare(ctx, conn)
	}

	survives := cfg.ConnConfig.OnPgError
	cfg.ConnConfig.OnPgError = func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		if err.Code == pgerrcode.ReadOnlySQLTransaction && !isAboutAnotherNode(err) {
			p.Reset() // the other connections lead to the same place
		}
		return survives(conn, err)
	}

	// If a commit's wait for a synchronous standby is cancelled, PostgreSQL warns and then reports success, though a
	// failover could still lose it. Closing the connection makes its outcome unknown. The warning has no code of its own.
	cfg.ConnConfig.OnNotice = func(conn *pgconn.PgConn, notice *pgconn.Notice) {
		if notice.Routine == "SyncRepWaitForLSN" {
			_ = conn.Conn().Close()
			_ = conn.Close(context.Background())
		}
	}
}

// Reset keeps the connections that are open from being used again. pgx's own would also discard those that are still
// opening: where that takes longer than a call may, the failed calls would reset the pool for ever.
func (p *pool) Reset() { p.generation.Add(1) }

func (p *pool) isCurrent(conn *pgx.Conn) bool {
	return conn.PgConn().CustomData()[generationKey] == p.generation.Load()
}

// limitSilence keeps connections that will never answer again, as after a failover, from filling the pool.
// By itself pgx gives such a one a minute to answer a ping, and then 15 seconds to be cancelled and closed.
// A long connect_timeout gives time only to new connections.
func limitSilence(cfg *pgxpool.Config, timeout time.Duration) {
	cfg.PingTimeout = cmp.Or(cfg.PingTimeout, probeTimeout)
	cfg.ConnConfig.ConnectTimeout = cmp.Or(cfg.ConnConfig.ConnectTimeout, timeout)

	cfg.BeforeConnect = func(_ context.Context, conn *pgx.ConnConfig) error {
		// Once a session is open, all that it dials for is a cancellation.
		var open atomic.Bool
		conn.AfterConnect = func(context.Context, *pgconn.PgConn) error {
			open.Store(true)
			return nil
		}
		dial := conn.DialFunc
		conn.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
			if !open.Load() {
				return dial(ctx, network, address)
			}
			deadline := time.Now().Add(timeout)
			ctx, cancel := context.WithDeadline(ctx, deadline)
			defer cancel()
			socket, err := dial(ctx, network, address)
			if err == nil {
				_ = socket.SetDeadline(deadline) // it fails only on a closed socket
			}
			return socket, err
		}
		return nil
	}

	cfg.BeforeClose = func(conn *pgx.Conn) {
		socket := conn.PgConn().Conn()
		time.AfterFunc(timeout, func() { _ = socket.Close() })
	}
}

// keepFull has the pool open all its connections in the background, and keep them, except as the URL says otherwise.
// A call then takes the first that is free. In a pool that can grow, it would wait for a new one, and could run out of time.
func keepFull(cfg *pgxpool.Config) {
	if !strings.Contains(cfg.ConnString(), "pool_min_conns") {
		cfg.MinConns = cfg.MaxConns
	}
	if !strings.Contains(cfg.ConnString(), "pool_max_conn_lifetime") {
		cfg.MaxConnLifetime = 0
	}
	cfg.HealthCheckPeriod = min(cfg.HealthCheckPeriod, time.Second) // which is when lost connections are replaced
}

// registerTypes reads times in UTC, and names the types that pgx cannot infer when it prepares no statements.
func registerTypes(_ context.Context, conn *pgx.Conn) error {
	types := conn.TypeMap()
	types.RegisterType(&pgtype.Type{Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC}})
	types.RegisterDefaultPgType([]uuid.UUID{}, "_uuid")
	types.TryWrapEncodePlanFuncs = append(types.TryWrapEncodePlanFuncs, encodeIDs)
	return nil
}
