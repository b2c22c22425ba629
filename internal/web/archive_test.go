//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/apitest"
)

func TestAReplayIsScrubbedSteppedPlayedAndLinked(t *testing.T) {
	const plies = 10
	srv := apitest.Start(t, withWebClient)
	players := []*apitest.Player{srv.Player("Ada"), srv.Player("Bo")}
	id := players[0].StartGame(`{"first_seat": 0}`, players[1]).ID
	for ply := range plies {
		players[ply%2].PlayAny(id)
	}
	players[1].Resign(id)
	frames := apitest.JSON[client.Replay](srv.Anonymous().Get("/v1/games/"+id+"/replay"), http.StatusOK).Frames
	holes := starHoles(srv)

	b := openBrowser(t, desktop, srv.URL()+"/#/replay/"+id+"?ply=3")
	at := func(ply int) {
		t.Helper()
		await[bool](b, `$("[type=range]")?.valueAsNumber === %s && location.hash.endsWith(%s)`, ply, fmt.Sprint("?ply=", ply))
		b.seePosition(holes, frames[ply].Position)
	}
	at(3)
	b.see("h1", "Move 3 of 10")

	track := await[[3]float64](b, `(box => [box.x, box.y + box.height / 2, box.width])($("[type=range]").getBoundingClientRect())`)
	b.do(chromedp.DragAndDropXY(track[0]+0.3*track[2], track[1], track[0]+0.7*track[2], track[1]))
	at(7)
	b.keys(kb.ArrowLeft)
	at(6)
	b.keys(kb.Home)
	at(0)
	b.keys(kb.ArrowRight + kb.ArrowRight)
	at(2)
	b.press(`.moves [data-frame="8"]`, "")
	at(8)

	b.do(chromedp.Reload())
	at(8)
	b.press("[aria-label=Play]", "")
	at(plies)
	b.see(".status", "Ada wins")
	b.see("[aria-label=Play]", "")
}

func TestTheArchiveIsPagedAndFiltered(t *testing.T) {
	srv := apitest.Start(t, withWebClient)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	finish := func(settings string) string {
		id := ada.StartGame(settings, bo).ID
		ada.PlayAny(id)
		bo.Resign(id)
		return id
	}
	rare := finish(`{"first_seat": 0, "rules": {"layout": "two_triple"}}`)
	for range 19 {
		finish(`{"first_seat": 0}`)
	}

	b := openBrowser(t, phone, srv.URL())
	listed := func(games int) {
		t.Helper()
		await[bool](b, `$(".archive") && $$(".game-card").length === %s`, games)
	}
	b.press("nav a", "Archive")
	listed(18)
	b.press("button", "Show more")
	listed(20)
	b.fits()

	b.choose("reason", "timeout")
	b.see(".games", "No games match")
	b.choose("reason", "resigned")
	b.choose("layout", "two_triple")
	listed(1)
	b.do(chromedp.Reload())
	listed(1)
	b.press(".game-card", "three sets")
	b.see("h1", "The start")
	b.fits()
	assert.Contains(t, await[string](b, `location.hash`), rare)
}
