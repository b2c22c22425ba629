package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// inviting asks for a game in which the creator moves first, and the other seats are kept for guests.
func inviting(guests ...*apitest.Player) map[string]any {
	seats := []map[string]string{{"kind": "me"}}
	for _, guest := range guests {
		seats = append(seats, map[string]string{"kind": "invite", "player_id": guest.ID})
	}
	return map[string]any{"first_seat": 0, "seats": seats}
}

func statesOfSeats(game client.Game) (states []string) {
	for _, seat := range game.Seats {
		states = append(states, seat.State)
	}
	return states
}

func TestAnInvitationKeepsASeatUntilItIsAcceptedOrDeclined(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo, cy, eve := replicas[0].Player("Ada"), replicas[1].Player("Bo"), replicas[1].Player("Cy"), replicas[1].Player("Eve")
	plan := inviting(bo, cy)
	plan["on_decline"] = "open"
	game := ada.CreateGame(plan)
	assert.Equal(t, []string{"playing", "invited", "invited"}, statesOfSeats(game))
	assert.Equal(t, &client.PlayerSummary{ID: bo.ID, Name: "Bo"}, game.Seats[1].Player)
	eve.Post(gamePath(game.ID, "/join"), nil).Problem(409, "seat_taken")

	assert.Equal(t, []string{"playing", "invited", "playing"}, statesOfSeats(cy.Join(game.ID, nil)))
	assert.Equal(t, inboxIDs{waiting: []string{game.ID}}, idsInInbox(cy.Get("/v1/me/inbox")))
	assert.Equal(t, []string{"playing", "open", "playing"}, statesOfSeats(bo.Leave(game.ID)))
	assert.Zero(t, idsInInbox(bo.Get("/v1/me/inbox")))
	assert.Equal(t, "active", eve.Join(game.ID, nil).Status)
}

func TestAnInvitationOpensAPrivateGameWithoutItsCodeUntilItIsDeclined(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo, cy := replicas[0].Player("Ada"), replicas[1].Player("Bo"), replicas[1].Player("Cy")
	plan := inviting(bo, cy)
	plan["visibility"], plan["on_decline"] = "private", "open"
	game := ada.CreateGame(plan)
	require.NotNil(t, game.JoinCode)
	assert.Equal(t, game, ada.On(replicas[1]).Game(game.ID))

	seen := bo.Join(game.ID, nil)
	assert.Nil(t, seen.JoinCode)
	stream := streamFromNow(t, cy, seen)
	cy.Leave(game.ID)
	assert.Empty(t, stream.rest())
	cy.Post(gamePath(game.ID, "/join"), nil).Problem(404, "not_found")
	assert.Equal(t, "active", cy.Join(game.ID, client.Join{JoinCode: game.JoinCode}).Status)
}

func TestOnlyAnotherPlayerWhoExistsCanBeInvited(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, gone := srv.Player("Ada"), srv.Player("Bo")
	deleteMe(gone).Want(204)
	storesNothing(t, srv, func() {
		for _, guest := range []*apitest.Player{ada, gone, {ID: absentID}, {ID: "nonsense"}} {
			ada.Post("/v1/games", inviting(guest)).Invalid("seats[1].player_id")
		}
	})
}

func TestAPlayerHasAtMost50InvitationsHoweverTheyArrive(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	hosts, bo := []*apitest.Player{replicas[0].Player("Ada"), replicas[1].Player("Cy")}, replicas[0].Player("Bo")
	first := hosts[0].CreateGame(inviting(bo))
	for range 46 {
		hosts[0].CreateGame(inviting(bo))
	}
	replies := apitest.Together(8, func(i int) apitest.Reply { return hosts[i%2].Post("/v1/games", inviting(bo)) })
	assert.Equal(t, map[string]int{"201": 3, "too_many_invitations": 5}, outcomes(replies))

	bo.Join(first.ID, nil)
	hosts[1].CreateGame(inviting(bo))
	assert.Len(t, idsInInbox(bo.Get("/v1/me/inbox")).invitations, 50)
}
