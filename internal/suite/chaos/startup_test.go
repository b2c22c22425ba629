//go:build unix

package chaos

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"

	migratedb "github.com/golang-migrate/migrate/v4/database"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/migrations"
)

func latestVersion(t *testing.T) uint {
	t.Helper()
	files, err := filepath.Glob("../../../migrations/*.up.sql")
	require.NoError(t, err)
	return uint(len(files))
}

func requireVersion(t *testing.T, url string, want uint) {
	t.Helper()
	version, err := migrations.Version(t.Context(), url)
	require.NoError(t, err)
	require.Equal(t, want, version)
}

// hold takes a lock in a transaction. It returns what follows FROM to find the sessions that wait for it.
func hold(t *testing.T, db *apitest.Database, lock string) (waiters string, release func()) {
	t.Helper()
	tx, err := db.Pool.Begin(t.Context())
	require.NoError(t, err)
	release = func() { _ = tx.Rollback(context.Background()) }
	t.Cleanup(release)
	_, err = tx.Exec(t.Context(), lock)
	require.NoError(t, err)
	var pid int
	require.NoError(t, tx.QueryRow(t.Context(), "SELECT pg_backend_pid()").Scan(&pid))
	return fmt.Sprintf("pg_locks WHERE NOT granted AND %d = ANY (pg_blocking_pids(pid))", pid), release
}

func TestReplicasThatStartTogetherOnAnEmptyDatabaseAllServe(t *testing.T) {
	t.Parallel()
	const replicas = 4
	db := apitest.NewDatabase(t)
	apitest.Command(t) // builds the binary, which the wait below has no time for
	var database, schema string
	require.NoError(t, db.Pool.QueryRow(t.Context(), "SELECT current_database(), current_schema()").Scan(&database, &schema))
	lock, err := migratedb.GenerateAdvisoryLockId(database, schema, "schema_migrations")
	require.NoError(t, err)

	// The migration lock is the starting gate: each has found the database empty before any may go on.
	waiters, release := hold(t, db, "SELECT pg_advisory_xact_lock("+lock+")")
	servers := apitest.Together(replicas+1, func(i int) *apitest.Server {
		if i < replicas {
			return apitest.Spawn(t, "--database-url", db.URL) // on a cluster, db.Spawn would migrate first
		}
		defer release()
		await(t, "all the replicas want to migrate", func() bool { return db.Count(waiters) == replicas })
		return nil
	})
	require.False(t, t.Failed())

	requireVersion(t, db.URL, latestVersion(t))
	requireOneGame(t, servers[0], servers[1])
	requireOneGame(t, servers[2], servers[3])
}

func TestAServerKilledInTheMiddleOfAMigrationStartsAgain(t *testing.T) {
	t.Parallel()
	db := apitest.NewDatabase(t)
	require.NoError(t, migrations.To(t.Context(), db.URL, 1))

	// The second migration creates the games table, and then needs this one for a foreign key.
	waiters, release := hold(t, db, "LOCK TABLE players")
	first := apitest.Command(t, "serve", "--addr", "127.0.0.1:0", "--database-url", db.URL)
	require.NoError(t, first.Start())
	t.Cleanup(func() { _ = first.Process.Kill() })
	await(t, "the migration is under way", func() bool { return db.Count(waiters) == 1 })
	require.NoError(t, first.Process.Kill())
	require.EqualError(t, first.Wait(), "signal: killed")
	requireVersion(t, db.URL, 1)
	release()

	srv := db.Spawn()
	requireVersion(t, db.URL, latestVersion(t))
	assert.Zero(t, db.Count("schema_migrations WHERE dirty"))
	requireOneGame(t, srv, srv)
}

func TestNoCommandRunsOnASchemaNewerThanItself(t *testing.T) {
	t.Parallel()
	db := apitest.NewDatabase(t)
	require.NoError(t, migrations.Up(t.Context(), db.URL))
	db.Exec(`UPDATE schema_migrations SET version = version + 1`)

	for _, command := range [][]string{{"serve", "--addr", "127.0.0.1:0"}, {"migrate"}, {"verify"}, {"admin", "reports"}, {"import", "-"}} {
		report, err := run(t, append(command, "--database-url", db.URL)...)
		assert.Error(t, err, command)
		assert.Contains(t, report, "use a newer one", command)
	}
}
