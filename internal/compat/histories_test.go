//go:build long

package compat

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/migrations"
)

// lastWithRows is the last schema in which each event was a row.
const lastWithRows = 20

// eventLog is event_log without the columns of the events that came later.
const eventLog = `(SELECT game_id, version, type, at, seat, player_id, reason, holes, ply, corner, path, checkpoint,
	offer_id, offer_kind, seen_version, position FROM event_log)`

func (r release) withRows(t *testing.T) *apitest.Database {
	t.Helper()
	db, _ := r.restore(t, shortOutage)
	require.NoError(t, migrations.To(t.Context(), db.URL, lastWithRows))
	return db
}

func rowsOf(t *testing.T, db *apitest.Database, from string) []string {
	t.Helper()
	return column(t, db, `SELECT t::text FROM `+from+` t ORDER BY 1`)
}

func TestTheViewsHaveTheRowsAndColumnsThatTheTablesHad(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			db := r.withRows(t)
			look := func() (all [][]string) {
				for _, name := range []string{"moves", "event_log"} {
					all = append(all, column(t, db, `
						SELECT attname || ' ' || atttypid::regtype FROM pg_attribute
						WHERE attrelid = $1::text::regclass AND attnum BETWEEN 1 AND 16 ORDER BY attnum`, name)) // those of eventLog
				}
				return append(all, rowsOf(t, db, "moves"), rowsOf(t, db, eventLog))
			}
			before := look()
			for _, version := range []uint{migrations.Latest(), lastWithRows, migrations.Latest()} {
				require.NoError(t, migrations.To(t.Context(), db.URL, version))
				assert.Equal(t, before, look(), "at schema %d", version)
			}
			assert.Zero(t, db.Count("unconverted_events"))
		})
	}
}

func TestAGameThatCannotBeConvertedKeepsItsRowsAndIsNamed(t *testing.T) {
	t.Parallel()
	db := releases(t)[1].withRows(t)
	ids := column(t, db, `SELECT id::text FROM games WHERE ply > 3 ORDER BY id`)
	damages := []string{
		`DELETE FROM moves WHERE game_id = $1 AND ply = 2`,
		`DELETE FROM moves WHERE game_id = $1 AND ply = (SELECT ply FROM games WHERE id = $1)`,
		`UPDATE moves SET path = '{3,270}' WHERE game_id = $1 AND ply = 1`,
		`UPDATE moves SET path = '{3,NULL}' WHERE game_id = $1 AND ply = 1`,
		`UPDATE moves SET seat = 9 WHERE game_id = $1 AND ply = 1`,
		`UPDATE events SET at = '2026-01-01 00:00:00.0005Z' WHERE game_id = $1 AND version = 1`,
	}
	for i, damage := range damages {
		require.Equal(t, 1, db.Exec(damage, ids[i]))
	}
	before := rowsOf(t, db, eventLog)

	output, err := apitest.Command(t, "migrate", "--database-url", db.URL).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Contains(t, string(output), "[####################] 100%")
	verdict, _ := apitest.Command(t, "verify", "--database-url", db.URL).Output()
	assert.Contains(t, string(verdict), fmt.Sprintf("Differing from their history: %d.", len(damages)))
	for _, id := range ids[:len(damages)] {
		assert.Contains(t, string(output), id)
		assert.Contains(t, string(verdict), id)
	}
	assert.ElementsMatch(t, before, append(rowsOf(t, db, eventLog), rowsOf(t, db, "unconverted_events")...))

	require.NoError(t, migrations.To(t.Context(), db.URL, lastWithRows))
	assert.Equal(t, before, rowsOf(t, db, eventLog))
}

func TestGoingDownRefusesToDeleteEventsThatItCannotRead(t *testing.T) {
	t.Parallel()
	db := releases(t)[1].withRows(t)
	require.NoError(t, migrations.Up(t.Context(), db.URL))
	id := column(t, db, `SELECT id::text FROM games WHERE ply > 3 LIMIT 1`)[0]
	db.Exec(`UPDATE history_chunks SET data = set_byte(data, 9, get_byte(data, 9) # 1) WHERE game_id = $1 AND after_version = 0`, id)
	chunks, events := rowsOf(t, db, "history_chunks"), rowsOf(t, db, eventLog)

	require.ErrorContains(t, migrations.To(t.Context(), db.URL, lastWithRows), id)
	assert.Equal(t, chunks, rowsOf(t, db, "history_chunks"))

	db.Exec(`DELETE FROM history_chunks WHERE game_id = $1`, id)
	require.NoError(t, migrations.To(t.Context(), db.URL, lastWithRows))
	assert.Equal(t, events, rowsOf(t, db, eventLog))
}

func TestAConversionThatIsCutOffGoesOnWhereItStopped(t *testing.T) {
	t.Parallel()
	db := releases(t)[1].withRows(t)
	db.Exec(`CREATE TABLE copies AS SELECT md5(n::text)::uuid AS copy FROM generate_series(1, 1200) n`)
	id := column(t, db, `SELECT id::text FROM games WHERE status = 'aborted' AND ply = 0 LIMIT 1`)[0]
	db.Exec(`INSERT INTO games SELECT (jsonb_populate_record(g, jsonb_build_object('id', copy))).* FROM games g, copies WHERE id = $1`, id)
	db.Exec(`INSERT INTO events SELECT (jsonb_populate_record(e, jsonb_build_object('game_id', copy))).* FROM events e, copies WHERE game_id = $1`, id)
	before := rowsOf(t, db, eventLog)
	require.NoError(t, migrations.To(t.Context(), db.URL, lastWithRows+1))

	// A lock on the last game stops the second batch at its last statement.
	tx, err := db.Pool.Begin(t.Context())
	require.NoError(t, err)
	_, err = tx.Exec(t.Context(), `SELECT FROM games WHERE id = $1 FOR UPDATE`, column(t, db, `SELECT max(id::text) FROM games`)[0])
	require.NoError(t, err)
	ctx, kill := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- migrations.Up(ctx, db.URL) }()
	require.Eventually(t, func() bool { return db.Count("games WHERE sealed_version IS NOT NULL") > 0 }, apitest.Timeout, 10*time.Millisecond)
	kill()
	require.ErrorIs(t, <-ended, context.Canceled)
	require.NoError(t, tx.Rollback(t.Context()))
	require.NotZero(t, db.Count("games WHERE sealed_version IS NULL"))
	require.Equal(t, before, rowsOf(t, db, eventLog))

	require.NoError(t, migrations.Up(t.Context(), db.URL))
	assert.Equal(t, before, rowsOf(t, db, eventLog))
}
