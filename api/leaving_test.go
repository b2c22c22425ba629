package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestAPlayerWhoIsOutCanLeaveAGameThatGoesOn(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy, di := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy"), srv.Player("Di")
	game := ada.StartGame(`{"players": 4, "visibility": "private"}`, bo, cy, di)
	ada.Post(gamePath(game.ID, "/leave"), nil).Problem(409, "game_started")
	game = ada.Resign(game.ID)
	for range 199 {
		ada.CreateGame(nil)
	}
	ada.Post("/v1/games", nil).Problem(409, "too_many_games")

	inbox := waitingInbox(t, ada)
	assert.Equal(t, game, ada.Leave(game.ID), "the game is unchanged")
	assert.Len(t, apitest.JSON[client.Inbox](inbox(), 200).Waiting, 199)
	assert.Equal(t, game, ada.Leave(game.ID), "a repeat")

	bo.Resign(game.ID) // which writes the game's participants again
	ada.CreateGame(nil)
	assert.Equal(t, []string{game.ID}, listedIDs(t, ada, "status=active&player="+ada.ID))
	cy.Resign(game.ID)
	assert.Equal(t, 1, statsOf(ada, ada).Played)
}

func TestACreatorWithoutASeatCanLeaveAGameOfOtherPeople(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	game := ada.StartGame(`{"seats": [{"kind": "open"}, {"kind": "open"}]}`, bo, cy)
	assert.Equal(t, game, ada.Leave(game.ID))
	assert.Empty(t, apitest.JSON[client.Inbox](ada.Get("/v1/me/inbox"), 200).Waiting)
}
