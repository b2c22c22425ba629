//go:build long

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

func TestPostgresRunsAnEmptyDatabaseAloneUntilItIsInterrupted(t *testing.T) {
	t.Parallel()
	cmd := apitest.Command(t, "postgres", "--data-dir", pgtest.DataDir(t))
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	defer func() {
		assert.NoError(t, cmd.Process.Signal(os.Interrupt))
		assert.NoError(t, cmd.Wait())
	}()
	url, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)

	conn, err := pgx.Connect(t.Context(), strings.TrimSpace(url))
	require.NoError(t, err)
	defer conn.Close(t.Context())
	var tables int
	require.NoError(t, conn.QueryRow(t.Context(), `SELECT count(*) FROM pg_tables WHERE schemaname = 'public'`).Scan(&tables))
	assert.Zero(t, tables)
}

func TestTheBuiltInDatabaseIsBackedUpAndRestoredAsDocumentedWhateverPgDumpIsInstalled(t *testing.T) {
	t.Parallel()
	data, work := pgtest.DataDir(t), t.TempDir()
	for _, name := range []string{"pg_dump", "pg_restore"} {
		require.NoError(t, os.Symlink("/usr/bin/false", filepath.Join(work, name))) // as one of an older version refuses
	}
	blocks := codeBlocks(t, "docs/backups.md", "The built-in database", "sh")
	run := func(script, dir string) outcome {
		cmd := exec.Command("bash", "-ec", script)
		cmd.Dir, cmd.Env = work, apitest.Command(t).Env
		cmd.Env = append(cmd.Env, "DIR="+dir, "NEW_DIR="+dir,
			"PATH="+work+":"+filepath.Dir(apitest.Command(t).Path)+":"+os.Getenv("PATH"))
		return finish(t, cmd)
	}
	assert.Contains(t, run(blocks[0], data).complaint(t), "there is no database in")

	srv := apitest.Spawn(t, "--data-dir", data)
	playFirstGame(t, srv)
	run(blocks[0], data).output(t)
	dump, err := os.Stat(filepath.Join(work, "sternhalma.dump"))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), dump.Mode())
	assert.NotZero(t, run(blocks[1], data).code, "a restore overwrites nothing")
	assert.Contains(t, run(blocks[1], pgtest.DataDir(t)).output(t), "Games checked: 1. Differing from their history: 0.\n")

	srv.Stop()
	assert.Equal(t, "1\n", sternhalma(t, "postgres", "--data-dir", data, "psql", "-XAtc", "SELECT count(*) FROM games").output(t))
}
