package api_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// waitingPoll starts a long poll after the game's last event, and returns once the server has had time to hold it.
// The result is a function that waits for its reply.
func waitingPoll(t *testing.T, p *apitest.Player, game client.Game) func() client.EventPage {
	t.Helper()
	path := gamePath(game.ID, fmt.Sprintf("/events?after=%d&wait=", game.Version))
	var (
		reply apitest.Reply
		err   error
		done  = make(chan struct{})
	)
	go func() {
		defer close(done)
		reply, err = p.Try(http.MethodGet, path+"60", nil)
	}()

	// Meanwhile a shorter poll runs out.
	assert.Equal(t, client.EventPage{Events: []client.Event{}, Game: game}, apitest.JSON[client.EventPage](p.Get(path+"1"), 200))
	select {
	case <-done:
		require.FailNow(t, "the poll did not wait", "%v %s", err, reply.Body)
	default:
	}
	return func() client.EventPage {
		t.Helper()
		<-done
		require.NoError(t, err)
		return apitest.JSON[client.EventPage](reply, 200)
	}
}

func TestALongPollIsAnsweredByAMoveOnEitherReplica(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[0].Player("Bo")
	game := ada.StartGame(seatZeroFirst, bo)
	near, far := waitingPoll(t, bo, game), waitingPoll(t, replicas[1].Anonymous(), game)

	played := ada.PlayAny(game.ID)
	moved := client.Event{Version: 4, Type: "moved", At: played.Move.PlayedAt, Seat: new(0), Move: &played.Move}
	want := client.EventPage{Events: []client.Event{moved}, Game: played.Game}
	assert.Equal(t, want, near())
	assert.Equal(t, want, far())
}

func TestShuttingDownAnswersALongPollAndLosesNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	game := ada.CreateGame(nil)
	poll := waitingPoll(t, ada, game)

	srv.Restart()
	assert.Equal(t, client.EventPage{Events: []client.Event{}, Game: game}, poll())
	srv.Player("Bo").Join(game.ID, nil)
	assert.Equal(t, []string{"created", "joined", "started"}, ada.EventTypes(game.ID))
}

func TestEventsComeInPagesWithThePresentGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	game := ada.PlayAny(ada.StartGame(seatZeroFirst, srv.Player("Bo")).ID).Game
	events := ada.Events(game.ID)
	for query, want := range map[string]client.EventPage{
		"":                {Events: events},
		"limit=3&wait=60": {Events: events[:3], HasMore: true},
		"after=1&limit=2": {Events: events[1:3], HasMore: true},
		"after=2&limit=2": {Events: events[2:]},
		"after=4":         {Events: []client.Event{}},
	} {
		want.Game = game
		assert.Equal(t, want, apitest.JSON[client.EventPage](ada.Get(gamePath(game.ID, "/events?"+query)), 200), query)
	}
}

func TestAGameIsNotModifiedUntilItChanges(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	id := ada.CreateGame(seatZeroFirst).ID
	path := gamePath(id, "")
	etag := ada.Get(path).Header.Get("ETag")
	for _, header := range []string{etag, "W/" + etag, `"other", ` + etag, "*"} {
		assert.Equal(t, etag, bo.Get(path, "If-None-Match", header).Want(304).Header.Get("ETag"))
	}

	for _, change := range []func(){func() { bo.Join(id, nil) }, func() { ada.PlayAny(id) }, func() { bo.Resign(id) }} {
		change()
		etag = ada.Get(path, "If-None-Match", etag).Want(200).Header.Get("ETag")
		ada.Get(path, "If-None-Match", etag).Want(304)
	}
}
