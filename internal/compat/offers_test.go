//go:build released

package compat

import (
	"bytes"
	"context"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

var example = flag.String("example", "", "the last release's docs/example/build/play.js")

// releasedApp is the last release's TypeScript example, in seat 0 of a game with takebacks.
type releasedApp struct {
	user *apitest.Player // on another device
	game client.Game
	// lines waits for it to end without an error, and returns what it printed.
	lines func() []string
}

// startExample runs the example unchanged. It asks for a game with a bot, so a proxy asks for one with open seats instead.
func startExample(t *testing.T, srv *apitest.Server, settings string) releasedApp {
	t.Helper()
	require.NotEmpty(t, *example, "run .ci/run released")
	target, err := url.Parse(srv.URL())
	require.NoError(t, err)
	tokens := make(chan string, 1)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		if r.In.URL.Path == "/v1/games" {
			r.Out.Body, r.Out.ContentLength = io.NopCloser(strings.NewReader(settings)), int64(len(settings))
		} else if strings.HasSuffix(r.In.URL.Path, "/events") {
			select {
			case tokens <- strings.TrimPrefix(r.In.Header.Get("Authorization"), "Bearer "):
			default:
			}
		}
	}})
	t.Cleanup(proxy.Close)

	ctx, stop := context.WithTimeout(t.Context(), 2*apitest.Timeout)
	t.Cleanup(stop)
	var out, errs bytes.Buffer
	node, ended := exec.CommandContext(ctx, "node", *example, proxy.URL), make(chan error, 1)
	node.Stdout, node.Stderr = &out, &errs
	go func() { ended <- node.Run() }()

	var app releasedApp
	select {
	case token := <-tokens:
		app.user = srv.As(client.Session{Token: token})
	case err := <-ended:
		require.FailNow(t, "the example followed no game", "%v: %s", err, &errs)
	}
	app.game = apitest.JSON[client.Inbox](app.user.Get("/v1/me/inbox"), http.StatusOK).Waiting[0]
	app.lines = func() []string {
		require.NoError(t, <-ended, "%s", &errs)
		require.Empty(t, errs.String())
		return strings.Split(strings.TrimSpace(out.String()), "\n")
	}
	return app
}

func TestTheReleasedExamplePlaysOnPastOffers(t *testing.T) {
	srv := apitest.Start(t)
	app, bo := startExample(t, srv, `{"takebacks": true, "first_seat": 1, "rules": {"turn_limit": 6}}`), srv.Player("Bo")
	for game := bo.Join(app.game.ID, nil); !isOver(game); {
		if game.Ply > 0 {
			game = bo.Decline(bo.Offer(game, "takeback"))
		}
		game = bo.PlayAny(game.ID).Game
		if game.Ply%4 == 1 { // an offer while it thinks, unless its move is first
			reply := bo.Post("/v1/games/"+game.ID+"/offers", client.NewOffer{Kind: "draw", Version: game.Version})
			require.Contains(t, []int{http.StatusOK, http.StatusConflict}, reply.Status)
		}
		game = await(t, bo, game.ID, func(g client.Game) bool { return g.Ply%2 == 0 })
	}
	lines := app.lines()
	assert.Len(t, lines, 13)
	assert.Equal(t, "Seat 0 won: turn_limit", lines[len(lines)-1])
}

func TestTheReleasedExampleSeesAGameThatIsCalledOffAsAborted(t *testing.T) {
	srv := apitest.Start(t)
	app, bo := startExample(t, srv, `{"takebacks": true, "first_seat": 0}`), srv.Player("Bo")
	await(t, bo, bo.Join(app.game.ID, nil).ID, func(g client.Game) bool { return g.Ply == 1 })
	bo.CallOff(bo.Offer(bo.Game(app.game.ID), "draw").ID)
	assert.Equal(t, []string{"Aborted"}, app.lines()[1:])
}

// It accepts no offer, so these can only happen once its user is out.
func TestTheReleasedExampleFollowsATakebackAndADraw(t *testing.T) {
	srv := apitest.Start(t)
	app, bo, cy := startExample(t, srv, `{"takebacks": true, "first_seat": 1, "players": 3}`), srv.Player("Bo"), srv.Player("Cy")
	id := app.user.Resign(cy.Join(bo.Join(app.game.ID, nil).ID, nil).ID).ID
	played := bo.PlayAny(id)
	cy.Accept(bo.Offer(cy.Accept(bo.Offer(played.Game, "takeback")), "draw"))
	assert.Equal(t, []string{"1. seat 1: " + strings.Join(played.Move.Path, "-"), "Seat 1 and 2 won: agreed"}, app.lines())
}
