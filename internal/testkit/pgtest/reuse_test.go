package pgtest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMigratedSchemaIsEmptiedForTheNextTestUnlessItWasAltered(t *testing.T) {
	use := func(statement string) (databaseURL string) {
		t.Run("", func(t *testing.T) {
			databaseURL = MigratedURL(t, "marbles", func(databaseURL string) {
				require.NoError(t, execute(databaseURL, `CREATE TABLE schema_migrations AS SELECT 1 AS version;
					CREATE TABLE sets (id int PRIMARY KEY); CREATE TABLE marbles (set_id int REFERENCES sets)`))
			})
			assert.Equal(t, "0", queryText(t, databaseURL, "SELECT count(*)::text FROM sets"))
			require.NoError(t, execute(databaseURL, statement))
		})
		return databaseURL
	}
	const fill = "INSERT INTO sets VALUES (1); INSERT INTO marbles VALUES (1)"
	for _, alteration := range []string{
		"UPDATE schema_migrations SET version = 2",
		"CREATE INDEX ON marbles (set_id)",
		"ALTER TABLE marbles RENAME set_id TO owner",
		"ALTER TABLE marbles DROP CONSTRAINT marbles_set_id_fkey",
		"CREATE TRIGGER quiet BEFORE UPDATE ON sets FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()",
		"CREATE FUNCTION one() RETURNS int RETURN 1",
	} {
		used := use(fill)
		assert.Equal(t, used, use(alteration))
		assert.NotEqual(t, used, use(fill), alteration)
	}
}

func TestATemplateIsMigratedOnceAndItsCopiesAreSeparate(t *testing.T) {
	base, err := sharedURL()
	require.NoError(t, err)
	template, migrations := newName(), 0
	var copies [2]string
	for i := range copies {
		var drop func() error
		copies[i], drop = cloneTemplate(t, base, template, func(databaseURL string) {
			migrations++
			require.NoError(t, execute(databaseURL, "CREATE TABLE marbles (id int)"))
		})
		t.Cleanup(func() { assert.NoError(t, drop()) })
	}
	require.NoError(t, execute(copies[0], "INSERT INTO marbles VALUES (1)"))

	assert.Equal(t, 1, migrations)
	assert.Equal(t, "0", queryText(t, copies[1], "SELECT count(*)::text FROM marbles"))
}
