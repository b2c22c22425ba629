package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/apitest"
	"github.com/sternhalma/sternhalma/internal/pgtest"
)

func TestMigrateGoesUpAndDownAndSaysWhereItStopped(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../../migrations/*.up.sql")
	require.NoError(t, err)
	db, latest := apitest.NewDatabase(t), len(files)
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

func TestTheDatabaseIsChosenByFlagThenOwnVariableThenTheCommonOne(t *testing.T) {
	t.Parallel()
	dir := pgtest.DataDir(t)
	right, wrong := pgtest.URL(t), "host="+dir
	for name, c := range map[string]struct{ flag, own, common string }{
		"flag":            {flag: right, own: wrong, common: wrong},
		"own variable":    {own: right, common: wrong},
		"common variable": {common: right},
	} {
		cmd := apitest.Command(t, "migrate", "--data-dir", dir)
		cmd.Env = append(cmd.Env, "STERNHALMA_DATABASE_URL="+c.own, "DATABASE_URL="+c.common)
		if c.flag != "" {
			cmd.Args = append(cmd.Args, "--database-url", c.flag)
		}
		assert.Contains(t, finish(t, cmd).output(t), "The schema is at version", name)
	}
	assert.NoDirExists(t, dir+"/postgres")
}
