//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestOneTapStartsAGameAgainstABotAndTapsFinishIt(t *testing.T) {
	srv := start(t)
	b := openBrowser(t, phone, srv.URL())
	b.press("button", "Play a bot")
	id, me := b.gameID(), b.player(srv)
	b.fits()

	game := me.Game(id)
	for game.Status == "active" {
		query := map[string]any{"position": game.Position, "seat": 0, "level": 3}
		best := apitest.JSON[client.Hint](me.Post("/v1/analysis/best-move", query), http.StatusOK).Move
		if game.Ply == 0 || game.Seats[0].Distance < 6 {
			b.move(best.From, best.To)
		} else {
			me.Play(id, game.Ply+1, best.Path...) // the middle of the game would only take time
		}
		await[bool](b, `$(".live").dataset.status === "finished" || $(".live").dataset.ply === String(%s)`, game.Ply+2)
		game = me.Game(id)
	}

	b.seePosition(starHoles(srv), game.Position)
	b.see(".status", fmt.Sprintf("after %d moves", game.Ply))
	for seat, rank := range game.Result.Ranks {
		b.see(fmt.Sprintf(`.seat[data-seat="%d"] .rank`, seat), []string{"1st", "2nd"}[rank-1])
	}
	b.press("button", "Rematch")
	b.seePly(1) // the bot starts this one
	assert.NotEqual(t, id, b.gameID())
}

func TestTheKeyboardAloneStartsAGameAndMoves(t *testing.T) {
	srv := startAlone(t)
	b := openBrowser(t, desktop, srv.URL())
	focusOn := func(text string) {
		t.Helper()
		b.see(":focus:not(main, .board)", text)
	}
	b.see("main:focus button", "Play a bot")
	b.keys(keyTab)
	focusOn("Play a bot")
	b.keys(keyEnter)
	b.see(".movable", "")

	b.keys(keyTab)
	focusOn("Marble on d8")
	b.keys(keyEnter + keyEscape + keyRight)
	focusOn("Marble on d7")
	b.keys(keyLeft + keyDown)
	focusOn("Marble on c7")
	b.keys(keyEnter + keyRight)
	focusOn("Move c7 to e7")
	b.keys(keyEnter)
	b.seePly(2)
	focusOn("Marble on e7")

	moves := apitest.JSON[client.MoveList](srv.Anonymous().Get("/v1/games/"+b.gameID()+"/moves"), http.StatusOK).Items
	assert.Equal(t, []string{"c7", "e7"}, moves[0].Path)
}

func TestAPickedMarbleShowsItsLegalMovesAndAHintShowsOne(t *testing.T) {
	srv := start(t)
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
	assert.Contains(t, hints, await[string](b, `$(".preview") && $(".status p").textContent.match(/^(.*) [1-9]\d%% to win\.$/)?.[1]`))
}

func TestASpectatorSeesEachHopAndSeesNamesAsText(t *testing.T) {
	const name = `<img src=x onerror=alert(1)><b>Ada</b>`
	srv := start(t)
	ada, bo := srv.Player(name), srv.Player("Bo")
	id := ada.StartGame(`{"first_seat": 0}`, bo).ID
	ada.Play(id, 1, "c5", "e5")
	bo.Play(id, 2, "o11", "m9")

	b := openBrowser(t, desktop, srv.URL())
	b.see(`[aria-label="Watch live"] .name`, name)
	b.press(`[aria-label="Watch live"] .badge`, name)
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

func TestAnOpenGameIsJoinedFromTheFrontPageWhichThenFollowsItsTurns(t *testing.T) {
	srv := start(t)
	ada := srv.Player("Ada")
	id := ada.CreateGame(`{"first_seat": 0}`).ID
	b := openBrowser(t, phone, srv.URL())
	b.press("#profile", "")
	b.write("[name=name]", "Grace"+keyEnter)
	await[bool](b, `$("#profile").textContent === "Grace"`)
	b.press(".brand", "")
	b.press(`[aria-label="Open games"] .badge`, "Waiting")
	b.press("button", "Join the game")
	b.seePly(0)

	b.press(".brand", "")
	b.see(`[aria-label="Waiting for others"]`, "Ada to movevs Ada")
	ada.PlayAny(id)
	b.see(`[aria-label="Waiting for you"]`, "Your turn")
	b.fits()
}
