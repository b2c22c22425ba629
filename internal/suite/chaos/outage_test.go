//go:build unix && long

package chaos

import (
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func isReady(srv *apitest.Server) bool { return srv.Anonymous().Get("/readyz").Status == http.StatusOK }

func TestAServerRefusesWhileItsDatabaseIsStoppedAndThenRecovers(t *testing.T) {
	t.Parallel()
	pg := newPostgres(t, localpg.Config{Volatile: true})
	testOutage(t, pg.URL(), func() { require.NoError(t, pg.Stop()) }, pg.start)
}

func TestAServerRefusesWhileItsDatabaseIsStalledAndThenRecovers(t *testing.T) {
	t.Parallel()
	p, url := newPostgres(t, localpg.Config{Volatile: true}).behindProxy()
	testOutage(t, url, p.stall, p.resume)
}

func TestAServerRecoversThoughItsOldConnectionsNeverAnswerAgain(t *testing.T) {
	t.Parallel()
	p, url := newPostgres(t, localpg.Config{Volatile: true}).behindProxy()
	testOutage(t, url, p.stall, p.failOver)
}

// testOutage logs how long each stage took, and asserts nothing about that.
func testOutage(t *testing.T, url string, begin, end func()) {
	t.Helper()
	const crowd = 32 // enough to fill the pool
	srv := apitest.Spawn(t, "--database-url", url)
	ada, anyone := srv.Player("Ada"), srv.Anonymous()
	game := ada.StartGame(`{"first_seat": 0}`, srv.Player("Bo"))
	path := "/v1/games/" + game.ID
	move := client.NewMove{Ply: new(1), Path: &ada.LegalMoves(game.ID).Moves[0].Path}
	stream, err := anyone.Open(t.Context(), http.MethodGet, path+"/stream", nil)
	require.NoError(t, err)
	defer stream.Body.Close()
	readTogether := func() []apitest.Reply {
		return apitest.Together(crowd, func(int) apitest.Reply { return anyone.Get(path) })
	}
	requireRefused := func(replies ...apitest.Reply) {
		for _, reply := range replies {
			reply.Problem(http.StatusServiceUnavailable, "unavailable")
			require.NotEmpty(t, reply.Header.Get("Retry-After"))
		}
	}
	timed := func(stage string, do func()) {
		start := time.Now()
		do()
		t.Logf("%s: %v", stage, time.Since(start).Round(time.Millisecond))
	}
	readTogether()

	begin()
	timed("the first requests are refused", func() { requireRefused(readTogether()...) })
	timed("a later move is refused", func() { requireRefused(ada.Post(path+"/moves", move)) })
	timed("/readyz fails", func() { requireRefused(anyone.Get("/readyz")) })
	requireRefused(anyone.Get(path + "/events?wait=60"))
	assert.Regexp(t, `^retry: \d+\n\n$`, string(anyone.Get(path+"/stream").Want(http.StatusOK).Body))
	anyone.Get("/healthz").Want(http.StatusOK)

	end()
	timed("/readyz passes again", func() { await(t, "the server is ready", func() bool { return isReady(srv) }) })
	// The refused move may have reached PostgreSQL late, in which case this is a repeat.
	var reply apitest.Reply
	timed("and a move is then stored", func() {
		await(t, "the move is answered", func() bool {
			reply = ada.Post(path+"/moves", move)
			return reply.Status != http.StatusServiceUnavailable
		})
	})
	assert.Contains(t, []int{http.StatusCreated, http.StatusOK}, reply.Status)
	await(t, "the game is resigned", func() bool { return ada.Post(path+"/resign", nil).Status == http.StatusOK })

	// A stream from before the outage either lives through it, or tells its client to come back.
	rest, err := io.ReadAll(stream.Body)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)event: moved\n.*event: finished\n|retry: \d+\n\n$`, string(rest))
}
