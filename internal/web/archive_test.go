//go:build browser

package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheArchiveIsPagedAndFiltered(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	rare := finishGame(`{"first_seat": 0, "rules": {"layout": "two_triple"}}`, ada, bo)
	for range 19 {
		finishGame(`{"first_seat": 0}`, ada, bo)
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

	b.centre(".game-card:last-child .badge", "", true)
	scrolled := await[float64](b, `scrollY`)
	b.press(".game-card:last-child .badge", "")
	b.see("h1", "The start")
	b.back()
	listed(20)
	assert.InDelta(t, scrolled, await[float64](b, `scrollY`), 2, "Back must return to the same place")

	b.choose("reason", "timeout")
	b.see(".paged", "No games match")
	b.choose("reason", "resigned")
	b.choose("layout", "two_triple")
	listed(1)
	b.reload()
	listed(1)
	b.press(".game-card .badge", "")
	b.see("h1", "The start")
	b.fits()
	assert.Contains(t, await[string](b, `location.hash`), rare)
}

func TestAFailedSearchShowsNoResultsOfAnEarlierOne(t *testing.T) {
	srv := start(t)
	finishGame(`{"first_seat": 0}`, srv.Player("Ada"), srv.Player("Bo"))
	front := newRelay(t, srv)
	b := openBrowser(t, phone, front.URL+"/#/games")
	b.see(".game-card", "Ada wins")

	mend := front.intercept("GET /v1/games$", failWith(500, "internal_error"))
	b.choose("reason", "resigned")
	b.see(".paged", "Something went wrong")
	b.seeNo(".game-card", "")
	mend()
	b.press("button", "Try again")
	b.see(".game-card", "Ada wins")
}

func TestTheAddressOfMyWinsShowsTheSameGamesToAnyone(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	finishGame(`{"first_seat": 0}`, ada, bo)
	finishGame(`{"first_seat": 0}`, bo, ada)
	b := openAs(t, phone, ada, srv.URL()+"/#/games")
	b.choose("whose", await[string](b, `$$("option").find(option => option.text === "My wins")?.value`))

	stranger := openBrowser(t, phone, await[string](b, `location.href`))
	stranger.see(".game-card", "Ada wins")
	stranger.seeNo(".game-card", "Bo wins")
	assert.Equal(t, "Wins of \u2068Ada\u2069", await[string](stranger, `$("[name=whose]").selectedOptions[0].text`))
}

func TestAFilterThatCannotBeUsedIsLeftOutAndTheArchiveSaysSo(t *testing.T) {
	srv := start(t)
	finishGame(`{"first_seat": 0}`, srv.Player("Ada"), srv.Player("Bo"))
	b := openBrowser(t, phone, srv.URL()+"/#/games?since=2001-01-01&until=9998-12-31")
	b.see(".game-card", "Ada wins")
	b.seeNo(".advice", "")
	for _, query := range []string{"since=275760-09-14", "until=0001-01-01", "since=2026-02-30", "until=soon", "layout=x", "winner=nobody", "whose=winner"} {
		b.visit("#/games?" + query)
		b.see(".game-card", "Ada wins")
		b.see(".advice", "could not be used")
	}
}
