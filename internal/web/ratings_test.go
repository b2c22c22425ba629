//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

const ratedGame = `{"rated": true, "clock": {"turn_seconds": 3600}}`

// playRated starts a rated game and plays some moves of it.
func playRated(first, second *apitest.Player, plies int) string {
	game := first.StartGame(ratedGame, second)
	for range plies {
		game = []*apitest.Player{first, second}[*game.Turn].PlayAny(game.ID).Game
	}
	return game.ID
}

func TestAResultShowsTheRatingsChangeAndAPlayersPageChartsIt(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	bo.Resign(playRated(ada, bo, 2))
	id := playRated(ada, bo, 2)
	b := openAs(t, phone, ada, srv.URL()+"/#/game/"+id)
	b.seePly(2)
	ada.Resign(id)
	seats := ada.Game(id).Seats
	require.NotNil(t, seats[0].RatingAfter)
	before, after := *seats[0].RatingBefore, *seats[0].RatingAfter
	b.see(`[data-seat="0"] .fell`, fmt.Sprintf("Rating %.1f (−%.1f)", after, before-after))
	b.see(`[data-seat="1"] .rating-change`, fmt.Sprintf("(+%.1f)", *seats[1].RatingAfter-*seats[1].RatingBefore))
	b.fits()

	b.press(".seat a", "Ada")
	b.press("summary", fmt.Sprintf("From 0.0 to %.1f in 2 rated games", after))
	heights := await[[3]float64](b, `[...$(".chart polyline").points].map(p => -p.y)`)
	assert.InDelta(t, after/before, (heights[2]-heights[0])/(heights[1]-heights[0]), 0.001)
	b.fits()
	b.press(".rating-history li:first-child a", "")
	assert.Equal(t, id, b.gameID())
}

func TestTheLeaderboardPutsAnEstablishedPlayerAboveBetterProvisionalOnes(t *testing.T) {
	srv := start(t)
	ada := srv.Player("Ada")
	for i := range 5 {
		rival := srv.Player(fmt.Sprint("Rival ", i))
		for range 2 {
			ada.Resign(playRated(ada, rival, 20))
		}
		srv.DB.Exec(`UPDATE ratings SET last_day = last_day - 1`) // each rival is met on another day
	}
	standings := apitest.JSON[client.StandingList](ada.Get("/v1/leaderboard"), http.StatusOK).Items
	require.Less(t, standings[0].Rating.Ordinal, standings[1].Rating.Ordinal)

	b := openBrowser(t, desktop, srv.URL()+"/#/players")
	assert.Contains(t, await[string](b, `$(".standings li")?.textContent`), "Ada")
	b.see(".provisional li:nth-child(5):last-child", "Rival")
	b.press(".established li:only-child a", "Ada")
	b.see(".figures", "Played10")
	b.seeNo(".figures", "Provisional")
}

func newEngine(srv *apitest.Server, name string) *apitest.Player {
	return srv.As(apitest.JSON[client.Session](srv.Anonymous().Post("/v1/players", object{"name": name, "engine": true}), http.StatusCreated))
}

func TestAnEngineIsMarkedWhereItIsNamedAndIsOnTheLeaderboardOnlyIfAskedFor(t *testing.T) {
	srv := start(t)
	ada := srv.Player("Ada")
	deep := newEngine(srv, "Deep")
	id := playRated(ada, deep, 2)
	ada.Resign(id)

	b := openBrowser(t, phone, srv.URL()+"/#/game/"+id)
	b.see("h1", "Deep (engine) wins")
	b.see(`[data-seat="1"] .engine`, "engine")
	b.seeNo(`[data-seat="0"] .engine`, "")

	b.visit("#/players")
	b.see(".provisional li:only-child", "Ada")
	b.press("[name=engines]", "")
	b.see(".provisional li:first-child", "engine Deep")
	b.reload()
	b.press(".provisional a", "Deep")
	b.see("h1", "engine Deep")
	b.fits()
}
