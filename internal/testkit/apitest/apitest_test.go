package apitest

import (
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMain(m *testing.M) { os.Exit(Main(m)) }

func TestPlayersFollowAServerAcrossAKillAndARestart(t *testing.T) {
	t.Parallel()
	inProcess := Start(t)
	process := inProcess.DB.Spawn()
	ada, bo := process.Player("Ada"), inProcess.Player("Bo")
	game := ada.StartGame(`{"first_seat": 0}`, bo)
	played := ada.PlayAny(game.ID)

	process.Kill()
	_, err := ada.Try(http.MethodGet, "/healthz", nil)
	assert.Error(t, err)
	process.Restart()
	inProcess.Restart()

	assert.Equal(t, played.Game, ada.Game(game.ID))
	assert.Equal(t, played.Game, bo.Game(game.ID))
	assert.Contains(t, inProcess.DB.Dump(), played.Game.Position)
}

func TestRepliesThatBreakTheContractAreCaught(t *testing.T) {
	t.Parallel()
	const (
		plain, problem = "application/json", "application/problem+json"
		unavailable    = `{"type": "about:blank", "title": "", "status": 503, "code": "unavailable", "detail": "Wait."}`
	)
	for _, c := range []struct {
		path         string
		status       int
		media, body  string
		header, text string
		complaint    string
	}{
		{"/readyz", 200, plain, `{"status": "ok", "extra": 1}`, "", "", `"extra" is unsupported`},
		{"/readyz", 200, plain, `{}`, "", "", `"status" is missing`},
		{"/readyz", 200, plain, `{"status": 1}`, "", "", "must be a string"},
		{"/readyz", 200, "text/plain", `ok`, "", "", "content type"},
		{"/readyz", 201, plain, `{"status": "ok"}`, "", "", "does not list this status"},
		{"/readyz", 200, plain, `{"status": "ok"}`, "Server-Time-Ms", "", "Server-Time-Ms"},
		{"/readyz", 200, plain, `{"status": "ok"}`, "X-Request-Id", "", "X-Request-Id"},
		{"/readyz", 200, plain, `{"status": "ok"}`, "ETag", `"1"`, "ETag is not documented"},
		{"/readyz", 503, problem, unavailable, "", "", "Retry-After is missing"},
		{"/readyz", 503, problem, unavailable, "Retry-After", "0", "at least 1"},
		{"/v1/games/1", 404, problem, unavailable, "", "", "the reply's status"},
		{"/v1/games/1/moves", 200, plain, `{"items": [{"extra": 1}], "next_cursor": null}`, "", "", `"extra" is unsupported`},
		{"/v1/nothing", 200, plain, `{}`, "", "", "no such operation"},
		{"/nothing", 404, "text/plain", `404 page not found`, "", "", "content type"},
	} {
		header := http.Header{"Content-Type": {c.media}, "Server-Time-Ms": {"1"}, "X-Request-Id": {"a"}}
		header.Set(c.header, c.text)
		assert.ErrorContains(t, checkReply(http.MethodGet, c.path, c.status, header, []byte(c.body)), c.complaint)
	}
}
