//go:build long

package api_test

import (
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// stayDown stops the only replica, and makes it seem that this was a while ago.
func stayDown(srv *apitest.Server, d time.Duration) {
	srv.Stop()
	srv.DB.Exec(`UPDATE heartbeat SET alive_at = alive_at - $1::interval`, d)
	srv.DB.Exec(`UPDATE games SET `+apitest.Earlier("$1", "turn_started_at", "due_at"), d)
}

func TestAnOutageIsChargedToNobodyAndFollowersLearnTheNewDeadline(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	overrun := afterOneRound(hourATurn, ada, bo)
	distant := afterOneRound(`{"first_seat": 0, "clock": {"initial_seconds": 86400}}`, ada, bo)
	lostBefore, unclocked := afterOneRound(hourATurn, ada, bo), afterOneRound(seatZeroFirst, ada, bo)

	stayDown(srv, 2*time.Hour)
	letTimePass(srv.DB, overrun.ID, 10*time.Minute)
	letTimePass(srv.DB, lostBefore.ID, 2*time.Hour)
	srv.Restart()

	for game, want := range map[*client.Game]time.Duration{&overrun: 50 * time.Minute, &distant: 24 * time.Hour} {
		page := apitest.JSON[client.EventPage](pollInBackground(t, bo, *game)(), 200)
		require.NotEmpty(t, page.Events)
		assert.Equal(t, client.Event{Version: game.Version + 1, Type: "clock_resumed", At: page.Events[0].At, Seat: new(0)}, page.Events[0])
		assert.WithinDuration(t, time.Now().Add(want), *page.Game.Deadline, apitest.Timeout)
		assert.Equal(t, page.Game.TurnStartedAt.Add(time.Duration(*page.Game.Seats[0].TimeLeftMs)*time.Millisecond), *page.Game.Deadline)
	}
	assert.InDelta(t, 24*time.Hour.Milliseconds(), *ada.PlayAny(distant.ID).Game.Seats[0].TimeLeftMs, float64(apitest.Timeout.Milliseconds()))
	awaitStatus(t, srv.DB, lostBefore.ID, "finished")
	assert.Equal(t, unclocked.Version, ada.Game(unclocked.ID).Version)
}

func TestAfterAnOutageEveryPersonHasTimeToFindThatTheServerIsBack(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	people := afterOneRound(hourATurn, ada, bo)
	withBot := ada.CreateGame(`{"first_seat": 0, "clock": {"turn_seconds": 3600}, "seats": [{"kind": "me"}, {"kind": "bot", "level": 1}]}`)
	stayDown(srv, 2*time.Hour)
	letTimePass(srv.DB, people.ID, time.Hour-3*time.Second)
	srv.Restart()

	resumed := apitest.JSON[client.EventPage](pollInBackground(t, ada, people)(), 200).Game
	var graceEnds time.Time
	require.NoError(t, srv.DB.Pool.QueryRow(t.Context(), `SELECT ended_at + interval '45 seconds' FROM outages`).Scan(&graceEnds))
	assert.WithinDuration(t, graceEnds, *resumed.TurnStartedAt, 0)
	assert.LessOrEqual(t, *resumed.Seats[0].TimeLeftMs, int64(4000), "the grace is not added to the clock")

	assert.False(t, ada.PlayAny(people.ID).Game.TurnStartedAt.Before(graceEnds), "Bo may not be back yet")
	afterBot := awaitBots(t, ada, ada.PlayAny(withBot.ID).Game)
	assert.True(t, afterBot.LastMove.PlayedAt.Before(graceEnds), "a bot does not wait")
	assert.False(t, afterBot.TurnStartedAt.Before(graceEnds))
}

func TestAMoveThatIsTheFirstThingAfterAnOutageIsInTime(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := ada.StartGame(hourATurn, bo)
	stayDown(srv, 2*time.Hour)
	srv.DB.Exec(`UPDATE games SET due_at = NULL`) // so that no background work finds it
	srv.Restart()

	ada.Play(game.ID, 1, "d5", "e5")
	assert.Subset(t, ada.EventTypes(game.ID), []string{"clock_resumed", "moved"})
}

func TestTimeInWhichTheDatabaseTookNoMoveIsAnOutage(t *testing.T) {
	t.Parallel()
	for _, table := range []string{"heartbeat", "games", "history_chunks", "jobs"} {
		t.Run(table, func(t *testing.T) {
			t.Parallel()
			srv := apitest.Start(t, func(cfg *server.Config) { cfg.Service.ShortestOutage = 0 })
			ada := srv.Player("Ada")
			game := ada.StartGame(hourATurn, srv.Player("Bo"))
			// An outage begins at the last heartbeat, and a busy cluster can be slow to write its first.
			waitUntil(t, "there is a heartbeat", func() bool { return srv.DB.Count(`heartbeat`) == 1 })

			srv.DB.Exec(`BEGIN; LOCK TABLE ` + table + ` IN SHARE MODE; SELECT pg_sleep(3); COMMIT`)
			waitUntil(t, "the game is served", func() bool { return ada.Get(gamePath(game.ID, "")).Status == http.StatusOK })
			waitUntil(t, "the clock has resumed", func() bool { return ada.Game(game.ID).Deadline.Sub(*game.Deadline) > 2*time.Second })
		})
	}
}

func TestAnOutageBeginsWhenTheServerStopsListeningHoweverLongItTakesToExit(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	address := strings.TrimPrefix(srv.URL(), "http://")
	idler, err := net.Dial("tcp", address) // which holds the shutdown up
	require.NoError(t, err)
	defer idler.Close()
	_, err = io.WriteString(idler, "POST /v1/players HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
	require.NoError(t, err)
	_, err = idler.Read(make([]byte, 1))
	require.NoError(t, err)

	waitUntil(t, "there is a heartbeat", func() bool { return srv.DB.Count(`heartbeat`) == 1 })
	var stopping sync.WaitGroup
	defer stopping.Wait()
	stopping.Go(srv.Stop)
	waitUntil(t, "the time is no longer marked", func() bool { return srv.DB.Count(`heartbeat WHERE alive_at < now() - interval '2 seconds'`) == 1 })
	assert.NoError(t, idler.SetReadDeadline(time.Now().Add(100*time.Millisecond)))
	_, err = io.ReadAll(idler)
	assert.ErrorIs(t, err, os.ErrDeadlineExceeded, "the server is still waiting for it")
	idler.Close()
}

func TestAnAbortedGameSaysWhoseFaultItWasAndKeepsNoRanks(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	game := ada.StartGame(`{"players": 3, "first_seat": 0, "clock": {"turn_seconds": 3600}}`, bo, cy)
	ada.PlayAny(game.ID)
	require.Equal(t, new(3), cy.Resign(game.ID).Seats[2].Rank)
	letTimePass(srv.DB, game.ID, 2*time.Hour)
	awaitStatus(t, srv.DB, game.ID, "aborted")

	check := func() {
		game, events := ada.Game(game.ID), ada.Events(game.ID)
		assert.Equal(t, new(1), game.AbortedBySeat)
		assert.Equal(t, new(1), events[len(events)-1].Seat)
		assert.Nil(t, game.Seats[2].Rank)
		assert.NoError(t, apitest.Command(t, "verify", "--database-url", srv.DB.URL).Run())
	}
	check()
	// The same, as schema 4 stored it.
	srv.DB.Exec(`UPDATE games SET aborted_by_seat = NULL; UPDATE seats SET rank = 3 WHERE seat = 2`)
	srv.DB.RewriteHistory(game.ID, withoutSeatOfAbort)
	check()

	assert.Equal(t, new(1), bo.Leave(rematchOf(ada, game.ID).ID).AbortedBySeat)
	assert.Nil(t, ada.Leave(ada.CreateGame(`{"seats": [{"kind": "open"}, {"kind": "open"}]}`).ID).AbortedBySeat)
}

func withoutSeatOfAbort(e *game.Event) {
	if e.Type == game.GameAborted {
		e.Seat = engine.NoSeat
	}
}
