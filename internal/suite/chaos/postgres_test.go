//go:build unix && long

package chaos

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// postgres is a cluster that belongs to one test, which may therefore stop it or crash it.
type postgres struct {
	*localpg.Server

	t   *testing.T
	cfg localpg.Config
}

func newPostgres(t *testing.T, cfg localpg.Config) *postgres {
	t.Helper()
	cfg.Dir = pgtest.DataDir(t)
	pg := &postgres{t: t, cfg: cfg}
	pg.start()
	t.Cleanup(pg.cleanUp)
	return pg
}

func (pg *postgres) cleanUp() {
	if pg.Server != nil {
		assert.NoError(pg.t, pg.Stop())
	}
}

func (pg *postgres) start() {
	server, err := localpg.Start(pg.t.Context(), pg.cfg)
	require.NoError(pg.t, err)
	pg.Server = server
}

func (pg *postgres) address() *pgconn.Config {
	cfg, err := pgconn.ParseConfig(pg.URL())
	require.NoError(pg.t, err)
	return cfg
}

func (pg *postgres) socket() (network, address string) {
	cfg := pg.address()
	return pgconn.NetworkAddress(cfg.Host, cfg.Port)
}

// behindProxy returns a new proxy for the database, and the URL that leads through it.
func (pg *postgres) behindProxy() (*proxy, string) {
	cfg := pg.address()
	p := newProxy(pg.t)
	p.pointAt(pg.socket())
	return p, "postgres://" + cfg.User + "@" + p.addr() + "/" + cfg.Database + "?sslmode=disable"
}

// crash kills the main process, and waits until localpg has restarted it and it has replayed its log.
func (pg *postgres) crash() {
	recoveries := func() int { return strings.Count(pg.read("postgres.log"), "automatic recovery in progress") }
	before := recoveries()
	pg.kill()
	await(pg.t, "PostgreSQL has recovered from a crash", func() bool {
		if recoveries() == before {
			return false
		}
		_, err := localpg.Attach(pg.cfg.Dir)
		return err == nil
	})
}

func (pg *postgres) kill() {
	line, _, _ := strings.Cut(pg.read("postgres/postmaster.pid"), "\n")
	pid, err := strconv.Atoi(line)
	require.NoError(pg.t, err)
	require.Greater(pg.t, pid, 1)
	require.NoError(pg.t, syscall.Kill(pid, syscall.SIGKILL))
}

// awaitExit waits for the last of a killed cluster's processes. Each goes on serving until it notices the kill.
func (pg *postgres) awaitExit() {
	lock, err := os.Open(filepath.Join(pg.cfg.Dir, "postgres.lock")) // which they all hold
	require.NoError(pg.t, err)
	defer lock.Close()
	await(pg.t, "PostgreSQL's processes have exited", func() bool { return syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil })
}

// set changes a setting for every session's next statement. The main process tells them one by one, and starts
// no session meanwhile, so a new one that has the change shows that all have been told.
func (pg *postgres) set(name, value string) {
	query(pg, pgx.RowToMap, `ALTER SYSTEM SET `+name+` = '`+value+`'`)
	asked := query(pg, pgx.RowTo[time.Time], `SELECT now() FROM pg_reload_conf()`)[0]
	await(pg.t, name+" is reloaded", func() bool { return query(pg, pgx.RowTo[time.Time], `SELECT pg_conf_load_time()`)[0].After(asked) })
}

// timeline is the number of promotions in a primary's past, plus one.
func (pg *postgres) timeline() int {
	return query(pg, pgx.RowTo[int], `SELECT ('x' || left(pg_walfile_name(pg_current_wal_lsn()), 8))::bit(32)::int`)[0]
}

func (pg *postgres) count(from string) int {
	return query(pg, pgx.RowTo[int], "SELECT count(*) FROM "+from)[0]
}

// path is where the cluster's files are.
func (pg *postgres) path() string { return filepath.Join(pg.cfg.Dir, "postgres") }

func (pg *postgres) write(name, text string) {
	path := filepath.Join(pg.path(), name)
	require.NoError(pg.t, os.WriteFile(path, []byte(text), 0o600))
	require.NoError(pg.t, giveToOwnerOf(pg.path(), path))
}

func (pg *postgres) read(name string) string {
	text, err := os.ReadFile(filepath.Join(pg.cfg.Dir, name))
	require.NoError(pg.t, err)
	return string(text)
}

// query runs a statement on a connection of its own, and returns the rows.
func query[T any](pg *postgres, scan pgx.RowToFunc[T], sql string) []T {
	conn, err := pgx.Connect(pg.t.Context(), pg.URL())
	require.NoError(pg.t, err)
	defer conn.Close(context.Background())
	rows, _ := conn.Query(pg.t.Context(), sql)
	items, err := pgx.CollectRows(rows, scan)
	require.NoError(pg.t, err, sql)
	return items
}
