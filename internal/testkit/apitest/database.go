package apitest

import (
	"context"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// Database is a test's own schema, which any number of replicas may share. The first of them migrates it.
type Database struct {
	URL  string
	Pool *pgxpool.Pool // for what the API cannot do, such as ageing a row

	tb testing.TB
}

// NewDatabase returns an empty database.
func NewDatabase(tb testing.TB) *Database {
	tb.Helper()
	url, separator := pgtest.URL(tb), " "
	if strings.Contains(url, "://") {
		separator = "&"
	}
	url += separator + "pool_max_conns=4" // parallel tests share one PostgreSQL
	pool, err := pgxpool.New(context.Background(), url)
	require.NoError(tb, err)
	tb.Cleanup(pool.Close)
	return &Database{URL: url, Pool: pool, tb: tb}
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

// Dump returns every row of every table as text, in a stable order. Equal dumps mean that nothing was stored.
// It leaves out the tables that a server writes by itself as time passes.
func (db *Database) Dump() (dump string) {
	db.tb.Helper()
	const sql = `
		SELECT string_agg(
			query_to_xml(format('SELECT t::text AS %I FROM %1$I t ORDER BY 1', tablename), false, true, '')::text,
			'' ORDER BY tablename)
		FROM pg_tables WHERE schemaname = current_schema() AND tablename NOT IN ('heartbeat', 'outages')`
	require.NoError(db.tb, db.Pool.QueryRow(context.Background(), sql).Scan(&dump))
	return dump
}
