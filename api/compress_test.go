package api_test

import (
	"bufio"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestLargeRepliesAndExportsAreCompressedForAClientThatAcceptsIt(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, func(cfg *server.Config) { cfg.API.WebClient = true })
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := afterOneRound(seatZeroFirst, ada, bo).ID
	for range 20 {
		ada.CreateGame(nil)
	}
	for _, path := range []string{
		"/v1/me/inbox", "/v1/board", gamePath(id, "/replay"), gamePath(id, "/board.svg"), "/v1/exports/games",
		"/v1/exports/games?layout=six", "/v1/exports/moves.csv", "/openapi.yaml", "/docs", "/docs/swagger-ui.css", "/",
	} {
		plain, packed := ada.Get(path, "Accept-Encoding", "identity").Want(200), ada.Get(path, "Accept-Encoding", "gzip").Want(200)
		assert.Empty(t, plain.Header.Get("Content-Encoding"), path)
		require.Equal(t, []string{"gzip"}, packed.Header.Values("Content-Encoding"), path)
		unpacked, err := apitest.Gunzip(packed.Body)
		require.NoError(t, err, path)
		assert.Equal(t, plain.Body, unpacked, path)
		for _, reply := range []apitest.Reply{plain, packed} {
			assert.Contains(t, reply.Header.Values("Vary"), "Accept-Encoding", path)
		}
		if path == "/v1/me/inbox" {
			assert.Less(t, len(packed.Body), len(plain.Body)/10)
		}
	}

	assert.Empty(t, ada.Get("/v1/me", "Accept-Encoding", "gzip").Header.Get("Content-Encoding"))
	part := ada.Get("/", "Accept-Encoding", "gzip", "Range", "bytes=0-1499").Want(206)
	assert.Len(t, part.Body, 1500)
}

func TestAStreamIsNeverCompressed(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	resp, err := ada.Open(t.Context(), http.MethodGet, gamePath(ada.CreateGame(`{"players": 6}`).ID, "/stream"), nil, "Accept-Encoding", "gzip")
	require.NoError(t, err)
	defer resp.Body.Close()
	assert.Empty(t, resp.Header.Get("Content-Encoding"))
	line, err := bufio.NewReader(resp.Body).ReadString('\n')
	require.NoError(t, err)
	assert.Equal(t, "event: game", strings.TrimSpace(line))
}
