package pgtest

import (
	"context"
	"os"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) { os.Exit(Main(m)) }

func queryText(t *testing.T, databaseURL, query string, args ...any) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), databaseURL)
	require.NoError(t, err)
	defer conn.Close(context.Background())
	var text string
	require.NoError(t, conn.QueryRow(t.Context(), query, args...).Scan(&text))
	return text
}

func TestSchemasDoNotSeeEachOthersTables(t *testing.T) {
	first, second := URL(t), URL(t)
	require.NoError(t, execute(first, "CREATE TABLE marbles ()"))

	const exists = "SELECT (to_regclass('marbles') IS NOT NULL)::text"
	assert.Equal(t, "true", queryText(t, first, exists))
	assert.Equal(t, "false", queryText(t, second, exists))
}

func TestASchemaIsDroppedWhenItsTestEnds(t *testing.T) {
	var schema string
	t.Run("inner", func(t *testing.T) { schema = queryText(t, URL(t), "SELECT current_schema()") })

	assert.Equal(t, "0", queryText(t, URL(t), "SELECT count(*)::text FROM pg_namespace WHERE nspname = $1", schema))
}

func TestOnlyTheDurableClusterFlushesToDisk(t *testing.T) {
	t.Setenv("TEST_DATABASE_URL", "")

	assert.Equal(t, "off", queryText(t, URL(t), "SHOW fsync"))
	assert.Equal(t, "on", queryText(t, DurableURL(t), "SHOW fsync"))
	assert.Equal(t, "1000", queryText(t, URL(t), "SHOW max_connections"))
}

func TestTheEnvironmentCanNameTheDatabase(t *testing.T) {
	t.Setenv("TEST_DATABASE_URL", "")
	base := URL(t)
	cfg, err := pgx.ParseConfig(base)
	require.NoError(t, err)
	pairs := "port=5432 dbname=postgres user=sternhalma host=" + cfg.Host

	for _, external := range []string{base + "&application_name=two%20words", pairs + " application_name='two words'"} {
		t.Setenv("TEST_DATABASE_URL", external)
		databaseURL := URL(t)

		assert.Equal(t, "two words", queryText(t, databaseURL, "SHOW application_name"))
		schema := queryText(t, databaseURL, "SELECT current_schema()")
		assert.Regexp(t, "^test_", schema)
		assert.NotEqual(t, cfg.RuntimeParams["search_path"], schema)
	}
}
