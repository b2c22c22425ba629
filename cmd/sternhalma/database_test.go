package main

import (
	"net"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

func TestTheDatabaseIsChosenByFlagThenOwnVariableThenTheCommonOne(t *testing.T) {
	t.Parallel()
	dir := pgtest.DataDir(t)
	right, wrong := pgtest.URL(t), "host="+dir
	for source, c := range map[string]struct{ flag, own, common string }{
		"--database-url":          {flag: right, own: wrong, common: wrong},
		"STERNHALMA_DATABASE_URL": {own: right, common: wrong},
		"DATABASE_URL":            {common: right},
	} {
		cmd := apitest.Command(t, "migrate", "--data-dir", dir)
		cmd.Env = append(cmd.Env, "STERNHALMA_DATABASE_URL="+c.own, "DATABASE_URL="+c.common)
		if c.flag != "" {
			cmd.Args = append(cmd.Args, "--database-url", c.flag)
		}
		result := finish(t, cmd)
		assert.Contains(t, result.output(t), "The schema is at version", source)
		assert.Regexp(t, `msg="using a database" database=".+ at .+" from=`+source+"\n", result.stderr)
	}
	assert.NoDirExists(t, dir+"/postgres")
}

func TestAnotherProgramsDatabaseInTheShellIsRefusedAndNamed(t *testing.T) {
	t.Parallel()
	db := apitest.NewDatabase(t)
	db.Exec(`CREATE TABLE orders (id int);
		CREATE TABLE schema_migrations (version bigint PRIMARY KEY, dirty boolean NOT NULL);
		INSERT INTO schema_migrations VALUES (3, false)`)

	for _, command := range [][]string{
		{"serve", "--addr", "127.0.0.1:0"},
		{"serve", "--addr", "127.0.0.1:0", "--direct-database-url", pgtest.URL(t)},
		{"migrate"},
		{"migrate", "--to", "0", "--drop-data"},
		{"verify"},
	} {
		cmd := apitest.Command(t, command...)
		cmd.Env = append(cmd.Env, "DATABASE_URL="+db.URL)
		assert.Regexp(t, "another program's database .* set DATABASE_URL to", finish(t, cmd).complaint(t), command)
	}
	assert.Equal(t, 2, db.Count("pg_tables WHERE schemaname = current_schema()"))
	assert.Equal(t, 1, db.Count("schema_migrations WHERE version = 3"))
}

func TestADirectURLOfAnotherDatabaseIsRefused(t *testing.T) {
	t.Parallel()
	result := sternhalma(t, "serve", "--addr", "127.0.0.1:0", "--database-url", pgtest.URL(t), "--direct-database-url", pgtest.URL(t))
	assert.Contains(t, result.complaint(t), "--direct-database-url leads to another database")
}

func TestAMistypedDataDirectoryIsNotCreatedToBeVerifiedOrEmptied(t *testing.T) {
	t.Parallel()
	dir := pgtest.DataDir(t) + "/typo"
	for _, command := range [][]string{{"verify"}, {"migrate", "--to", "0", "--drop-data"}} {
		assert.Contains(t, sternhalma(t, append(command, "--data-dir", dir)...).complaint(t), "no database in "+dir)
	}
	assert.NoDirExists(t, dir)
}

func TestADatabaseThatNeverAnswersGetsOneLineToo(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer silent.Close()
	url := "postgres://ada@" + silent.Addr().String() + "/games?sslmode=disable&connect_timeout=1"
	assert.Contains(t, sternhalma(t, "serve", "--addr", "127.0.0.1:0", "--database-url", url).complaint(t), "raise connect_timeout")
}
