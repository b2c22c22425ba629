package compat

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/history"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func column(t *testing.T, db *apitest.Database, sql string, args ...any) []string {
	t.Helper()
	rows, err := db.Pool.Query(t.Context(), sql, args...)
	require.NoError(t, err)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	return values
}

func databaseTime(t *testing.T, db *apitest.Database) (now time.Time) {
	t.Helper()
	require.NoError(t, db.Pool.QueryRow(t.Context(), "SELECT now()").Scan(&now))
	return now.UTC()
}

// tables lists the oldest first, which puts each after those that it refers to.
// It leaves out the record of outages, or moving the times would be one, and no clock would run out; and rows that only damage leaves.
func tables(t *testing.T, db *apitest.Database) []string {
	t.Helper()
	return column(t, db, `
		SELECT quote_ident(relname) FROM pg_class
		WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'
			AND relname NOT IN ('schema_migrations', 'heartbeat', 'worker_heartbeats', 'outages', 'unconverted_events')
		ORDER BY oid`)
}

// columns lists those of a table whose type matches a LIKE pattern.
func columns(t *testing.T, db *apitest.Database, table, typePattern string) []string {
	t.Helper()
	return column(t, db, `
		SELECT quote_ident(attname) FROM pg_attribute
		WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped AND atttypid::regtype::text LIKE $2
		ORDER BY attnum`, table, typePattern)
}

// dump returns every row as INSERT statements. It needs no DDL, because a released migration never changes.
func dump(t *testing.T, db *apitest.Database) string {
	t.Helper()
	var sql strings.Builder
	for _, table := range tables(t, db) {
		names := columns(t, db, table, "%")
		rows := column(t, db, fmt.Sprintf(`SELECT concat_ws(',', quote_nullable(%s::text)) FROM %s ORDER BY 1`,
			strings.Join(names, "::text), quote_nullable("), table))
		require.NotEmpty(t, rows, "the release should store something in %s", table)
		fmt.Fprintf(&sql, "INSERT INTO %s (%s) VALUES\n(%s);\n", table, strings.Join(names, ", "), strings.Join(rows, "),\n("))
	}
	return sql.String()
}

// shiftTimes moves every stored time by whole seconds, in one transaction.
func shiftTimes(t *testing.T, db *apitest.Database, by time.Duration) {
	t.Helper()
	var b pgx.Batch
	for _, table := range tables(t, db) {
		var sets []string
		for _, name := range columns(t, db, table, "timestamp%") {
			sets = append(sets, apitest.Earlier(fmt.Sprintf("'%d seconds'", -by/time.Second), name))
		}
		if sets != nil {
			b.Queue(fmt.Sprintf("UPDATE %s SET %s", table, strings.Join(sets, ", ")))
		}
		if table == "history_chunks" {
			queueShiftedHistories(t, db, &b, by)
		}
	}
	require.NoError(t, db.Pool.SendBatch(t.Context(), &b).Close())
}

// queueShiftedHistories moves the times inside chunks: the sealed ones, and those of each game's tail and last move.
// A game's hash stays as it is, since the release's replies show it.
func queueShiftedHistories(t *testing.T, db *apitest.Database, b *pgx.Batch, by time.Duration) {
	t.Helper()
	shifted := func(at history.Place, data []byte) []byte {
		events, _, err := history.Chunk{Place: at, Data: data}.Decode(nil)
		require.NoError(t, err)
		for i := range events {
			e := &events[i]
			if e.At = e.At.Add(by); !e.Until.IsZero() {
				e.Until = e.Until.Add(by)
			}
		}
		chunks, err := history.Encode(at, events)
		require.NoError(t, err)
		require.Len(t, chunks, 1)
		return chunks[0].Data
	}
	var (
		id       string
		at, last history.Place
		data     []byte
		tail     [][]byte
	)
	rows, _ := db.Pool.Query(t.Context(), `SELECT game_id::text, after_version, after_ply, data FROM history_chunks`)
	_, err := pgx.ForEachRow(rows, []any{&id, &at.Version, &at.Ply, &data}, func() error {
		b.Queue(`UPDATE history_chunks SET data = $3 WHERE game_id = $1 AND after_version = $2`, id, at.Version, shifted(at, data))
		return nil
	})
	require.NoError(t, err)

	rows, _ = db.Pool.Query(t.Context(), `
		SELECT id::text, sealed_version, sealed_ply, tail, last_move_version - 1, ply - 1, last_move FROM games WHERE last_move IS NOT NULL`)
	_, err = pgx.ForEachRow(rows, []any{&id, &at.Version, &at.Ply, &tail, &last.Version, &last.Ply, &data}, func() error {
		moves := make([][]byte, len(tail))
		for i, move := range tail {
			moves[i] = shifted(history.Place{Version: at.Version + i, Ply: at.Ply + i}, move)
		}
		b.Queue(`UPDATE games SET tail = $2, last_move = $3 WHERE id = $1`, id, moves, shifted(last, data))
		return nil
	})
	require.NoError(t, err)
}
