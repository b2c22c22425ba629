//go:build browser

package web_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// playOpening has two players make moves such as c5-e5 in turn, and one of them resign.
func playOpening(first, second, loser *apitest.Player, moves string) string {
	id := first.StartGame(`{"first_seat": 0}`, second).ID
	for ply, move := range strings.Fields(moves) {
		[]*apitest.Player{first, second}[ply%2].Play(id, ply+1, strings.Split(move, "-")...)
	}
	loser.Resign(id)
	return id
}

func TestTheExplorerCountsMovesFiltersThemAndLeadsToTheGames(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("<b>Bo")
	playOpening(ada, bo, bo, "c5-e5 o11-m9")
	playOpening(bo, ada, bo, "c5-e5 o11-m11")
	rare := playOpening(bo, ada, ada, "d5-e5 o11-m9 c5-d5")
	awaitExplored(t, ada, 3)

	b := openAs(t, phone, ada, srv.URL())
	b.press("nav a", "Study")
	b.see(".explorer", "3 games reached this position")
	b.see(".explorer li:first-child", "c5–e5250%")
	b.see(".explorer li:last-child", "d5–e51100%")
	b.fits()

	b.choose("player", ada.ID)
	b.see(".explorer", "3 games reached this position")
	b.choose("bots", "true")
	b.see(".explorer", "No finished public game")
	await[bool](b, `location.hash.includes("bots=true")`)
	b.reload()
	b.see(".explorer", "No finished public game")
	b.seeNo(".game-card", "")
	b.choose("bots", "false")
	b.choose("player", "")

	b.press(".explorer button", "d5–e5")
	b.see("h1", "Blue to move")
	b.press(".explorer button", "o11–m910%")
	b.see(".explorer li:only-child", "c5–d5")
	b.press(".explorer button", "See the list")
	await[bool](b, `document.activeElement.matches(".reached")`)
	b.press(".game-card:only-child .badge", "<b>Bo wins")
	b.see("h1", "Move 2 of 3")
	assert.Equal(t, "#/replay/"+rare+"?ply=2", await[string](b, `location.hash`))
}

func TestAReplayIsSteppedBackAndPlayedOnForAnySeatAndTheAddressOpensForAnyone(t *testing.T) {
	srv := start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	begun := ada.StartGame(`{"players": 3, "first_seat": 0, "visibility": "private", "seats": [{"kind": "me", "colors": ["orange"]}, {"kind": "open"}, {"kind": "open"}]}`, bo, cy)
	id := begun.ID
	withBo := ada.Play(id, 1, "c5", "e5").Game.Position
	bo.Resign(id)
	game := cy.PlayAny(id).Game
	holes := starHoles(srv)
	third := strings.ToUpper((*game.Seats[2].Sets[0].Color)[:1]) + (*game.Seats[2].Sets[0].Color)[1:]

	b := openAs(t, desktop, ada, srv.URL()+"/#/replay/"+id+"?ply=2")
	b.press("a", "Analyse")
	b.see("h1", "Orange to move")
	b.seePosition(holes, game.Position)
	b.move("e5", "f5")
	b.see("h1", third+" to move") // the seat between has no marbles
	b.press("[aria-label='Orange to move']", "")
	b.move("f5", "g5")
	b.see(".moves [aria-current]", "4f5–g5")

	b.keys(keyHome)
	b.seePosition(holes, begun.Position)
	b.keys(keyRight)
	b.seePosition(holes, withBo)
	b.keys(keyRight + keyRight) // Bo's marbles leave, and Cy moves
	b.seePosition(holes, game.Position)
	b.keys(keyEnd + keyLeft)
	b.see(".marble[data-at=f5]", "")
	address := await[string](b, `location.hash.includes("at=4") && location.href`)

	other := openBrowser(t, phone, address)
	other.see(".marble[data-at=f5][data-color=orange]", "")
	other.press("[aria-label='Step forward']", "")
	other.see(".marble[data-at=g5]", "")
	other.press("[aria-label='Step back']", "")
	other.move("f5", "g6")
	other.see(".moves", "3e5–f5")
	other.seeNo(".moves", "f5–g5")
	other.fits()
}

func TestTheBotAdvisesAVisitorOnlyWhenAskedAndOncePerPosition(t *testing.T) {
	srv := start(t)
	front := newRelay(t, srv)
	var hints atomic.Int32
	b := openBrowser(t, desktop, front.URL+"/#/analysis")
	b.move("c5", "e5")
	b.see("h1", "Blue to move")
	b.see(".explorer", "No finished public game")
	assert.Zero(t, srv.DB.Count("players"))

	mend := front.intercept("best-move", failWith(http.StatusForbidden, "forbidden"))
	b.press("[name=advice]", "")
	b.see(".best-moves", "You are not allowed")
	mend()
	front.intercept("best-move", func(w http.ResponseWriter, r *http.Request) {
		if hints.Add(1) == 1 {
			failWith(http.StatusTooManyRequests, "rate_limited")(w, r)
			return
		}
		front.forward(w, r)
	})
	b.press("button", "Try again")
	b.see(".best-moves li:nth-child(3) .score", ".")
	b.see(".best-moves li:first-child .score", await[string](b, `$(".chances li:has([aria-label=Blue])").textContent.match(/^\d+%%$/)?.[0]`))
	path := strings.Split(await[string](b, `$(".arrow")?.dataset.path`), "-")
	best := path[0] + "–" + path[len(path)-1]

	b.press(".best-moves li:first-child button", best)
	b.see(".moves [aria-current]", best)
	b.see(".best-moves li:nth-child(3)", "")
	b.press("[aria-label='Step back']", "")
	b.see(".best-moves li:first-child", best)
	assert.EqualValues(t, 3, hints.Load(), "one refused, and one for each position")
}

func TestArrowKeysChooseMarblesOnTheAnalysisBoardAndStepThroughMovesOffIt(t *testing.T) {
	srv := startAlone(t)
	b := openBrowser(t, desktop, srv.URL()+"/#/analysis?moves=c5-e7")
	b.see("h1", "Blue to move")
	b.keys(keyTab + keyLeft + keyEnter + keyLeft + keyEnter)
	b.see(`.moves [data-frame="2"][aria-current]`, "")
	b.see(".movable[data-hole=e7]", "")
	b.keys(keyLeft)
	await[bool](b, `document.activeElement.shadowRoot?.activeElement.matches(".movable") && $(".moves [aria-current]").dataset.frame === "2"`)
	b.keys(keyTab + keyLeft)
	b.see(`.moves [data-frame="1"][aria-current]`, "")
}

func TestAnAnalysisAddressThatIsNoPositionLeadsToANewBoard(t *testing.T) {
	srv := start(t)
	b := openBrowser(t, desktop, srv.URL())
	b.see("h1", "Hop")
	for _, query := range []string{"layout=nine", "layout=six&board=diamond", "position=000", "position=" + strings.Repeat("0", 121), "moves=c5-z9", "moves=i9-i10", "moves=c5-d5", "moves=ne"} {
		b.visit("#/analysis?" + query)
		b.see(".message", "does not describe a position")
	}
	b.press("a", "New board")
	b.press("button", "New board")
	b.choose("layout", "layout=six&board=star")
	b.press("button", "Set it up")
	b.see(".turns button:nth-child(6)", "")
}

func TestARatedGameCannotBeAnalysedUntilItIsOver(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := ada.StartGame(ratedGame, bo).ID
	b := openAs(t, desktop, ada, srv.URL()+"/#/replay/"+id)
	b.see("h1", "The start")
	b.seeNo("a", "Analyse")
	bo.Resign(id)
	b.see("a", "Analyse")
}
