//go:build unix && long

package chaos

import (
	"fmt"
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

func TestAServerDoesNotBuildOnMovesThatAFailoverLost(t *testing.T) {
	t.Parallel()
	db := newPair(t, localpg.Config{Volatile: true}, asynchronous)
	routes, url := db.behindProxies(0)
	routes[1].pointAt("", "") // until the failover, or a connection that is slow to reach the old primary would go to the new one
	stale := apitest.Spawn(t, "--database-url", url)
	ada, bo := stale.Player("Ada"), stale.Player("Bo")
	start := func() string { return ada.StartGame(`{"first_seat": 0}`, bo).ID }
	forked, read, shortened := start(), start(), start()
	openings := ada.LegalMoves(forked).Moves
	lost, kept := openings[0].Path, openings[len(openings)-1].Path
	db.awaitStandby()

	// The old primary lives on beside the new one, so that the lost moves come last, and are still in the cache.
	db.cutReplication()
	db.promote()
	fresh := apitest.Spawn(t, "--database-url", db.primary().URL())
	ada.On(fresh).Play(forked, 1, kept...)
	want := ada.On(fresh).Play(read, 1, kept...).Game
	reply := bo.On(fresh).LegalMoves(forked).Moves[0].Path
	for _, id := range []string{forked, read, shortened} {
		ada.Play(id, 1, lost...)
	}
	streamPath := fmt.Sprintf("/v1/games/%s/stream?after=%d", shortened, want.Version)
	stream, err := bo.Open(t.Context(), http.MethodGet, streamPath, nil)
	require.NoError(t, err)
	defer stream.Body.Close()

	routes[1].pointAt(db.primary().socket())
	routes[0].pointAt("", "")
	routes[0].cut()
	awaitWrites(t, time.Now(), stale)
	answer := func(send func() apitest.Reply) (r apitest.Reply) {
		await(t, "the request is answered", func() bool {
			r = send()
			return r.Status != http.StatusServiceUnavailable
		})
		return r
	}
	move := func(id string) apitest.Reply {
		return answer(func() apitest.Reply {
			return bo.Post("/v1/games/"+id+"/moves", client.NewMove{Ply: new(2), Path: &reply})
		})
	}
	poll := func(id string, after int) apitest.Reply {
		return answer(func() apitest.Reply { return bo.Get(fmt.Sprintf("/v1/games/%s/events?after=%d", id, after)) })
	}

	// Where the game is at the same version by another move, that move is what counts.
	played := apitest.JSON[client.PlayedMove](move(forked), http.StatusCreated)
	page := apitest.JSON[client.EventPage](poll(read, want.Version-1), http.StatusOK)
	require.Len(t, page.Events, 1)
	assert.Equal(t, kept, page.Events[0].Move.Path)
	assert.Equal(t, bo.On(fresh).Play(read, 2, reply...).Game.Seats, played.Game.Seats)

	// Where it has gone back, those who are ahead of it are told so.
	move(shortened).Problem(http.StatusConflict, "stale_ply")
	poll(shortened, want.Version).Invalid("after")
	_, err = io.ReadAll(stream.Body)
	require.NoError(t, err, "the open stream should end")
	assert.Contains(t, string(bo.Get(streamPath).Body), fmt.Sprintf("the game is only at version %d", want.Version-1))

	report, err := run(t, "verify", "--database-url", db.primary().URL())
	require.NoError(t, err, report)
	assert.Contains(t, report, "Games checked: 3.")
}
