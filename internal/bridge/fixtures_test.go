//go:build unix

package bridge

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/ccp"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// With this argument, the test's own binary is a sound engine.
const beEngine = "be-an-engine"

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == beEngine {
		if ccp.Serve(context.Background(), os.Stdin, os.Stdout, 2) != nil {
			os.Exit(1)
		}
		return
	}
	os.Exit(apitest.Main(m))
}

var sound = []string{os.Args[0], beEngine}

// faulty is an engine that runs some shell when it is told to go.
func faulty(onGo string) []string {
	return []string{"sh", "-c", `while read -r command rest; do case $command in isready) echo readyok;; go) ` + onGo + `;; esac; done`}
}

// inTurn runs the first command when it is first started, the second the next time, and so on. The last one repeats.
func inTurn(t *testing.T, commands ...[]string) []string {
	t.Helper()
	dir, script := t.TempDir(), ""
	for i, command := range commands {
		if i < len(commands)-1 {
			script += fmt.Sprintf("mkdir %s 2>/dev/null && ", filepath.Join(dir, fmt.Sprint(i)))
		}
		script += "exec"
		for _, word := range command {
			script += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		script += "\n"
	}
	return []string{"sh", "-c", script}
}

// table is a server with a person and an engine's player. The bridge reaches it through a proxy, which keeps its
// address over a restart, and lets a test step in.
type table struct {
	t           *testing.T
	srv         *apitest.Server
	ada, engine *apitest.Player
	config      Config
	target      atomic.Pointer[url.URL]
	intercept   func(w http.ResponseWriter, r *http.Request, server http.Handler) // set it before the bridge runs

	mu  sync.Mutex
	log strings.Builder
}

func newTable(t *testing.T) *table {
	t.Helper()
	t.Parallel()
	tb := &table{t: t, srv: apitest.Start(t)}
	tb.ada = tb.srv.Player("Ada")
	tb.engine = tb.srv.As(apitest.JSON[client.Session](tb.srv.Anonymous().Post("/v1/players", `{"name": "Deep", "engine": true}`), http.StatusCreated))
	tb.aim()
	tb.intercept = func(w http.ResponseWriter, r *http.Request, server http.Handler) { server.ServeHTTP(w, r) }
	forward := &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(tb.target.Load()) },
		Transport: &http.Transport{DisableKeepAlives: true},
		ErrorLog:  log.New(io.Discard, "", 0),
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if tb.target.Load().Host == "" {
			panic(http.ErrAbortHandler)
		}
		tb.intercept(w, r, forward)
	}))
	t.Cleanup(proxy.Close)
	tb.config = Config{URL: proxy.URL, Token: tb.engine.Token, Command: sound, MoveTime: 100 * time.Millisecond, Grace: apitest.Timeout, Log: log.New(tb, "", 0)}
	return tb
}

// aim points the proxy at the server's present port.
func (tb *table) aim() {
	target, err := url.Parse(tb.srv.URL())
	require.NoError(tb.t, err)
	tb.target.Store(target)
}

// stopServer also keeps the proxy from the port, which another test's server may take.
func (tb *table) stopServer() {
	tb.target.Store(&url.URL{})
	tb.srv.Stop()
}

// run runs a bridge until the test ends.
func (tb *table) run() {
	ended := make(chan error, 1)
	go func() { ended <- Run(tb.t.Context(), tb.config) }()
	tb.t.Cleanup(func() {
		assert.NoError(tb.t, <-ended)
		assert.NotContains(tb.t, tb.said(), tb.engine.Token)
		assert.NotContains(tb.t, tb.said(), "\x1b")
		if tb.t.Failed() {
			tb.t.Log(tb.said())
		}
	})
}

func (tb *table) Write(b []byte) (int, error) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	return tb.log.Write(b)
}

func (tb *table) said() string {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	return tb.log.String()
}

func (tb *table) awaitSaid(text string) {
	tb.t.Helper()
	require.Eventually(tb.t, func() bool { return strings.Contains(tb.said(), text) }, apitest.Timeout, 5*time.Millisecond, text)
}

// engineFirst are the settings of a game that the engine can play, and begins.
const engineFirst = `"rules": {"anti_spoiling": true}, "first_seat": 1`

func (tb *table) invite(settings string) (id string) {
	tb.t.Helper()
	return tb.ada.CreateGame(fmt.Sprintf(`{"seats": [{"kind": "me"}, {"kind": "invite", "player_id": %q}], %s}`, tb.engine.ID, settings)).ID
}

// awaitAda returns the game once it is Ada's turn, or over.
func (tb *table) awaitAda(id string) client.Game {
	tb.t.Helper()
	for g, began := tb.ada.Game(id), time.Now(); ; {
		if g.FinishedAt != nil || isTurnOf(g, tb.ada.ID) {
			return g
		}
		require.Less(tb.t, time.Since(began), apitest.Timeout, "the engine does not move")
		g = apitest.JSON[client.EventPage](tb.ada.Get(fmt.Sprintf("/v1/games/%s/events?after=%d&wait=5", id, g.Version)), http.StatusOK).Game
	}
}
