package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// inboxIDs holds the ids of an inbox's games.
type inboxIDs struct{ yourTurn, waiting, invitations []string }

func idsInInbox(r apitest.Reply) inboxIDs {
	ids := func(games []client.Game) (ids []string) {
		for _, g := range games {
			ids = append(ids, g.ID)
		}
		return ids
	}
	inbox := apitest.JSON[client.Inbox](r, 200)
	return inboxIDs{ids(inbox.YourTurn), ids(inbox.Waiting), ids(inbox.Invitations)}
}

// waitingInbox starts a long poll for a change to the inbox, and returns once a shorter one has run out meanwhile.
func waitingInbox(t *testing.T, p *apitest.Player) func() apitest.Reply {
	t.Helper()
	etag := p.Get("/v1/me/inbox").Want(200).Header.Get("ETag")
	reply := getInBackground(t, p, "/v1/me/inbox?wait=60", "If-None-Match", etag)
	assert.Equal(t, etag, p.Get("/v1/me/inbox?wait=1", "If-None-Match", etag).Want(304).Header.Get("ETag"))
	return reply
}

func TestTheInboxSortsEveryUnfinishedGameOfTheCallerIntoOneList(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	assert.JSONEq(t, `{"your_turn": [], "waiting": [], "invitations": []}`, string(ada.Get("/v1/me/inbox?wait=60").Body))

	adasTurn, bosTurn := ada.StartGame(seatZeroFirst, bo), bo.StartGame(seatZeroFirst, ada)
	bo.Resign(ada.StartGame(nil, bo).ID)
	ada.Leave(ada.CreateGame(nil).ID)
	open, invitation := ada.CreateGame(nil), bo.CreateGame(inviting(ada))
	bo.CreateGame(nil)

	reply := ada.Get("/v1/me/inbox")
	assert.Equal(t, inboxIDs{[]string{adasTurn.ID}, []string{open.ID, bosTurn.ID}, []string{invitation.ID}}, idsInInbox(reply))
	assert.Equal(t, []client.Game{adasTurn}, apitest.JSON[client.Inbox](reply, 200).YourTurn)
}

func TestOnePollTellsOfAnInvitationAMoveAndAnEndOnAnotherReplica(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	game := ada.StartGame(seatZeroFirst, bo)

	poll := waitingInbox(t, bo)
	ada.CreateGame(nil) // which is nothing to Bo
	invitation := []string{ada.CreateGame(inviting(bo)).ID}
	assert.Equal(t, inboxIDs{waiting: []string{game.ID}, invitations: invitation}, idsInInbox(poll()))

	poll = waitingInbox(t, bo)
	ada.PlayAny(game.ID)
	assert.Equal(t, inboxIDs{yourTurn: []string{game.ID}, invitations: invitation}, idsInInbox(poll()))

	poll = waitingInbox(t, bo)
	ada.Resign(game.ID)
	assert.Equal(t, inboxIDs{invitations: invitation}, idsInInbox(poll()))
}

func TestTheInboxsETagHoldsOnEveryReplicaUntilItsBodyChanges(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[0].Player("Bo")
	game := ada.StartGame(seatZeroFirst, bo)
	for _, change := range []func(){func() { ada.PlayAny(game.ID) }, func() { patchMe(ada, `{"name": "Countess"}`).Want(200) }} {
		etag := bo.Get("/v1/me/inbox").Header.Get("ETag")
		bo.On(replicas[1]).Get("/v1/me/inbox", "If-None-Match", etag).Want(304)
		change()
		assert.NotEqual(t, etag, bo.On(replicas[1]).Get("/v1/me/inbox?wait=60", "If-None-Match", etag).Want(200).Header.Get("ETag"))
	}
}
