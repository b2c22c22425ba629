package bench

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"net"
	"net/url"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// meter stands between one server and PostgreSQL, and counts its statements as they pass. PostgreSQL's own counters
// lag by up to 10 seconds and mix all clients. The extra hop rules a meter out where latency is measured.
type meter struct {
	url     string // for the server to connect to
	queries atomic.Int64

	name   string // the server's application_name
	direct *pgxpool.Pool
}

// startMeter relays to a database until the benchmark ends.
func startMeter(b *testing.B, databaseURL string) *meter {
	b.Helper()
	direct, err := pgxpool.New(b.Context(), databaseURL)
	require.NoError(b, err)
	b.Cleanup(direct.Close)
	target, dir := direct.Config().ConnConfig, pgtest.DataDir(b)
	m := &meter{name: filepath.Base(dir), direct: direct}
	settings := url.Values{
		"host": {dir}, "port": {"5432"}, "sslmode": {"disable"}, "application_name": {m.name},
		"user": {target.User}, "password": {target.Password}, "search_path": {target.RuntimeParams["search_path"]},
	}
	m.url = "postgres:///" + url.PathEscape(target.Database) + "?" + settings.Encode()

	listener, err := net.Listen(pgconn.NetworkAddress(dir, 5432))
	require.NoError(b, err)
	network, address := pgconn.NetworkAddress(target.Host, target.Port)
	var relays sync.WaitGroup
	b.Cleanup(func() {
		_ = listener.Close()
		relays.Wait()
	})
	relays.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			relays.Go(func() {
				defer client.Close()
				database, err := net.Dial(network, address)
				if err != nil {
					return // the server reports the closed connection
				}
				defer database.Close()
				relays.Go(func() {
					defer client.Close()
					_, _ = io.Copy(client, database)
				})
				m.count(bufio.NewReader(io.TeeReader(client, database)))
			})
		}
	})
	return m
}

// count reads a client's messages until it hangs up. Each has a type and a length, except that the first has no type.
func (m *meter) count(in *bufio.Reader) {
	const query, execute = 'Q', 'E'
	for {
		var length int32
		if binary.Read(in, binary.BigEndian, &length) != nil {
			return
		}
		if _, err := in.Discard(int(length) - 4); err != nil {
			return
		}
		if kind, _ := in.ReadByte(); kind == query || kind == execute {
			m.queries.Add(1)
		}
	}
}

// connections returns how many connections the server has open, and how many are in a statement or a transaction.
func (m *meter) connections(ctx context.Context) (open, busy int, err error) {
	err = m.direct.QueryRow(ctx, `
		SELECT count(*), count(*) FILTER (WHERE state <> 'idle') FROM pg_stat_activity WHERE application_name = $1`,
		m.name).Scan(&open, &busy)
	return open, busy, err
}
