package main

import (
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

// codeBlocks returns the blocks in one language that follow a heading of a Markdown page.
func codeBlocks(t *testing.T, page, heading, language string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile("../../" + page)
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(text), "# "+heading+"\n")
	for _, found := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, found[1])
	}
	require.NotEmpty(t, blocks, "%s has no %s under %q", page, language, heading)
	return blocks
}

// playFirstGame runs the README's commands against a server, and returns what they print. Any refused request fails it.
func playFirstGame(t *testing.T, srv *apitest.Server) string {
	t.Helper()
	const (
		address  = "API=http://127.0.0.1:8080\n"
		preamble = "set -euo pipefail; curl() { command curl --fail --noproxy '*' \"$@\"; }\n"
	)
	script, ok := strings.CutPrefix(codeBlocks(t, "README.md", "A first game", "sh")[0], address)
	require.True(t, ok, "the commands must begin with %s", address)
	require.NotContains(t, script, "://", "every request must go to $API")
	return finish(t, exec.Command("bash", "-c", preamble+"API="+srv.URL()+"\n"+script)).output(t)
}

func TestTheReadmesGameIsPlayedToItsEndAndSurvivesAKill(t *testing.T) {
	t.Parallel()
	srv := apitest.Spawn(t, "--data-dir", pgtest.DataDir(t))
	printed := playFirstGame(t, srv)

	srv.Kill()
	srv.Restart()

	id := regexp.MustCompile(`"finished_at":"[^"]+","first_seat":0,"history":"[^"]+","id":"([^"]+)"`).FindStringSubmatch(printed)
	require.NotNil(t, id, "%s", printed)
	reply := srv.Anonymous().Get("/v1/games/" + id[1] + "/replay")
	replay := apitest.JSON[client.Replay](reply, http.StatusOK)
	assert.Equal(t, "finished", replay.Game.Status)
	assert.Len(t, replay.Frames, 3)
	assert.True(t, strings.HasSuffix(printed, string(reply.Body)), "before the kill:\n%s\nafter it:\n%s", printed, reply.Body)
}

func TestTheDocumentedGamesArePlayedAndTheTournamentStarts(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	const preamble = "set -euo pipefail; curl() { command curl --fail --noproxy '*' \"$@\"; }\n"
	cmd := exec.Command("bash", "-c", preamble+strings.Join(codeBlocks(t, "docs/games.md", "Games", "sh"), ""))
	cmd.Env = append(os.Environ(), "API="+srv.URL())
	assert.Regexp(t, `"name":"Spring league".*"status":"running"`, finish(t, cmd).output(t))
}

func TestTheDocumentedQueriesFindTheReadmesGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	playFirstGame(t, srv)
	for _, query := range codeBlocks(t, "docs/database.md", "Examples", "sql") {
		assert.Positive(t, srv.DB.Exec(query), query)
	}
}
