package migrations

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const golangMigrateTable = "CREATE TABLE schema_migrations (version bigint NOT NULL PRIMARY KEY, dirty boolean NOT NULL);"

// dump returns every table's name, comment and rows.
func (f fixture) dump() []string {
	f.t.Helper()
	return f.column(`
		SELECT concat(relname, obj_description(oid, 'pg_class'), query_to_xml('TABLE ' || oid::regclass, false, true, ''))
		FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' ORDER BY 1`)
}

func (f fixture) requireRefusedAsForeign() {
	f.t.Helper()
	before := f.dump()
	require.ErrorIs(f.t, Up(f.t.Context(), f.url), ErrForeign)
	require.ErrorIs(f.t, To(f.t.Context(), f.url, 1), ErrForeign)
	require.Equal(f.t, before, f.dump())
}

func TestAnotherProgramsGolangMigrateTableIsRefusedAtAnyVersion(t *testing.T) {
	t.Parallel()
	latest := int(sternhalma.latest())
	for name, tables := range map[string]string{
		"alone":                   "",
		"beside its tables":       "CREATE TABLE orders (id int)",
		"beside tables like ours": "CREATE TABLE players (id uuid, name text); CREATE TABLE tokens (player_id uuid, hash bytea)",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.exec(golangMigrateTable + tables)
			for _, version := range []int{-1, 0, 1, 2, latest, latest + 1, 20260101120000} {
				for _, dirty := range []bool{false, true} {
					f.exec(fmt.Sprintf("DELETE FROM schema_migrations; INSERT INTO schema_migrations VALUES (%d, %t)", version, dirty))
					f.requireRefusedAsForeign()
				}
			}
		})
	}
}

func TestOtherToolsVersionTablesAreRefused(t *testing.T) {
	t.Parallel()
	for name, statements := range map[string]string{
		"Rails and dbmate":       "CREATE TABLE schema_migrations (version varchar PRIMARY KEY); INSERT INTO schema_migrations VALUES ('2026')",
		"Rails, before any":      "CREATE TABLE schema_migrations (version varchar PRIMARY KEY)",
		"Ecto":                   "CREATE TABLE schema_migrations (version bigint, inserted_at timestamp); INSERT INTO schema_migrations VALUES (1)",
		"Sequel":                 "CREATE TABLE schema_migrations (filename text); INSERT INTO schema_migrations VALUES ('001_a.rb')",
		"no columns":             "CREATE TABLE schema_migrations ()",
		"golang-migrate's, bare": golangMigrateTable + "CREATE TABLE orders (id int)",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.exec(statements)
			f.requireRefusedAsForeign()
			assert.ErrorIs(t, To(t.Context(), f.url, 0), ErrForeign)
			_, err := Version(t.Context(), f.url)
			assert.ErrorIs(t, err, ErrForeign)
		})
	}
}

func TestATakenTableNameIsRefusedBeforeTheFirstMigration(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.exec("CREATE TABLE ratings (stars int)")

	f.requireRefusedAsForeign()
	assert.ErrorContains(t, Up(t.Context(), f.url), "needs: ratings")
}

func TestASchemaCanBeSharedWithUnrelatedTables(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.exec("CREATE TABLE notes (text text)")
	files := tableFiles("a", "b")

	require.NoError(t, up(t.Context(), files, f.url))
	f.exec("COMMENT ON TABLE schema_migrations IS NULL") // as the first release made it
	require.NoError(t, to(t.Context(), files, f.url, 0))
	require.NoError(t, up(t.Context(), files, f.url))

	assert.Equal(t, []string{"a", "b", "notes"}, f.objects())
}

func TestAnEmptyVersionTableInAnEmptySchemaIsTakenOver(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.exec(golangMigrateTable)

	require.NoError(t, up(t.Context(), tableFiles("a"), f.url))
	f.requireClean(1)
}
