package server_test

import (
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestMain(m *testing.M) { os.Exit(apitest.Main(m)) }

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	return listener
}

func get(t require.TestingT, url string) (status int, body string) {
	resp, err := http.Get(url)
	require.NoError(t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	require.NoError(t, err)
	return resp.StatusCode, string(text)
}

// metricsAddress returns where a spawned server says that it serves metrics.
func metricsAddress(srv *apitest.Server) string {
	for line := range strings.Lines(srv.Logs()) {
		var entry struct{ Msg, Addr string }
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Msg == "serving metrics and pprof" {
			return entry.Addr
		}
	}
	return ""
}

func TestMetricsAndProfilesAreOffByDefaultAndNeverOnTheAPIsAddress(t *testing.T) {
	t.Parallel()
	db := apitest.NewDatabase(t)
	off, on := db.Spawn(), db.Spawn("--metrics-addr", "127.0.0.1:0")
	require.Eventually(t, func() bool { return metricsAddress(on) != "" }, apitest.Timeout, 20*time.Millisecond)
	private := "http://" + metricsAddress(on)

	for _, path := range []string{
		"/metrics", "/debug/pprof/", "/debug/pprof/heap", "/debug/pprof/profile?seconds=1", "/debug/pprof/trace?seconds=0.01",
	} {
		status, body := get(t, private+path)
		assert.Equal(t, http.StatusOK, status, path)
		assert.NotEmpty(t, body, path)
		on.Anonymous().Get(path).Problem(404, "not_found")
		off.Anonymous().Get(path).Problem(404, "not_found")
	}
	for _, path := range []string{"/v1/layouts", "/debug/pprof/cmdline"} {
		status, _ := get(t, private+path)
		assert.Equal(t, http.StatusNotFound, status, path)
	}
	off.Stop() // so that its log is whole
	assert.Empty(t, metricsAddress(off))
}

func TestMetricsCountRequestsByOperationAndHoldNothingThatAClientChose(t *testing.T) {
	t.Parallel()
	listener := listen(t)
	srv := apitest.Start(t, func(cfg *server.Config) { cfg.MetricsListener = listener })
	ada := srv.Player("Ada")
	game := ada.StartGame(`{"first_seat": 0}`, srv.Player("Bo"))
	ada.PlayAny(game.ID)
	ada.Get("/v1/games/chosen").Want(404)
	ada.Get("/chosen").Want(404)
	stream, err := ada.Open(t.Context(), http.MethodGet, "/v1/games/"+game.ID+"/stream", nil)
	require.NoError(t, err)
	defer stream.Body.Close()

	var metrics string
	require.EventuallyWithT(t, func(t *assert.CollectT) { // a request is counted just after its reply
		_, metrics = get(t, "http://"+listener.Addr().String()+"/metrics")
		for _, line := range []string{
			`sternhalma_requests_total{operation="createPlayer",status="201"} 2`,
			`sternhalma_requests_total{operation="getGame",status="404"} 1`,
			`sternhalma_requests_total{operation="other",status="404"} 1`,
			`sternhalma_request_duration_seconds_count{operation="playMove"} 1`,
			`sternhalma_waiting_requests 1`,
		} {
			assert.Contains(t, metrics, line+"\n")
		}
	}, apitest.Timeout, 20*time.Millisecond)
	for _, chosen := range []string{"chosen", game.ID, ada.ID} {
		assert.NotContains(t, metrics, chosen)
	}
	assert.ElementsMatch(t,
		captures(`(?m)^# TYPE (sternhalma_\w+)`, metrics), captures("(?m)^\\| `(sternhalma_\\w+)", operationsPage(t)))
}

func TestMetricsShowGamesLatenessJobsAndConflicts(t *testing.T) {
	t.Parallel()
	listener := listen(t)
	srv := apitest.Start(t, func(cfg *server.Config) { cfg.MetricsListener = listener })
	shows := func(lines ...string) {
		require.EventuallyWithT(t, func(t *assert.CollectT) {
			_, metrics := get(t, "http://"+listener.Addr().String()+"/metrics")
			for _, line := range lines {
				assert.Contains(t, metrics, line+"\n")
			}
		}, apitest.Timeout, 20*time.Millisecond)
	}
	shows(`sternhalma_database_breaker_open 0`, `sternhalma_active_games 0`, `sternhalma_waiting_jobs{kind="webhook"} 0`)

	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	ada.CreateGame(`{"first_seat": 1, "seats": [{"kind": "me"}, {"kind": "bot", "level": 1}]}`)
	srv.DB.Exec(`UPDATE games SET expires_at = now() - interval '30 seconds', due_at = now() WHERE id = $1`, ada.CreateGame(nil).ID)
	srv.DB.Exec(`
		INSERT INTO jobs (owner_id, id, kind, payload, created_at, due_at, discarded_at)
		SELECT $1, gen_random_uuid(), 'webhook', '{}', now(), now(), CASE WHEN n = 1 THEN now() END FROM generate_series(1, 3) n`, ada.ID)
	shows(`sternhalma_active_games 1`, `sternhalma_waiting_jobs{kind="webhook"} 2`, `sternhalma_discarded_jobs{kind="webhook"} 1`,
		`sternhalma_lateness_seconds_count{work="bot"} 1`,
		`sternhalma_lateness_seconds_count{work="clock"} 1`, `sternhalma_lateness_seconds_bucket{work="clock",le="15"} 0`,
		`sternhalma_commit_conflicts_total 0`)

	game := ada.CreateGame(nil)
	srv.DB.Trigger("BEFORE UPDATE ON games", "RETURN NULL")
	bo.Post("/v1/games/"+game.ID+"/join", nil).Want(503)
	shows(`sternhalma_commit_conflicts_total 100`)
}

func TestAServerThatCannotStartClosesBothItsListeners(t *testing.T) {
	t.Parallel()
	cfg := server.Config{
		Listener: listen(t), MetricsListener: listen(t), DatabaseURL: "not a URL", Logger: slog.New(slog.DiscardHandler),
	}
	require.Error(t, server.Run(t.Context(), cfg))
	assert.ErrorIs(t, cfg.Listener.Close(), net.ErrClosed)
	assert.ErrorIs(t, cfg.MetricsListener.Close(), net.ErrClosed)
}

// captures returns the first group of each match.
func captures(pattern, text string) (groups []string) {
	for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, found[1])
	}
	return groups
}
