//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func awaitExplored(t *testing.T, anyone *apitest.Player, games int) {
	t.Helper()
	require.Eventually(t, func() bool {
		return apitest.JSON[client.Exploration](anyone.Get("/v1/explorer"), http.StatusOK).Games == games
	}, apitest.Timeout, 20*time.Millisecond)
}

func TestADrawIsNobodysWin(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := ada.StartGame(`{"first_seat": 0}`, bo).ID
	bo.Accept(ada.Offer(ada.Play(id, 1, "c5", "e5").Game, "draw"))
	awaitExplored(t, ada, 1)

	b := openAs(t, phone, ada, srv.URL()+"/#/players/"+ada.ID)
	b.see(".figures", "Won01 drawn")
	b.see("table", "Two players101")
	b.see(".badge", "A draw")
	b.fits()
	b.visit("#/games?winner=" + ada.ID)
	b.see("main", "No games match")
	b.visit("#/analysis")
	b.see(".explorer [aria-label$='1 game, 0% won, 100% drawn']", "c5–e510%100%")
	b.fits()
}

func TestTwoOfThreeWhoShareFirstPlaceHaveDrawn(t *testing.T) {
	srv := start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	id := ada.StartGame(`{"players": 3, "first_seat": 0, "rules": {"turn_limit": 1}}`, bo, cy).ID
	cy.Resign(id)
	ada.Play(id, 1, "d5", "e5")
	for _, move := range bo.LegalMoves(id).Moves {
		if len(move.Path) == 2 { // any step gains as much as Ada's
			require.Len(t, bo.Play(id, 2, move.Path...).Game.Result.Winners, 2)
			break
		}
	}
	openAs(t, phone, ada, srv.URL()+"/#/game/"+id).see("h1", "A draw")
}

func TestMyGamesInTheExplorerIncludeThoseWithTheOpponentToMove(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	playOpening(ada, bo, bo, "c5-e5 o11-m9")
	playOpening(bo, ada, bo, "c5-e5 o11-m11")
	playOpening(bo, srv.Player("Cy"), bo, "c5-e5 o11-m11")
	awaitExplored(t, ada, 3)
	b := openAs(t, phone, ada, srv.URL()+"/#/analysis?moves=c5-e5")
	b.see(".explorer", "3 games reached")
	b.choose("player", ada.ID)
	b.see(".explorer", "2 games reached")
}

func TestAnalysingTheEndOfAResignedGameGivesTheTurnToTheSeatThatHadIt(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	b := openAs(t, desktop, ada, srv.URL())
	for _, c := range []struct{ first, plies, turn int }{{0, 1, 1}, {1, 2, 1}, {1, 1, 0}, {1, 0, 1}} {
		game := ada.StartGame(object{"first_seat": c.first}, bo)
		for range c.plies {
			game = []*apitest.Player{ada, bo}[*game.Turn].PlayAny(game.ID).Game
		}
		ada.Resign(game.ID)
		b.visit(fmt.Sprintf("#/replay/%s?ply=%d", game.ID, c.plies))
		b.press("a", "Analyse")
		assert.Equal(t, c.turn, await[int](b, `$$(".turns button").findIndex(e => e.ariaPressed === "true") + 1`)-1, c)
	}
}

func TestASavedPictureLacksTheMarblesThatHaveLeftTheReplay(t *testing.T) {
	srv := start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	id := ada.StartGame(`{"players": 3, "first_seat": 0}`, bo, cy).ID
	ada.PlayAny(id)
	left := cy.Resign(id).Version
	bo.PlayAny(id)
	picture := string(ada.Get(fmt.Sprintf("/v1/games/%s/board.svg?ply=1&version=%d", id, left)).Want(http.StatusOK).Body)
	require.Contains(t, picture, "off the board")

	b := openAs(t, desktop, ada, srv.URL()+"/#/replay/"+id+"?ply=1")
	folder := b.keepDownloads()
	b.press("[aria-label='Step forward']", "")
	b.see(".status", "marbles leave the board")
	b.press("button", "Save picture")
	b.seeFile(filepath.Join(folder, "sternhalma-"+id[:8]+"-1.svg"), picture)
}

func TestTheAnalysisBoardSaysWhyALiveRatedPositionHasNoHints(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := ada.Game(playRated(ada, bo, 3))
	b := openAs(t, desktop, ada, fmt.Sprintf("%s/#/analysis?seat=%d&position=%s", srv.URL(), *game.Turn, game.Position))
	b.see(".best-moves", "a rated game that you are playing")
}

func TestOthersSeeARatingChartThatEndsAtTheRatingWithoutLinksToPrivateGames(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	public := playRated(ada, bo, 2)
	bo.Resign(public)
	private := ada.CreateGame(`{"rated": true, "visibility": "private", "clock": {"turn_seconds": 3600}}`)
	private = bo.Join(private.ID, object{"join_code": private.JoinCode})
	for range 2 {
		private = []*apitest.Player{ada, bo}[*private.Turn].PlayAny(private.ID).Game
	}
	bo.Resign(private.ID)

	b := openBrowser(t, phone, srv.URL()+"/#/players/"+ada.ID)
	rating := await[string](b, `$(".figures > :last-child dd")?.firstChild.textContent`)
	b.press("summary", "to "+rating+" in 2 rated games")
	assert.Equal(t, []string{"#/game/" + public}, await[[]string](b, `$$(".rating-history li a").map(a => a.hash)`))
}
