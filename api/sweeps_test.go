//go:build long && !race

// These send many inputs down paths that quick tests also take, one request at a time, so the race detector has nothing to gain.

package api_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestTheLongestGameImportsFromAnExportWithPositions(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	text, positions := apitest.RandomRecord(t, engine.Six, 6000)
	importRecord(ada, text).Want(201)

	line := ada.Get("/v1/exports/games?imported=true&include=positions").Want(200).Body
	require.Greater(t, len(line), 1<<20)
	again := apitest.JSON[client.Game](importRecord(ada, string(line)), 201)
	assert.Equal(t, []any{6000, positions[6000]}, []any{again.Ply, again.Position})
}

func TestTheLongestGameIsAnimatedInFiveHundredFrames(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	text, _ := apitest.RandomRecord(t, engine.Six, 6000)
	reply := ada.Get(gamePath(apitest.JSON[client.Game](importRecord(ada, text), 201).ID, "/replay.gif"))
	assert.Equal(t, 500, framesOfGIF(t, reply))
	assert.Less(t, len(reply.Body), 6_000_000)
}

func TestTheExplorerCountsWhatThePlayersSawInEveryLayout(t *testing.T) {
	t.Parallel()
	srv, r, want := apitest.Start(t), rand.New(rand.NewPCG(1, 0)), plainExplorer{}
	players := guestsNamed(srv, "Ada", "Bo", "Cy", "Di", "Ed", "Flo")
	for _, layout := range engine.Layouts() {
		for range 2 {
			want.play(r, fmt.Sprintf(`{"layout": %q}`, layout), 8, players[:layout.Seats()]...)
		}
	}
	for _, rules := range []string{`{"board": "diamond"}`, `{"extended_jumps": true}`, `{"target_lock": false, "turn_limit": 2}`} {
		want.play(r, rules, 10, players[1], players[0])
	}
	awaitExplorer(t, srv.DB)
	want.check(t, srv.Anonymous())
	assert.Equal(t, 3, explore(srv.Anonymous(), "").Games, "the defaults are the start of a plain game for two")
}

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
