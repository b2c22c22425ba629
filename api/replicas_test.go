package api_test

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// passAndPlay asks for a game that starts at once, in which the creator makes every move.
const passAndPlay = `{"first_seat": 0, "seats": [{"kind": "me"}, {"kind": "me"}]}`

// waitUntil checks a condition again and again, until it holds.
func waitUntil(t *testing.T, what string, holds func() bool) {
	t.Helper()
	ticks := time.Tick(20 * time.Millisecond)
	for start := time.Now(); !holds(); <-ticks {
		require.Less(t, time.Since(start), apitest.Timeout, "gave up waiting until %s", what)
	}
}

// getInBackground starts a long poll, and returns a function that waits for its reply.
// That fails the test if the reply comes only because the poll's 60 seconds have run out.
func getInBackground(t *testing.T, p *apitest.Player, path string, headers ...string) func() apitest.Reply {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 55*time.Second)
	t.Cleanup(cancel)
	var (
		resp    *http.Response
		err     error
		request sync.WaitGroup
	)
	request.Go(func() { resp, err = p.Open(ctx, http.MethodGet, path, nil, headers...) })
	return func() apitest.Reply {
		t.Helper()
		request.Wait()
		return p.Read(resp, err)
	}
}

func pollInBackground(t *testing.T, p *apitest.Player, game client.Game) func() apitest.Reply {
	t.Helper()
	return getInBackground(t, p, gamePath(game.ID, fmt.Sprint("/events?wait=60&after=", game.Version)))
}

// withDatabaseSetting gives a replica's connections a PostgreSQL setting.
func withDatabaseSetting(name, value string) apitest.Option {
	return func(cfg *server.Config) {
		separator := " "
		if strings.Contains(cfg.DatabaseURL, "://") {
			separator = "&"
		}
		cfg.DatabaseURL += separator + name + "=" + value
	}
}

func TestShutdownReleasesPollsInboxesAndStreamsWhichResumeAfterTheRestart(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	game := ada.StartGame(seatZeroFirst, bo)
	stream := streamFromNow(t, bo, game)
	poll, inbox := pollInBackground(t, bo, game), waitingInbox(t, bo)

	replicas[1].Stop()
	assert.Empty(t, apitest.JSON[client.EventPage](poll(), 200).Events)
	etag := inbox().Want(304).Header.Get("ETag")
	assert.Equal(t, []streamMessage{{retry: "1000"}}, stream.rest())

	ada.PlayAny(game.ID)
	replicas[1].Restart()
	missed := ada.Events(game.ID)[game.Version:]
	assert.Equal(t, missed, apitest.JSON[client.EventPage](pollInBackground(t, bo, game)(), 200).Events)
	assert.Equal(t, []string{game.ID}, idsInInbox(bo.Get("/v1/me/inbox?wait=60", "If-None-Match", etag)).yourTurn)
	stream = openStream(t, bo, game.ID, "", "Last-Event-ID", strconv.Itoa(game.Version))
	assert.Equal(t, missed, stream.eventsThrough(game.Version+1))
}

func TestAMoveMadeWhileAReplicaIsNotListeningStillReachesItsFollowers(t *testing.T) {
	t.Parallel()
	near := apitest.Start(t)
	db, ada := near.DB, near.Player("Ada")
	name := "replica-" + ada.ID // tests share one PostgreSQL
	bo := db.Serve(withDatabaseSetting("application_name", name)).Player("Bo")
	game := ada.StartGame(seatZeroFirst, bo)
	stream := streamFromNow(t, bo, game)
	poll, inbox := pollInBackground(t, bo, game), waitingInbox(t, bo)

	// A pooled connection pings too, but never stays idle afterwards.
	const listener = `pg_stat_activity WHERE application_name = $1
		AND (query LIKE 'LISTEN%' OR query = '-- ping' AND state_change < now() - interval '1 second')`
	waitUntil(t, "the listener is killed", func() bool { return db.Exec(`SELECT pg_terminate_backend(pid, 5000) FROM `+listener, name) > 0 })
	ada.PlayAny(game.ID)

	assert.Equal(t, ada.Events(game.ID)[game.Version:], apitest.JSON[client.EventPage](poll(), 200).Events)
	assert.Equal(t, []string{game.ID}, idsInInbox(inbox()).yourTurn)
	waitUntil(t, "the replica listens again", func() bool { return db.Count(listener, name) > 0 })
	last := ada.Resign(game.ID).Version
	assert.Equal(t, ada.Events(game.ID)[game.Version:], stream.eventsThrough(last))
}

func TestACrowdOfFollowersSeesEveryEventOnceWhileMovesAlternateBetweenReplicas(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	players := []*apitest.Player{replicas[0].Player("Ada"), replicas[1].Player("Bo")}
	game := players[0].StartGame(seatZeroFirst, players[1])
	var streams []*streamReader
	for i := range 20 { // more than the replicas have database connections
		streams = append(streams, streamFromNow(t, players[i%2], game))
	}
	for ply := range 12 {
		players[ply%2].PlayAny(game.ID)
	}
	want := players[0].Events(game.ID)[game.Version:]
	for _, stream := range streams {
		assert.Equal(t, want, stream.eventsThrough(game.Version+12))
	}
}
