package migrations

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	migratedb "github.com/golang-migrate/migrate/v4/database"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// tableFiles has one migration for each name, which creates that table.
func tableFiles(names ...string) series {
	files := fstest.MapFS{}
	for i, name := range names {
		prefix := fmt.Sprintf("%04d_%s", i+1, name)
		files[prefix+".up.sql"] = &fstest.MapFile{Data: []byte("CREATE TABLE " + name + " (n int); -- no newline")}
		files[prefix+".down.sql"] = &fstest.MapFile{Data: []byte("DROP TABLE " + name)}
	}
	return series{files: files, signature: []string{"a.n integer"}}
}

// withSecond replaces the second up file of tableFiles.
func (h series) withSecond(statements string) series {
	h.files.(fstest.MapFS)["0002_b.up.sql"].Data = []byte(statements)
	return h
}

// fixture is an empty schema, and a connection to look into it.
type fixture struct {
	t    *testing.T
	url  string
	conn *pgx.Conn
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	url := pgtest.URL(t)
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, conn.Close(context.Background())) })
	return fixture{t: t, url: url, conn: conn}
}

func (f fixture) exec(statements string) {
	f.t.Helper()
	_, err := f.conn.Exec(f.t.Context(), statements)
	require.NoError(f.t, err)
}

func (f fixture) column(query string) []string {
	f.t.Helper()
	rows, _ := f.conn.Query(f.t.Context(), query)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(f.t, err)
	return values
}

// objects lists the tables, indexes, sequences, types and functions that migrations made.
func (f fixture) objects() []string {
	f.t.Helper()
	return f.column(`
		SELECT name FROM (
			SELECT relname, relnamespace FROM pg_class
			UNION SELECT proname, pronamespace FROM pg_proc
			UNION SELECT typname, typnamespace FROM pg_type WHERE typtype IN ('d', 'e')
		) AS o (name, namespace)
		WHERE namespace = current_schema()::regnamespace AND name NOT LIKE 'schema_migrations%'
		ORDER BY name`)
}

func (f fixture) requireClean(version uint) {
	f.t.Helper()
	require.Equal(f.t, []string{fmt.Sprint(version)}, f.column("SELECT coalesce(max(version), 0)::text FROM schema_migrations"))
	require.Empty(f.t, f.column("SELECT version::text FROM schema_migrations WHERE dirty"))
}

// holdLock takes the lock that a replica of the first release holds while it migrates.
func (f fixture) holdLock() {
	f.t.Helper()
	names := f.column("SELECT unnest(ARRAY[current_database(), current_schema()])")
	id, err := migratedb.GenerateAdvisoryLockId(names[0], names[1], "schema_migrations")
	require.NoError(f.t, err)
	f.exec("SELECT pg_advisory_lock(" + id + ")")
}

const blockedByMe = "FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))"

// block starts an Up, and returns once that is waiting for a lock of the fixture's.
func (f fixture) block(ctx context.Context, files series) <-chan error {
	f.t.Helper()
	result := make(chan error, 1)
	go func() { result <- up(ctx, files, f.url) }()
	require.Eventually(f.t, func() bool { return len(f.column("SELECT pid::text "+blockedByMe)) > 0 },
		time.Minute, 5*time.Millisecond)
	return result
}

func TestTheRealSchemaGoesUpDownAndUpAgain(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	latest := sternhalma.latest()

	objectsAt := make([][]string, latest+1)
	for version := range latest + 1 {
		require.NoError(t, To(t.Context(), f.url, version))
		recorded, err := Version(t.Context(), f.url)
		require.NoError(t, err)
		require.Equal(t, version, recorded)
		objectsAt[version] = f.objects()
	}
	require.NotEmpty(t, objectsAt[latest])
	for version := latest; version > 0; version-- {
		require.NoError(t, To(t.Context(), f.url, version-1))
		f.requireClean(version - 1)
		require.Equal(t, objectsAt[version-1], f.objects(), "after undoing migration %d", version)
	}

	require.NoError(t, Up(t.Context(), f.url))
	f.requireClean(latest)
	assert.Equal(t, objectsAt[latest], f.objects())
}

func TestAnEmptyDatabaseIsAtVersionZeroAndReadingLeavesItEmpty(t *testing.T) {
	t.Parallel()
	f := newFixture(t)

	version, err := Version(t.Context(), f.url)
	require.NoError(t, err)
	assert.Zero(t, version)
	assert.Empty(t, f.column("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"))
}

func TestReplicasThatStartTogetherAllSucceed(t *testing.T) {
	t.Parallel()
	f := newFixture(t)

	var replicas sync.WaitGroup
	for range 8 {
		replicas.Go(func() { assert.NoError(t, up(t.Context(), tableFiles("a", "b", "c"), f.url)) })
	}
	replicas.Wait()

	f.requireClean(3)
	assert.Equal(t, []string{"a", "b", "c"}, f.objects())
}

func TestAFailedMigrationLeavesNoTrace(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	files := tableFiles("a", "b", "c").withSecond("CREATE TABLE b (); SELECT 1/0;")

	require.EqualError(t, up(t.Context(), files, f.url), "apply migration 2: ERROR: division by zero (SQLSTATE 22012)")
	f.requireClean(1)
	assert.Equal(t, []string{"a"}, f.objects())

	require.NoError(t, up(t.Context(), tableFiles("a", "b", "c"), f.url))
	f.requireClean(3)
}

func TestViewsInTheWayOfAMigrationAreNamed(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, up(t.Context(), tableFiles("a"), f.url))
	f.exec("CREATE VIEW daily AS TABLE a; CREATE VIEW weekly AS TABLE daily")
	files := tableFiles("a", "b").withSecond("CREATE TABLE b (); DROP TABLE a")

	require.ErrorContains(t, up(t.Context(), files, f.url),
		"drop these objects and try again: view daily depends on table a, view weekly depends on view daily")
	f.requireClean(1)
}

func TestAMigrationCutOffHalfwayIsRunAgain(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	files := tableFiles("a", "b").withSecond("CREATE TABLE b (); INSERT INTO a VALUES (1);")
	require.NoError(t, to(t.Context(), files, f.url, 1))

	f.exec("BEGIN; LOCK TABLE a")
	result := f.block(t.Context(), files)
	require.Eventually(t, func() bool {
		f.exec("SELECT pg_terminate_backend(pid) " + blockedByMe)
		return len(result) > 0
	}, time.Minute, 5*time.Millisecond)
	require.Error(t, <-result)
	f.exec("COMMIT")
	f.requireClean(1)

	require.NoError(t, up(t.Context(), files, f.url))
	f.requireClean(2)
	assert.Equal(t, []string{"1"}, f.column("SELECT n::text FROM a"))
}

func TestADirtyFlagFromAnotherToolIsResolved(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		actual  uint
		flagged int
	}{
		"first up rolled back":  {0, 1},
		"up rolled back":        {1, 2},
		"up committed":          {2, 2},
		"last up rolled back":   {2, 3},
		"last up committed":     {3, 3},
		"down rolled back":      {2, 1},
		"last down rolled back": {1, -1},
		"last down committed":   {0, -1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			files := tableFiles("a", "b", "c")
			require.NoError(t, to(t.Context(), files, f.url, c.actual))
			f.exec(fmt.Sprintf("DELETE FROM schema_migrations; INSERT INTO schema_migrations VALUES (%d, true)", c.flagged))

			require.NoError(t, up(t.Context(), files, f.url))
			f.requireClean(3)
			assert.Equal(t, []string{"a", "b", "c"}, f.objects())
		})
	}
}

func TestANewerSchemaIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, up(t.Context(), tableFiles("a", "b"), f.url))
	older := tableFiles("a")

	require.ErrorContains(t, up(t.Context(), older, f.url), "use a newer one")
	require.ErrorContains(t, to(t.Context(), older, f.url, 0), "use a newer one")
	require.ErrorContains(t, to(t.Context(), older, f.url, 2), "no schema version 2")
	f.requireClean(2)

	f.exec("UPDATE schema_migrations SET dirty = true")
	require.ErrorContains(t, up(t.Context(), older, f.url), "use a newer one")
	assert.Equal(t, []string{"a", "b"}, f.objects())
}

func TestAReplicaOvertakenByANewerOneDoesNotStart(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, up(t.Context(), tableFiles("a"), f.url))

	f.holdLock()
	result := f.block(t.Context(), tableFiles("a", "b"))
	f.exec("UPDATE schema_migrations SET version = 3; SELECT pg_advisory_unlock_all()")

	require.ErrorContains(t, <-result, "use a newer one")
	f.requireClean(3)
}

func TestACurrentSchemaNeedsNoLock(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, up(t.Context(), tableFiles("a"), f.url))

	f.holdLock()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	require.NoError(t, up(ctx, tableFiles("a"), f.url))
}

func TestWaitingForAnotherReplicaCanBeCancelled(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ctx, cancel := context.WithCancel(t.Context())

	f.holdLock()
	result := f.block(ctx, tableFiles("a"))
	cancel()

	require.ErrorIs(t, <-result, context.Canceled)
	assert.Empty(t, f.objects())
}

func TestKeyValueConnectionStringsAndPoolSettingsWork(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	cfg := f.conn.Config()
	pairs := fmt.Sprintf("host='%s' port=%d user='%s' password='%s' dbname='%s' pool_max_conns=3 search_path=",
		cfg.Host, cfg.Port, cfg.User, cfg.Password, cfg.Database)

	require.NoError(t, up(t.Context(), tableFiles("a"), pairs+cfg.RuntimeParams["search_path"]))
	f.requireClean(1)
	require.ErrorContains(t, up(t.Context(), tableFiles("a"), pairs+"absent"), "search_path")
}

func TestErrorsNeverShowThePassword(t *testing.T) {
	t.Parallel()
	nowhere := t.TempDir()
	for _, url := range []string{
		"postgres://ann:hunter2@/games?host=" + nowhere,
		"postgres://ann:hunter2%zz@/games?host=" + nowhere,
		"postgres:///games?password=hunter2&port=x&host=" + nowhere,
		"user=ann password=hunter2 host=" + nowhere,
		"host=" + nowhere + " password = 'hunter2",
	} {
		_, versionErr := Version(t.Context(), url)
		for _, err := range []error{Up(t.Context(), url), To(t.Context(), url, 0), versionErr} {
			require.Error(t, err, url)
			assert.NotContains(t, err.Error(), "hunter2")
		}
	}
}
