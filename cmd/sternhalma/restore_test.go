//go:build long

package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

func TestWhatARestoreUndidIsRedoneFromTheLogAsDocumented(t *testing.T) {
	t.Parallel()
	old, restored, work := pgtest.DataDir(t), pgtest.DataDir(t), t.TempDir()
	run := func(heading string, block int) string {
		cmd := exec.Command("bash", "-ec", codeBlocks(t, "docs/backups.md", heading, "sh")[block])
		cmd.Dir, cmd.Env = work, apitest.Command(t).Env
		cmd.Env = append(cmd.Env, "DIR="+old, "NEW_DIR="+restored, "STERNHALMA_DATA_DIR="+restored,
			"PATH="+filepath.Dir(apitest.Command(t).Path)+":"+os.Getenv("PATH"))
		return finish(t, cmd).output(t)
	}
	srv := apitest.Spawn(t, "--data-dir", old, "--log-format", "text", "--admin-key", apitest.AdminKey)
	leaver, cheat, pardoned, rude := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy"), srv.Player("Rude")
	game := pardoned.StartGame(nil, rude)
	run("The built-in database", 0)

	leaver.Do(http.MethodDelete, "/v1/me", nil).Want(http.StatusNoContent)
	srv.Admin().Do(http.MethodPatch, "/v1/admin/games/"+game.ID, `{"hidden": true}`).Want(http.StatusOK)
	srv.Admin().Do(http.MethodPatch, "/v1/admin/players/"+rude.ID, `{"name": "Player", "name_locked": true}`).Want(http.StatusOK)
	srv.Admin().Do(http.MethodPatch, "/v1/admin/players/"+cheat.ID, `{"banned": true}`).Want(http.StatusOK)
	commandLog := operator{t, []string{"--data-dir", old}}.try("ban", pardoned.ID).stderr
	require.Contains(t, commandLog, "msg=audit action=ban id="+pardoned.ID)
	srv.Admin().Do(http.MethodPatch, "/v1/admin/players/"+pardoned.ID, `{"banned": false}`).Want(http.StatusOK)
	srv.Stop()
	quoted := `time=2026-01-01T00:00:00.000Z level=WARN msg="dropped a push" error="a msg=audit action=delete id=` + rude.ID + ` b"` + "\n"
	require.NoError(t, os.WriteFile(filepath.Join(work, "sternhalma.log"), []byte(srv.Logs()+commandLog+quoted), 0o600))

	run("The built-in database", 1)
	srv = apitest.Spawn(t, "--data-dir", restored, "--admin-key", apitest.AdminKey)
	account := func(p *apitest.Player) client.AdminPlayer {
		return apitest.JSON[client.AdminPlayer](srv.Admin().Get("/v1/admin/players/"+p.ID), http.StatusOK)
	}
	leaver.On(srv).Get("/v1/me").Want(http.StatusOK)
	require.False(t, account(cheat).Banned)
	require.Len(t, listed(srv.Anonymous()), 1)
	srv.Stop()

	assert.Contains(t, run("After a restore", 0), "Redo by hand: rename "+rude.ID)

	srv.Restart()
	leaver.On(srv).Get("/v1/me").Want(http.StatusUnauthorized)
	assert.True(t, account(cheat).Banned)
	assert.False(t, account(pardoned).Banned)
	assert.True(t, account(rude).NameLocked)
	assert.Empty(t, listed(srv.Anonymous()))
	rude.On(srv).Get("/v1/me").Want(http.StatusOK)
}
