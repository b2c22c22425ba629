package pgurl_test

import (
	"context"
	"net"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/pgurl"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// hostsFor returns a URL whose hosts all lead to one database, each after its delay, and their addresses.
// Only a cancellation ends an attempt to connect, so a test that waited out a silent host would hang.
func hostsFor(t *testing.T, delays ...time.Duration) (databaseURL string, addresses []string) {
	t.Helper()
	database := pgtest.URL(t)
	for _, delay := range delays {
		databaseURL = pgtest.SlowToConnect(t, database, delay)
		parsed, err := url.Parse(databaseURL)
		require.NoError(t, err)
		addresses = append(addresses, parsed.Host)
	}
	return strings.Replace(databaseURL, addresses[len(addresses)-1], strings.Join(addresses, ","), 1) + "&connect_timeout=3600", addresses
}

const silent = time.Hour

func configOf(t *testing.T, databaseURL string) *pgconn.Config {
	t.Helper()
	cfg, err := pgurl.Parse(databaseURL)
	require.NoError(t, err)
	return &cfg.ConnConfig.Config
}

func connect(t *testing.T, hosts *pgurl.Hosts) *pgconn.PgConn {
	t.Helper()
	conn, err := hosts.Connect(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func TestASilentHostHoldsUpNoConnectionWhereverItIsListed(t *testing.T) {
	t.Parallel()
	for live := range 3 {
		delays := []time.Duration{silent, silent, silent}
		delays[live] = 0
		databaseURL, addresses := hostsFor(t, delays...)
		hosts := pgurl.NewHosts(configOf(t, strings.Replace(databaseURL, "sslmode=disable", "sslmode=prefer", 1)))
		for range 2 {
			assert.Equal(t, addresses[live], connect(t, hosts).Conn().RemoteAddr().String())
		}
		hosts.Close()
	}
}

func TestAHostThatRefusedIsAskedAgainWhileAnotherIsSilent(t *testing.T) {
	t.Parallel()
	databaseURL, addresses := hostsFor(t, silent, 0)
	cfg, refusals := configOf(t, databaseURL), 2
	cfg.ValidateConnect = func(context.Context, *pgconn.PgConn) error {
		if refusals--; refusals >= 0 {
			return pgurl.ErrReadOnly
		}
		return nil
	}
	hosts := pgurl.NewHosts(cfg)
	defer hosts.Close()
	assert.Equal(t, addresses[1], connect(t, hosts).Conn().RemoteAddr().String())
}

func TestWhatWaitsOnAHostEndsOnceAnotherHasTakenOver(t *testing.T) {
	t.Parallel()
	for name, notice := range map[string]func(*pgurl.Hosts){
		"found by relocating":       (*pgurl.Hosts).Relocate,
		"found by a new connection": func(hosts *pgurl.Hosts) { connect(t, hosts) },
	} {
		databaseURL, _ := hostsFor(t, 0, 0)
		var demoted atomic.Value
		cfg := configOf(t, databaseURL)
		cfg.ValidateConnect = func(_ context.Context, conn *pgconn.PgConn) error {
			if demoted.Load() == conn.Conn().RemoteAddr().String() {
				return pgurl.ErrReadOnly
			}
			return nil
		}
		hosts := pgurl.NewHosts(cfg)
		old := connect(t, hosts)
		demoted.Store(old.Conn().RemoteAddr().String())

		notice(hosts)
		assert.ErrorIs(t, old.WaitForNotification(t.Context()), net.ErrClosed, name)
		assert.NoError(t, connect(t, hosts).Ping(t.Context()), name)
		hosts.Close()
	}
}

func TestASessionMustBeWritableUnlessTheURLSaysOtherwise(t *testing.T) {
	t.Parallel()
	for _, delays := range [][]time.Duration{{0}, {0, 0}} {
		readOnly, _ := hostsFor(t, delays...)
		readOnly += "&default_transaction_read_only=on"
		hosts := pgurl.NewHosts(configOf(t, readOnly))
		_, err := hosts.Connect(t.Context())
		require.ErrorIs(t, err, pgurl.ErrReadOnly)
		hosts.Close()

		for _, kind := range []string{"any", "read-only", "primary", "prefer-standby"} {
			hosts := pgurl.NewHosts(configOf(t, readOnly+"&target_session_attrs="+kind))
			connect(t, hosts)
			hosts.Close()
		}
	}
}

func TestAURLForReadingAcceptsAnySessionUnlessItHasChosen(t *testing.T) {
	t.Parallel()
	for _, databaseURL := range []string{
		"postgres://ada@127.0.0.1/games", "postgres://ada@127.0.0.1/games?", "postgresql://127.0.0.1/games?user=ada@corp",
		"postgres://ada@/games?host=/run/pg", "host=127.0.0.1 dbname=games",
	} {
		assert.NotNil(t, configOf(t, databaseURL).ValidateConnect, databaseURL)
		cfg := configOf(t, pgurl.ForReading(databaseURL))
		assert.Nil(t, cfg.ValidateConnect, databaseURL)
		assert.Equal(t, "games", cfg.Database, databaseURL)
	}
	const chosen = "postgres://127.0.0.1/games?target_session_attrs=primary"
	assert.Equal(t, chosen, pgurl.ForReading(chosen))
}
