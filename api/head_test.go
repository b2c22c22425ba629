package api_test

import (
	"context"
	"net/http"
	"net/http/httptrace"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestHeadGivesTheStatusAndHeadersOfGetOnEveryRoute(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, func(cfg *server.Config) { cfg.API.WebClient = true })
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := afterOneRound(seatZeroFirst, ada, bo).ID
	bo.Resign(id)
	paths := []string{"/", "/app/main.js", "/openapi.yaml", "/docs", "/v1/games?limit=0", gamePath(absentID, "/stream"), "/v1/nothing"}
	for _, route := range apitest.Routes() {
		if route.Method == http.MethodGet {
			paths = append(paths, fillPath(route, id))
		}
	}
	for _, path := range paths {
		for _, coding := range []string{"identity", "gzip"} {
			for _, caller := range []*apitest.Player{ada, srv.Anonymous()} {
				get, head := caller.Get(path, "Accept-Encoding", coding), caller.Do(http.MethodHead, path, nil, "Accept-Encoding", coding)
				assert.Equal(t, get.Status, head.Status, path)
				for _, name := range []string{"Content-Type", "Content-Encoding", "Cache-Control", "ETag"} {
					assert.Equal(t, get.Header.Get(name), head.Header.Get(name), "%s: %s", path, name)
				}
				assert.Contains(t, []string{"", get.Header.Get("Content-Length")}, head.Header.Get("Content-Length"), path)
			}
		}
	}
	ada.Do(http.MethodHead, "/v1/matchmaking", nil).Want(405)
}

func TestHeadNeverWaitsAndLeavesItsConnectionFitForTheNextRequest(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	id := ada.CreateGame(nil).ID
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{
		GotConn: func(conn httptrace.GotConnInfo) { assert.True(t, conn.Reused) },
	})
	statuses := map[string]int{
		gamePath(id, "/events?after=1&wait=60"): 200, gamePath(id, "/events?wait=61"): 422, gamePath(id, "/stream?after=1"): 200,
		"/v1/me/inbox?wait=60": 304, "/v1/exports/games": 200,
	}
	for range 2 { // so that each is followed by another
		for path, status := range statuses {
			soon, cancel := context.WithTimeout(ctx, apitest.Timeout/2)
			ada.Read(ada.Open(soon, http.MethodHead, path, nil, "If-None-Match", "*")).Want(status)
			cancel()
		}
	}
	waitUntil(t, "every HEAD has ended", func() bool { return strings.Count(srv.Logs(), `"method":"HEAD"`) == 2*len(statuses) })
	require.NotContains(t, srv.Logs(), http.ErrBodyNotAllowed.Error())
}
