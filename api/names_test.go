package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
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
