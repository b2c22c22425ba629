package migrations

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

func (f fixture) names(query string) (names []string) {
	f.t.Helper()
	require.NoError(f.t, f.conn.QueryRow(f.t.Context(), `SELECT ARRAY(`+query+`)`).Scan(&names))
	return names
}

func TestDistributingWithoutCitusSaysWhatToDoAndChangesNothing(t *testing.T) {
	t.Parallel()
	plain, err := localpg.Start(t.Context(), localpg.Config{Dir: pgtest.DataDir(t), Volatile: true})
	require.NoError(t, err)
	defer func() { assert.NoError(t, plain.Stop()) }()

	assert.ErrorContains(t, Distribute(t.Context(), plain.URL()), "run CREATE EXTENSION citus")

	version, err := Version(t.Context(), plain.URL())
	require.NoError(t, err)
	assert.Zero(t, version)
}

// On a cluster, the migrations after the first that can be distributed run on a distributed schema.
func TestEveryTableOfGamesIsShardedByItsGameThroughLaterMigrations(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, Up(t.Context(), f.url))
	pgtest.Distribute(t, f.url, Distribute)
	require.NoError(t, To(t.Context(), f.url, firstDistributed))
	require.NoError(t, Up(t.Context(), f.url))

	var sharded []string
	for _, s := range shardedBy {
		sharded = append(sharded, s.table)
	}
	onCoordinator := []string{"reports", "announced_invitations", "pairings", "puzzles", "puzzle_searches"} // which name a game, but are not read with it
	assert.Subset(t, append(onCoordinator, sharded...), f.names(`
		SELECT relname::text FROM pg_class t JOIN pg_attribute ON attrelid = t.oid
		WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND attname = 'game_id'`))
	if pgtest.OnCluster() {
		tables := f.names(`SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()`)
		assert.ElementsMatch(t, slices.DeleteFunc(sharded, func(name string) bool { return !slices.Contains(tables, name) }), f.names(`
			SELECT relname::text FROM pg_class t JOIN pg_dist_partition ON logicalrelid = t.oid
			WHERE relnamespace = current_schema()::regnamespace AND partmethod = 'h'`))
	}
}

func TestAFileIsSplitOnlyAtTheEndsOfItsStatements(t *testing.T) {
	statements := []string{"SELECT 'a;''b'", " -- it's; so\nDO $$ BEGIN x; END $$", "\nSELECT 2"}
	assert.Equal(t, statements, oneStatement.FindAllString(strings.Join(statements, ";")+";", -1))
}
