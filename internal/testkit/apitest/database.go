package apitest

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
	"github.com/sternhalma/sternhalma/migrations"
	"github.com/sternhalma/sternhalma/repository"
)

// Database is a test's own schema, which any number of replicas may share.
type Database struct {
	URL  string
	Pool *pgxpool.Pool // for what the API cannot do, such as ageing a row

	tb          testing.TB
	distributed bool
}

// NewDatabase returns a database without tables.
func NewDatabase(tb testing.TB) *Database {
	tb.Helper()
	return openDatabase(tb, pgtest.URL(tb))
}

// MigratedDatabase returns a database with empty tables. It costs far less than migrating a new one.
func MigratedDatabase(tb testing.TB) *Database {
	tb.Helper()
	db := openDatabase(tb, pgtest.MigratedURL(tb, "sternhalma", func(url string) {
		require.NoError(tb, migrations.Up(context.Background(), url))
		distribute(tb, url)
	}))
	db.distributed = true
	return db
}

func openDatabase(tb testing.TB, url string) *Database {
	tb.Helper()
	separator := " "
	if strings.Contains(url, "://") {
		separator = "&"
	}
	url += separator + "pool_max_conns=4" // parallel tests share one PostgreSQL
	pool, err := pgxpool.New(context.Background(), url)
	require.NoError(tb, err)
	tb.Cleanup(pool.Close)
	return &Database{URL: url, Pool: pool, tb: tb}
}

func (db *Database) distribute() {
	if !db.distributed {
		distribute(db.tb, db.URL)
	}
}

// distribute does on a cluster what "sternhalma migrate --distribute" does.
func distribute(tb testing.TB, url string) {
	tb.Helper()
	pgtest.Distribute(tb, url, func(ctx context.Context, url string) error {
		if err := migrations.Distribute(ctx, url); err != nil {
			return err
		}
		store, err := repository.Open(ctx, url)
		if err == nil {
			store.Close()
		}
		return err
	})
}

// Earlier returns the assignments of an UPDATE that take an interval, such as "$1", off times. Citus refuses a plain minus.
func Earlier(interval string, columns ...string) string {
	assignments := make([]string, len(columns))
	for i, column := range columns {
		assignments[i] = fmt.Sprintf("%s = (%[1]s AT TIME ZONE 'UTC' - %s::interval) AT TIME ZONE 'UTC'", column, interval)
	}
	return strings.Join(assignments, ", ")
}

// Trigger runs PL/pgSQL statements for each row at a point such as "BEFORE UPDATE ON games".
func (db *Database) Trigger(point, statements string) {
	db.tb.Helper()
	require.NoError(db.tb, pgx.BeginFunc(context.Background(), db.Pool, func(tx pgx.Tx) (err error) {
		for _, sql := range []string{
			`SET LOCAL citus.enable_unsafe_triggers = on`,
			`CREATE FUNCTION planted() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN ` + statements + `; END $$`,
			`CREATE TRIGGER planted ` + point + ` FOR EACH ROW EXECUTE FUNCTION planted()`,
		} {
			if err == nil {
				_, err = tx.Exec(context.Background(), sql)
			}
		}
		return err
	}))
}

// Exec runs a statement, and returns the number of rows that it changed.
func (db *Database) Exec(sql string, args ...any) int {
	db.tb.Helper()
	tag, err := db.Pool.Exec(context.Background(), sql, args...)
	require.NoError(db.tb, err, sql)
	return int(tag.RowsAffected())
}

// Count counts rows, given what follows FROM: "moves WHERE game_id = $1".
func (db *Database) Count(from string, args ...any) (n int) {
	db.tb.Helper()
	require.NoError(db.tb, db.Pool.QueryRow(context.Background(), "SELECT count(*) FROM "+from, args...).Scan(&n), from)
	return n
}

// Waiters counts the sessions that wait for a lock on one of this database's tables.
func (db *Database) Waiters(table string) int {
	db.tb.Helper()
	return db.Count(`pg_locks WHERE NOT granted AND relation = $1::text::regclass
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`, table)
}

// Dump returns every row of every table as text, in a stable order. Equal dumps mean that nothing was stored.
// It leaves out what a server writes by itself: as time passes, to index and review games, to follow up a tournament, to count wrong guesses,
// to send mail, to push, or to note who is online.
func (db *Database) Dump() string {
	db.tb.Helper()
	ctx := context.Background()
	rows, _ := db.Pool.Query(ctx, `
		SELECT format('SELECT %L || t::text FROM %I t %s ORDER BY 1', tablename, tablename,
			CASE tablename WHEN 'jobs' THEN $$WHERE kind NOT IN ('explorer', 'explorer_backfill', 'holiday', 'review', 'mail', 'push', 'push_web', 'tournament')$$ END)
		FROM pg_tables WHERE schemaname = current_schema() AND tablename NOT IN (
			'heartbeat', 'worker_heartbeats', 'outages', 'explored_games', 'position_totals', 'weekly_totals', 'reviews', 'reviewed_moves', 'password_guesses',
			'token_buckets', 'presence', 'push_addresses')
		ORDER BY tablename`)
	queries, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(db.tb, err)
	var (
		b     pgx.Batch // whose statements stay prepared, as planning them costs far more than running them
		lines []string
	)
	for _, query := range queries {
		b.Queue(query).Query(func(rows pgx.Rows) (err error) {
			lines, err = pgx.AppendRows(lines, rows, pgx.RowTo[string])
			return err
		})
	}
	require.NoError(db.tb, db.Pool.SendBatch(ctx, &b).Close())
	return strings.Join(lines, "\n")
}
