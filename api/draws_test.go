package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestADrawIsAWinForNobody(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	opened := func(body string) client.Game {
		id := ada.StartGame(body, bo).ID
		ada.Play(id, 1, "d5", "e5")
		return bo.Play(id, 2, "n13", "m13").Game
	}
	agreed := bo.Accept(ada.Offer(opened(seatZeroFirst), "draw"))
	tied := opened(`{"first_seat": 0, "rules": {"turn_limit": 1}}`)
	won := bo.Resign(opened(seatZeroFirst).ID)

	assert.Equal(t, &client.GameResult{Reason: "agreed", Winners: []int{0, 1}, Drawn: true, Ranks: []int{1, 1}}, agreed.Result)
	assert.True(t, tied.Result.Drawn)
	assert.False(t, won.Result.Drawn)
	assert.Equal(t, []client.LayoutResults{{Layout: "two", Played: 3, Won: 1, Drawn: 2, AverageRank: 1}}, statsOf(bo, ada).Layouts)
	stats := statsOf(bo, bo)
	assert.Equal(t, []int{3, 0, 2}, []int{stats.Played, stats.Won, stats.Drawn})
	assert.Equal(t, []string{won.ID}, searchIDs(t, ada, "winner=me", 10))
	assert.Empty(t, searchIDs(t, bo, "winner=me", 10))
	awaitExplorer(t, srv.DB)
	assert.Equal(t, []client.ExploredMove{{From: "d5", To: "e5", Path: []string{"d5", "e5"}, Games: 3, Won: 1, Drawn: 2}}, explore(ada, "").Moves)
}

func TestTeammatesWhoShareFirstPlaceHaveWon(t *testing.T) {
	t.Parallel()
	p := guestsNamed(apitest.Start(t), "Ada", "Bo", "Cy", "Di", "Ed", "Flo")
	game := p[2].Resign(p[1].Resign(p[0].StartGame(`{"rules": {"layout": "six_teams"}}`, p[1:]...).ID).ID)
	assert.Equal(t, []int{0, 3}, game.Result.Winners)
	assert.False(t, game.Result.Drawn)
	assert.Equal(t, 1, statsOf(p[3], p[3]).Won)
}

func TestADrawOfferLastsUntilSomeoneMovesWhoHasNotAccepted(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	offerAndMove := func() client.Game {
		game := ada.Offer(ada.StartGame(`{"players": 3, "first_seat": 0}`, bo, cy), "draw")
		ada.PlayAny(game.ID)
		bo.Accept(game)
		bo.PlayAny(game.ID)
		game = cy.Game(game.ID)
		require.NotNil(t, game.Offer)
		return game
	}
	assert.True(t, cy.Accept(offerAndMove()).Result.Drawn)

	declined := offerAndMove()
	assert.Nil(t, cy.PlayAny(declined.ID).Game.Offer)
	assert.Equal(t, []string{"moved 2", "offer_closed 2 moved"}, eventsAfter(cy, declined))

	lastMove := ada.StartGame(`{"first_seat": 1, "rules": {"turn_limit": 1}}`, bo)
	lastMove = ada.Offer(bo.PlayAny(lastMove.ID).Game, "draw")
	ada.PlayAny(lastMove.ID)
	assert.Equal(t, []string{"moved 0", "offer_closed 0 moved", "finished turn_limit"}, eventsAfter(ada, lastMove))

	offerAndMove()
	requireVerified(t, srv.DB)
}
