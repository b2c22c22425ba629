//go:build browser

package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/apitest"
)

// cutConnection is how Chromium begins its report of a request that got no whole reply.
const cutConnection = "net::ERR_"

// relay gives browsers one address for a server whose port changes when it restarts.
type relay struct {
	target atomic.Pointer[url.URL] // nil while the server is down
}

func (r *relay) pointAt(t *testing.T, srv *apitest.Server) {
	t.Helper()
	target, err := url.Parse(srv.URL())
	require.NoError(t, err)
	r.target.Store(target)
}

func (r *relay) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	target := r.target.Load()
	if target == nil {
		panic(http.ErrAbortHandler)
	}
	proxy := httputil.ReverseProxy{
		Rewrite:      func(out *httputil.ProxyRequest) { out.SetURL(target) },
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	proxy.ServeHTTP(w, req)
}

func listen(t *testing.T, handler http.Handler) string {
	t.Helper()
	front := httptest.NewServer(handler)
	t.Cleanup(front.Close)
	return front.URL
}

func TestTwoBrowsersPlayEachOtherAcrossAServerRestart(t *testing.T) {
	srv := apitest.NewDatabase(t).Spawn()
	front := new(relay)
	front.pointAt(t, srv)
	holes := starHoles(srv)

	host := openBrowser(t, desktop, listen(t, front), cutConnection)
	host.press("a", "Invite friends")
	host.choose("visibility", "private")
	host.choose("clock", "rapid")
	host.choose("first_seat", "0")
	host.press("button", "Get the invite link")
	id := host.gameID()
	guest := openBrowser(t, phone, await[string](host, `$(".invite")?.value`), cutConnection)
	guest.press("button", "Join the game")
	require.Equal(t, id, guest.gameID(), "the join code must leave the address")
	host.seeNearest("a5")
	guest.seeNearest("q13")
	bothSee := func(ply int) {
		t.Helper()
		host.seePly(ply)
		guest.seePly(ply)
		position := host.player(srv).Game(id).Position
		host.seePosition(holes, position)
		guest.seePosition(holes, position)
	}

	shown := await[string](host, `$("[aria-current] .clock")?.textContent`)
	await[bool](host, `$("[aria-current] .clock").textContent !== %s`, shown)
	host.move("c5", "e5")
	bothSee(1)

	guest.press(".movable[data-hole=o11]", "")
	front.target.Store(nil)
	srv.Kill()
	host.see("#offline", "Offline")
	guest.see("#offline", "Offline")
	guest.press(".destination[data-hole=m9]", "") // kept until the server is back

	srv.Restart()
	front.pointAt(t, srv)
	bothSee(2)
	await[bool](host, `$("#offline").hidden`)
	await[bool](guest, `$("#offline").hidden`)

	host.do(chromedp.Reload())
	host.see("h1", "Your turn")
	host.move("a5", "e7")
	bothSee(3)
	guest.see(".status", "moved a5 to e7 in 2 hops")

	guest.press("button", "Resign")
	guest.press("dialog button", "Resign")
	host.see("h1", "You win")
	guest.see(".seat:has(.rank:not(.first))", "You")

	host.press("button", "Rematch")
	guest.press("button", "Join the rematch")
	host.seePly(0)
	guest.seePly(0)
	assert.Equal(t, host.gameID(), guest.gameID())
	assert.Equal(t, "active", host.player(srv).Game(host.gameID()).Status)
}

func TestALostReplyDoublesNeitherAGameNorAMove(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	front := new(relay)
	front.pointAt(t, srv)
	var tried sync.Map
	repeatedMove := make(chan int, 1)
	b := openBrowser(t, phone, listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || !strings.HasPrefix(r.URL.Path, "/v1/games") {
			front.ServeHTTP(w, r)
			return
		}
		reply := httptest.NewRecorder()
		front.ServeHTTP(reply, r)
		w.Header().Set("Content-Type", reply.Header().Get("Content-Type"))
		w.WriteHeader(reply.Code)
		if _, repeat := tried.LoadOrStore(r.URL.Path, true); !repeat {
			// After the headers, because Chromium would itself repeat a request that got no byte back.
			_ = http.NewResponseController(w).Flush()
			panic(http.ErrAbortHandler)
		}
		_, _ = reply.Body.WriteTo(w)
		if strings.HasSuffix(r.URL.Path, "/moves") {
			repeatedMove <- reply.Code
		}
	})), cutConnection)

	b.press("button", "Play a bot")
	b.move("c5", "e5")
	assert.Equal(t, http.StatusOK, receive(t, repeatedMove), "the server must know the move as a repeat")
	b.seePly(2)
	assert.Equal(t, 1, srv.DB.Count("games"))
	assert.Equal(t, 2, srv.Anonymous().Game(b.gameID()).Ply)
}

func TestARefusedRequestIsRepeatedNoSoonerThanRetryAfter(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	front := new(relay)
	front.pointAt(t, srv)
	var refused atomic.Bool
	tries := make(chan time.Time, 2)
	b := openBrowser(t, phone, listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/players" {
			tries <- time.Now()
			if !refused.Swap(true) {
				w.Header().Set("Retry-After", "2")
				w.WriteHeader(http.StatusTooManyRequests)
				return
			}
		}
		front.ServeHTTP(w, r)
	})), "429")

	b.press("button", "Play a bot")
	b.see("h1", "Your turn")
	first := receive(t, tries)
	assert.GreaterOrEqual(t, receive(t, tries).Sub(first), 2*time.Second)
}

func receive[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(apitest.Patience):
		t.Fatal("the browser did not send the request")
	}
	return value
}
