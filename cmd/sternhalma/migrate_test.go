package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/migrations"
)

func TestMigrateGoesUpAndDownAndSaysWhereItStopped(t *testing.T) {
	t.Parallel()
	db, latest := apitest.NewDatabase(t), int(migrations.Latest())
	migrate := func(flags ...string) outcome {
		return sternhalma(t, append([]string{"migrate", "--database-url", db.URL}, flags...)...)
	}

	for _, step := range []struct {
		flags           []string
		version, tables int
	}{
		{nil, latest, 2},
		{nil, latest, 2},
		{[]string{"--to", "1", "--drop-data"}, 1, 1},
		{[]string{"--to", "0", "--drop-data"}, 0, 0},
		{nil, latest, 2},
	} {
		assert.Equal(t, fmt.Sprintf("The schema is at version %d.\n", step.version), migrate(step.flags...).output(t))
		assert.Equal(t, step.tables, db.Count(`pg_tables WHERE schemaname = current_schema() AND tablename IN ('players', 'games')`))
	}
	assert.Contains(t, migrate("--to", "1").complaint(t), "--drop-data")
	assert.Contains(t, migrate("--to", "9999").complaint(t), "9999")
}
