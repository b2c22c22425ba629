package migrations

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// newRole makes a role that may use the fixture's schema but not create in it, and returns the URL for acting as it.
func (f fixture) newRole() (role, url string) {
	role = f.column("SELECT current_schema()::text")[0]
	f.exec("CREATE ROLE " + role + " ROLE current_user; GRANT USAGE ON SCHEMA " + role + " TO " + role)
	f.t.Cleanup(func() {
		_, err := f.conn.Exec(context.Background(), "DROP OWNED BY "+role+"; DROP ROLE "+role)
		require.NoError(f.t, err)
	})
	if strings.Contains(f.url, "://") {
		return role, f.url + "&role=" + role
	}
	return role, f.url + " role=" + role
}

func TestARoleThatMayNotCreateIsToldTheGrantThatWorks(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	_, url := f.newRole()

	err := up(t.Context(), tableFiles("a"), url)
	require.ErrorContains(t, err, "GRANT CREATE")
	f.exec(regexp.MustCompile(`GRANT .* TO \S+`).FindString(err.Error()))

	require.NoError(t, up(t.Context(), tableFiles("a"), url))
}

func TestARoleThatDoesNotOwnTheTablesCanStartButIsToldWhoMustMigrate(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	role, url := f.newRole()
	require.NoError(t, up(t.Context(), tableFiles("a"), f.url))
	f.exec("GRANT ALL ON schema_migrations, a TO " + role)
	require.NoError(t, up(t.Context(), tableFiles("a"), url))

	f.exec("GRANT CREATE ON SCHEMA " + role + " TO " + role)
	err := up(t.Context(), tableFiles("a", "b").withSecond("ALTER TABLE a ADD m int"), url)
	require.ErrorContains(t, err, "run sternhalma migrate as their owner")
}
