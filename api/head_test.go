package api_test

import (
	"context"
	"net/http"
	"net/http/httptrace"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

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
		"/v1/me/inbox?wait=60": 304, "/v1/exports/games": 200, "/v1/exports/games.csv": 200,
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
