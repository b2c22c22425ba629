//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/apitest"
)

func TestOneTapStartsAGameAgainstABotAndTapsFinishIt(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	b := openBrowser(t, phone, srv.URL())
	b.press("button", "Play a bot")
	id, me := b.gameID(), b.player(srv)
	b.fits()

	game := me.Game(id)
	for game.Status == "active" {
		query := map[string]any{"position": game.Position, "seat": 0, "level": 3}
		best := apitest.JSON[client.Hint](me.Post("/v1/analysis/best-move", query), http.StatusOK).Move
		b.move(best.From, best.To)
		await[bool](b, `$(".live").dataset.status === "finished" || $(".live").dataset.ply === String(%s)`, game.Ply+2)
		game = me.Game(id)
	}

	b.seePosition(starHoles(srv), game.Position)
	b.see(".status", fmt.Sprintf("after %d moves", game.Ply))
	for seat, rank := range game.Result.Ranks {
		b.see(fmt.Sprintf(`.seat[data-seat="%d"] .rank`, seat), []string{"1st", "2nd"}[rank-1])
	}
	b.press("button", "Rematch")
	b.seePly(0)
	assert.NotEqual(t, id, b.gameID())
}

func TestTheKeyboardAloneStartsAGameAndMoves(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	b := openBrowser(t, desktop, srv.URL())
	focusOn := func(text string) {
		t.Helper()
		b.see(":focus:not(main)", text)
	}
	b.see("button", "Play a bot")
	b.keys(kb.Tab)
	focusOn("Play a bot")
	b.keys(kb.Enter)
	b.see(".movable", "")

	b.keys(kb.Tab)
	focusOn("Marble on d8")
	b.keys(kb.Enter + kb.Escape + kb.ArrowRight)
	focusOn("Marble on d7")
	b.keys(kb.ArrowLeft + kb.ArrowDown)
	focusOn("Marble on c7")
	b.keys(kb.Enter + kb.ArrowRight)
	focusOn("Move c7 to e7")
	b.keys(kb.Enter)
	b.seePly(2)
	focusOn("Marble on e7")

	moves := apitest.JSON[client.MoveList](srv.Anonymous().Get("/v1/games/"+b.gameID()+"/moves"), http.StatusOK).Items
	assert.Equal(t, []string{"c7", "e7"}, moves[0].Path)
}

func TestAPickedMarbleShowsItsLegalMovesAndAHintShowsOne(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	b := openBrowser(t, phone, srv.URL())
	b.press("button", "Play a bot")
	legal := srv.Anonymous().LegalMoves(b.gameID()).Moves

	var destinations, hints []string
	for _, move := range legal {
		hints = append(hints, fmt.Sprintf("Hint: %s to %s.", move.From, move.To))
		if move.From == "d6" {
			destinations = append(destinations, move.To)
		}
	}
	b.press(".movable[data-hole=d6]", "")
	assert.ElementsMatch(t, destinations, await[[]string](b, `$(".destination") && $$(".destination").map(e => e.dataset.hole)`))

	b.press("button", "Hint")
	b.see(".status", "Hint:")
	assert.Contains(t, hints, await[string](b, `$(".preview") && $(".status p").textContent`))
}

func TestASpectatorSeesEachHopAndSeesNamesAsText(t *testing.T) {
	const name = `<img src=x onerror=alert(1)><b>Ada</b>`
	srv := apitest.Start(t, withWebClient)
	ada, bo := srv.Player(name), srv.Player("Bo")
	id := ada.StartGame(`{"first_seat": 0}`, bo).ID
	ada.Play(id, 1, "c5", "e5")
	bo.Play(id, 2, "o11", "m9")

	b := openBrowser(t, desktop, srv.URL())
	b.press(`[aria-label="Watch live"] a`, name)
	b.see("h1", name+" to move")
	await[bool](b, `(animate => Element.prototype.animate = function (keyframes, options) {
		window.landings = keyframes.filter(frame => frame.transform.endsWith("scale(1)")).length - 1;
		return animate.call(this, keyframes, options);
	})(Element.prototype.animate) && true`)
	game := ada.Play(id, 3, "a5", "c5", "e7").Game
	b.seePly(3)
	b.seePosition(starHoles(srv), game.Position)
	assert.Equal(t, 2, await[int](b, `window.landings`))
	await[bool](b, `$$(".trail circle").length === 3 && !$("main img, .movable")`)
	assert.Equal(t, 2, srv.DB.Count("players"), "watching must make no guest")
}

func TestStrangersMeetByMatchmakingUnderTheSuggestedRules(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	b := openBrowser(t, phone, srv.URL()+"/#/new?mode=match")
	b.see(".advice", "strangers")
	b.choose("clock", "daily")
	b.fits()
	b.press("button", "Find opponents")
	b.see("h1", "Waiting for 1 player")

	same := `{"rules": {"anti_spoiling": true, "stall_limit": 20}, "clock": {"turn_seconds": 86400}}`
	game := apitest.JSON[client.Game](srv.Player("Bo").Post("/v1/matchmaking", same), http.StatusOK)
	require.Equal(t, b.gameID(), game.ID)
	b.seePly(0)
	b.see(".seats", "Bo")
}

func TestAnOpenGameIsJoinedFromTheFrontPageWhichThenFollowsItsTurns(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	ada := srv.Player("Ada")
	id := ada.CreateGame(`{"first_seat": 0}`).ID
	b := openBrowser(t, phone, srv.URL())
	b.press("#profile", "")
	b.see("dialog", "Name")
	b.keys("Grace" + kb.Enter)
	await[bool](b, `$("#profile").textContent === "Grace"`)
	b.press(`[aria-label="Open games"] a`, "Ada")
	b.press("button", "Join the game")
	b.seePly(0)

	b.press(".brand", "")
	b.see(`[aria-label="Your games"]`, "Ada to moveAda vs Grace")
	ada.PlayAny(id)
	b.see(`[aria-label="Your games"]`, "Your turn")
	b.fits()
}

func TestEveryLayoutCanBeStartedAsPassAndPlay(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	holes := starHoles(srv)
	b := openBrowser(t, phone, srv.URL())
	for _, layout := range apitest.JSON[client.LayoutList](srv.Anonymous().Get("/v1/layouts"), http.StatusOK).Items {
		b.press("nav a", "New game")
		b.press(".tile", "Pass and play")
		b.press(fmt.Sprintf(`[name=players][value="%d"]`, layout.Players), "")
		b.press("[name=layout][value="+layout.Name+"]", "")
		b.see(".tile:has([name=layout]:checked) small", ".") // a sentence that explains it
		b.press("button", "Start the game")
		assert.Equal(t, layout.Name, srv.Anonymous().Game(b.gameID()).Rules.Layout)
		b.seePosition(holes, layout.StartPosition)
		b.fits()
	}
}

func TestHouseRulesReachTheServerAndASharedBoardTurnsToEachPlayer(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	b := openBrowser(t, desktop, srv.URL()+"/#/new?mode=local")
	b.press("[name=name1]", "")
	b.keys("Bo")
	b.press("summary", "House rules")
	for rule := range strings.FieldsSeq("extended_jumps target_lock anti_spoiling diamond turn_limit") {
		b.press("[name="+rule+"]", "")
	}
	b.keys("77")
	b.choose("stall_limit", "5")
	b.choose("first_seat", "0")
	b.press("button", "Start the game")
	want := client.Rules{Layout: "two", Board: "diamond", ExtendedJumps: true, AntiSpoiling: true, StallLimit: 5, TurnLimit: 77}
	assert.Equal(t, want, srv.Anonymous().Game(b.gameID()).Rules)

	b.seeNearest("a5")
	b.move("c5", "e5")
	b.see("h1", "Bo to move")
	b.seeNearest("q13")
	b.move("o11", "m9")
	b.see("h1", "Player 1 to move")
}

func TestARevokedTokenLeavesAVisitorWhoCanPlayAgain(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	b := openBrowser(t, phone, srv.URL(), "401", "404")
	b.press("button", "Play a bot")
	b.see(".movable", "")
	first := b.player(srv)
	first.Do(http.MethodDelete, "/v1/tokens/current", nil).Want(http.StatusNoContent)

	await[string](b, `location.hash = "#/game/00000000-0000-4000-8000-000000000000"`)
	b.do(chromedp.Reload())
	b.see("main", "That game does not exist")
	b.press("a", "Back to the start")
	b.press("button", "Play a bot")
	b.see("h1", "Your turn")
	assert.NotEqual(t, first.ID, b.player(srv).ID)
}
