package api_test

import (
	"fmt"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/repository"
)

func TestANewNameReachesPollsStreamsAndInboxesOnEveryReplicaWithoutAnEvent(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	game := ada.StartGame(seatZeroFirst, bo)
	stream, poll, inbox := streamFromNow(t, bo, game), waitingPoll(t, ada, game), waitingInbox(t, bo)

	patchMe(ada, `{"name": "Countess"}`).Want(200)
	game.Seats[0].Player.Name = "Countess"
	assert.Equal(t, client.EventPage{Events: []client.Event{}, Game: game}, poll())
	assert.Equal(t, game, stream.game())
	assert.Equal(t, []client.Game{game}, apitest.JSON[client.Inbox](inbox(), 200).Waiting)
}

func TestAPlayerWhoseNameIsNoLongerAllowedCanStillAddAPassword(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	srv.DB.Exec(`UPDATE players SET name = $1`, "\u3164")
	patchMe(ada, `{"username": "ada", "password": "seven hops to home"}`).Want(200)
}

func TestNoLabelOutlivesTheAccountThatWroteIt(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	const labelled = `{"first_seat": 0, "seats": [
		{"kind": "me", "label": "Ada L."}, {"kind": "open"}, {"kind": "bot", "label": "Ada's bot"}]}`
	finished := func() string { return ada.Resign(bo.Resign(ada.StartGame(labelled, bo).ID).ID).ID }

	assert.Equal(t, new("Ada's bot"), rematchOf(ada, finished()).Seats[2].Label)
	assert.Nil(t, rematchOf(bo, finished()).Seats[2].Label)
	copied := rematchOf(bo, finished())
	srv.DB.Exec(`UPDATE seats SET label = 'Ada''s bot' WHERE game_id = $1 AND seat = 2`, copied.ID) // as schema 4 did

	deleteMe(ada).Want(204)
	assert.NotContains(t, srv.DB.Dump(), "Ada")
}

func TestTheNewsThatADeletionEndedAGameNoLongerNamesThePlayer(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Lovelace"), replicas[1].Player("Bo")
	game := ada.StartGame(`{"first_seat": 0, "seats": [{"kind": "me", "label": "Augusta"}, {"kind": "open"}]}`, bo)
	path := fmt.Sprint(gamePath(game.ID, "/events?wait=30&after="), game.Version)
	// The game's end is stored only once the name has gone, so no follower can hear of one without the other.
	replicas[0].DB.Trigger("BEFORE UPDATE ON games", `
		IF NEW.status = 'finished' AND EXISTS (SELECT FROM players WHERE name = 'Lovelace') THEN RAISE 'still named'; END IF; RETURN NEW`)
	poll := waitingPoll(t, bo, game)

	deleteMe(ada).Want(204)
	for _, news := range []client.EventPage{poll(), apitest.JSON[client.EventPage](bo.Get(path), 200)} {
		assert.Equal(t, &client.PlayerSummary{ID: ada.ID, Deleted: true}, news.Game.Seats[0].Player)
		assert.Nil(t, news.Game.Seats[0].Label)
	}
}

func TestADeletionReachesAnOpponentWhoWaitsForARematchAndOneWhoCaches(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Lovelace"), replicas[1].Player("Bo")
	game := bo.Resign(ada.StartGame(seatZeroFirst, bo).ID)
	tags := map[string]string{}
	for _, part := range []string{"", "/replay", "/record"} {
		tags[part] = bo.Get(gamePath(game.ID, part)).Want(200).Header.Get("ETag")
	}
	poll := waitingPoll(t, bo, game)

	deleteMe(ada).Want(204)
	assert.Equal(t, &client.PlayerSummary{ID: ada.ID, Deleted: true}, poll().Game.Seats[0].Player)
	for part, tag := range tags {
		assert.NotContains(t, string(bo.Get(gamePath(game.ID, part), "If-None-Match", tag).Want(200).Body), "Lovelace")
	}
}

func TestAnInterruptedDeletionIsFinishedByARepeatOrElseByTheServer(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	adas, bos := ada.StartGame(nil, cy), bo.StartGame(nil, cy)
	store, err := repository.Open(t.Context(), srv.DB.URL)
	require.NoError(t, err)
	defer store.Close()
	for _, p := range []*apitest.Player{ada, bo} {
		require.NoError(t, store.Players.DeleteAccount(t.Context(), uuid.MustParse(p.ID))) // the first step alone
	}

	awaitRevocation(t, ada)
	deleteMe(ada).Want(204)
	assert.Equal(t, "finished", cy.Game(adas.ID).Status)
	assert.Equal(t, 1, srv.DB.Exec(`UPDATE jobs SET due_at = $1 WHERE kind = 'deletion'`, store.Now()))
	srv.Restart()
	waitUntil(t, "the job is done", func() bool { return srv.DB.Count("tokens") == 1 })
	assert.Equal(t, "finished", cy.Game(bos.ID).Status)
}
