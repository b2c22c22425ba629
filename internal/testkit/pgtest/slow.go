package pgtest

import (
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/pgurl"
)

// SlowToConnect returns a URL for the same schema, through a loopback proxy at which every new connection waits for delay.
// The URL has a query, to which settings can be added.
func SlowToConnect(tb testing.TB, databaseURL string, delay time.Duration) string {
	tb.Helper()
	parsed, err := pgurl.Parse(databaseURL)
	require.NoError(tb, err)
	cfg, ctx := parsed.ConnConfig, tb.Context()
	network, address := pgconn.NetworkAddress(cfg.Host, cfg.Port)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	require.NoError(tb, err)

	var links sync.WaitGroup
	forward := func(client net.Conn) {
		defer client.Close()
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return
		}
		server, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return
		}
		links.Go(func() {
			_, _ = io.Copy(server, client)
			_ = server.Close()
		})
		_, _ = io.Copy(client, server)
	}
	links.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			links.Go(func() { forward(client) })
		}
	})
	tb.Cleanup(func() {
		_ = listener.Close()
		links.Wait()
	})

	query := url.Values{"sslmode": {"disable"}}
	for name, value := range cfg.RuntimeParams {
		query.Set(name, value)
	}
	return (&url.URL{
		Scheme: "postgres", User: url.UserPassword(cfg.User, cfg.Password), Host: listener.Addr().String(), Path: cfg.Database,
		RawQuery: strings.ReplaceAll(query.Encode(), "+", "%20"),
	}).String()
}
