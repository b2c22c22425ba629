//go:build long

package migrations

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryRealMigrationCanBeToldToHaveCommitted(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	latest := sternhalma.latest()

	for version := uint(1); version <= latest; version++ {
		require.NoError(t, To(t.Context(), f.url, version))
		f.exec("UPDATE schema_migrations SET dirty = true")
		require.NoError(t, withDatabase(t.Context(), f.url, func(db *database) error {
			return withRunner(t.Context(), db, sternhalma, func(*runner) error { return nil })
		}))
		f.requireClean(version)
	}
}
