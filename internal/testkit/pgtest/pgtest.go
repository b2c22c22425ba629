// Package pgtest gives each test an empty schema in a real PostgreSQL.
//
// A package that uses it declares
//
//	func TestMain(m *testing.M) { os.Exit(Main(m)) }
//
// The database is the one at TEST_DATABASE_URL, if that is set. Otherwise the
// packages of a "go test" share a temporary cluster, from the first test that needs it.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/sternhalma/sternhalma/internal/platform/localpg"
)

const (
	maxConnections = 1000
	leastParallel  = 4
	// gcPercent spends memory to save time, as a test's heap is small and changes fast.
	gcPercent = 400
	// statementTimeout turns a transaction that a test left open into a
	// failure, where dropping its schema would otherwise hang.
	statementTimeout = time.Minute
	// leakTimeout is how long goroutines get to wind down after the tests.
	leakTimeout = 5 * time.Second
)

// What this test binary has taken, and Main gives back.
var (
	inMain  bool
	shared  *lease
	durable cluster

	sharedURL = sync.OnceValues(func() (string, error) {
		l, err := acquire(sharedSocket())
		if err == nil {
			shared = &l
		}
		return l.url, err
	})
	durableURL = sync.OnceValues(durable.start)
)

// Main runs the tests, removes the clusters that they used, and returns the
// exit code. A goroutine that outlives the tests is a failure.
func Main(m *testing.M) int {
	if socket := os.Getenv(socketVariable); socket != "" {
		fmt.Fprintln(os.Stderr, "pgtest:", runDaemon(socket))
		return 1
	}
	inMain = true
	debug.SetGCPercent(gcPercent)
	// These tests mostly wait, so more of them can run at once than there are cores. The command line overrides this.
	err := flag.Set("test.parallel", strconv.Itoa(max(leastParallel, runtime.GOMAXPROCS(0))))
	code := m.Run()
	err = errors.Join(err, dropSpares(), durable.remove())
	if shared != nil {
		err = errors.Join(err, shared.release())
	}
	if err == nil && code == 0 {
		err = findLeaks()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "pgtest:", err)
		return 1
	}
	return code
}

// URL returns the address of a new, empty schema, which is dropped when the
// test ends. It is safe for parallel tests, and other processes can use it.
// Commits may not be flushed to disk.
func URL(tb testing.TB) string {
	tb.Helper()
	return newSchema(tb, sharedURL)
}

// DurableURL is like URL, but with PostgreSQL's default durability, so that a
// benchmark pays for its commits.
func DurableURL(tb testing.TB) string {
	tb.Helper()
	return newSchema(tb, durableURL)
}

// DataDir returns an empty directory for a server's --data-dir, which is
// removed when the test ends. Under root tb.TempDir will not do, as it is
// closed to the user that PostgreSQL runs as.
func DataDir(tb testing.TB) string {
	tb.Helper()
	dir, err := os.MkdirTemp("", "pgtest-") //nolint:usetesting // see above
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, os.RemoveAll(dir)) })
	return dir
}

// baseURL returns TEST_DATABASE_URL, or else the URL of a temporary cluster.
func baseURL(tb testing.TB, temporary func() (string, error)) (base string, external bool) {
	tb.Helper()
	require.True(tb, inMain, "the package's TestMain must call pgtest.Main")
	if base = os.Getenv("TEST_DATABASE_URL"); base != "" {
		return base, true
	}
	base, err := temporary()
	require.NoError(tb, err, "start PostgreSQL")
	return base, false
}

type schema struct{ base, name string }

func newSchema(tb testing.TB, temporary func() (string, error)) string {
	tb.Helper()
	base, _ := baseURL(tb, temporary)
	s := createSchema(tb, base)
	tb.Cleanup(func() { require.NoError(tb, s.drop()) })
	return s.url()
}

func createSchema(tb testing.TB, base string) schema {
	tb.Helper()
	s := schema{base, newName()}
	require.NoError(tb, execute(base, "CREATE SCHEMA "+s.name))
	return s
}

func newName() string { return "test_" + strings.ToLower(rand.Text()) }

func (s schema) url() string { return withSearchPath(s.base, s.name) }

func (s schema) drop() error {
	drop := func() error { return execute(s.base, "DROP SCHEMA "+s.name+" CASCADE") }
	if OnCluster() {
		return inTurn(clusterURL(), drop)
	}
	return drop()
}

// inTurn makes a change while no other test of any package is making one in that database.
func inTurn(databaseURL string, change func() error) error {
	ctx := context.Background()
	conn, err := connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock(hashtext('pgtest'))"); err != nil {
		return err
	}
	return change()
}

func execute(databaseURL, statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), statementTimeout)
	defer cancel()
	conn, err := connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	for {
		_, err = conn.Exec(ctx, statement)
		// On Citus, changes to different schemas can deadlock in its catalog.
		if !hasCode(err, pgerrcode.DeadlockDetected) {
			return errors.Join(err, conn.Close(ctx))
		}
	}
}

func hasCode(err error, code string) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == code
}

func connect(ctx context.Context, databaseURL string) (*pgx.Conn, error) {
	cfg, err := pgxpool.ParseConfig(databaseURL) // unlike pgx.Connect, it knows the pool_* settings
	if err != nil {
		return nil, err
	}
	return pgx.ConnectConfig(ctx, cfg.ConnConfig)
}

// withSearchPath sets the schema in a URL or a key=value connection string.
func withSearchPath(base, schema string) string {
	if !strings.HasPrefix(base, "postgres://") && !strings.HasPrefix(base, "postgresql://") {
		return base + " search_path=" + schema
	}
	address, rawQuery, _ := strings.Cut(base, "?")
	query, _ := url.ParseQuery(rawQuery) // base has already been connected to
	query.Set("search_path", schema)
	return address + "?" + strings.ReplaceAll(query.Encode(), "+", "%20")
}

func findLeaks() error {
	http.DefaultClient.CloseIdleConnections()
	deadline := time.Now().Add(leakTimeout)
	for {
		// Find itself backs off between its looks.
		if err := goleak.Find(); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}

// cluster is a PostgreSQL in a temporary directory.
type cluster struct {
	volatile bool

	dir    string
	server *localpg.Server
}

func (c *cluster) start() (databaseURL string, err error) {
	if c.dir, err = os.MkdirTemp("", "pgtest-"); err != nil {
		return "", err
	}
	c.server, err = localpg.Start(context.Background(), localpg.Config{Dir: c.dir, MaxConnections: maxConnections, Volatile: c.volatile})
	if err != nil {
		return "", err
	}
	return c.server.URL(), nil
}

func (c *cluster) remove() error {
	var err error
	if c.server != nil {
		err = c.server.Stop()
	}
	return errors.Join(err, os.RemoveAll(c.dir))
}
