package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestStrangersCannotUseUpTheQuotaOfInvitationsFromPastOpponents(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, friend, stranger := srv.Player("Ada"), srv.Player("Friend"), srv.Player("Stranger")
	played := friend.Resign(ada.StartGame(nil, friend).ID)
	stranger.CallOff(ada.StartGame(nil, stranger).ID)
	invite := func(p *apitest.Player, n int) map[string]int {
		return outcomes(apitest.Together(n, func(int) apitest.Reply { return p.Post("/v1/games", inviting(ada)) }))
	}
	assert.Equal(t, map[string]int{"201": 50, "too_many_invitations": 1}, invite(stranger, 51))
	rematchOf(friend, played.ID)
	assert.Equal(t, map[string]int{"201": 49, "too_many_invitations": 1}, invite(friend, 50))
}

func TestInvitingAndLeavingCausesOnlySoManyWebhooks(t *testing.T) {
	t.Parallel()
	r := newReceiver(t)
	srv := apitest.Start(t, r.configure, withWebhookTypes(t, "all"))
	ada, friend := srv.Player("Ada"), srv.Player("Friend")
	friend.Resign(ada.StartGame(nil, friend).ID)
	r.drain(srv.DB)
	pester := func(p *apitest.Player, times int) map[string]int {
		apitest.Together(times, func(int) client.Game { return p.Leave(p.CreateGame(inviting(ada)).ID) })
		told := map[string]int{}
		for _, w := range r.drain(srv.DB) {
			if w.Data.PlayerID == ada.ID {
				told[w.Type]++
			}
		}
		return told
	}
	for range 5 {
		assert.Equal(t, map[string]int{"invited": 10, "aborted": 10}, pester(srv.Player("Stranger"), 12))
	}
	late := srv.Player("Stranger")
	assert.Empty(t, pester(late, 1))
	assert.Equal(t, map[string]int{"invited": 12, "aborted": 12}, pester(friend, 12))
	srv.DB.Exec("UPDATE announced_invitations SET " + apitest.Earlier("'1 day'", "created_at"))
	assert.Equal(t, map[string]int{"invited": 1, "aborted": 1}, pester(late, 1))
}

func TestAnInvitationThatWasNeverAcceptedIsNotInTheInviteesPublicHistory(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, host := srv.Player("Ada"), srv.Player("Host")
	withdrawn, waiting := host.Leave(host.CreateGame(inviting(ada)).ID).ID, host.CreateGame(inviting(ada)).ID
	accepted := ada.Join(host.CreateGame(inviting(ada)).ID, nil).ID
	hosted := ada.CreateGame(`{"seats": [{"kind": "open"}, {"kind": "open"}]}`).ID
	for _, viewer := range []*apitest.Player{srv.Anonymous(), srv.Player("Cy")} {
		assert.Equal(t, []string{hosted, accepted}, listedIDs(t, viewer, "player="+ada.ID))
		assert.Equal(t, []string{hosted, accepted}, exportedIDs(t, viewer, "player="+ada.ID))
	}
	for _, viewer := range []*apitest.Player{ada, host} {
		assert.Equal(t, []string{hosted, accepted, waiting, withdrawn}, listedIDs(t, viewer, "player="+ada.ID))
	}
}
