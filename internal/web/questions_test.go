//go:build browser

package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPlayerComparesThemselvesWithAnOpponentFromAGameAndFromTheirPage(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("<b>Bo")
	playOpening(ada, bo, ada, "d5-e5 o11-m9")
	playOpening(ada, srv.Player("Cy"), ada, "c5-e5")
	playOpening(ada, bo, bo, "d5-e5 n10-m10 b5-d5-f5")
	last := playOpening(bo, ada, bo, "d5-e5")

	b := openAs(t, phone, ada, srv.URL()+"/#/game/"+last)
	b.press("a", "Compare with <b>Bo")
	b.see(".head-to-head tr", "Finished ahead21")
	b.see(".head-to-head tr", "Wins in a row20")
	b.see(".head-to-head tr", "Longest jump2 jumps1 jump")
	await[bool](b, `$$(".game-card").length === 3`)
	b.fits()

	b.press("th a", "<b>Bo")
	b.see(".bests", "Longest jump1 jump")
	b.fits()
	b.press("a", "Compare with me")
	b.press(".head-to-head a", "2 jumps")
	b.see("h1", "Move 3 of 3")
}

func TestAPhoneShowsAPlayersResultsToTheLastColumn(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	finishGame(`{"first_seat": 0}`, ada, bo)
	finishGame(`{"first_seat": 0, "rules": {"layout": "two_double_open"}}`, ada, bo)
	srv.DB.Exec(`UPDATE player_totals SET games = 3000, won = 1000, drawn = 1000, rank_sum = 4000`)

	b := openBrowser(t, phone, srv.URL()+"/#/players/"+ada.ID)
	b.see("th", "Average place")
	assert.LessOrEqual(t, await[int](b, `$(".panel:has(table)").scrollWidth`), await[int](b, `$(".panel:has(table)").clientWidth`))
}

func TestTheArchiveIsOrderedByLengthUnlessItsGamesAreUnfinished(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	playOpening(ada, bo, bo, "c5-e5")
	playOpening(ada, bo, ada, "c5-e5 o11-m9")
	ada.StartGame(nil, bo)

	b := openBrowser(t, desktop, srv.URL()+"/#/games")
	b.see(".game-card:first-child", "Bo wins")
	b.choose("order", "shortest")
	b.see(".game-card:first-child", "Ada wins")
	b.reload()
	b.see(".game-card:first-child", "Ada wins")
	b.choose("status", "active")
	b.see(".game-card:only-child", "to move")
}

func TestTheExplorerFiltersByDateAndRating(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	old := playOpening(ada, bo, bo, "c5-e5")
	playOpening(ada, bo, bo, "d5-e5")
	awaitExplored(t, ada, 2)
	srv.DB.Exec(`UPDATE explored_games SET created_at = '2020-01-01', rating = 25 WHERE game_id = $1`, old)
	srv.DB.Exec(`DELETE FROM position_totals`)

	b := openBrowser(t, phone, srv.URL()+"/#/analysis")
	b.choose("days", "30")
	b.see(".explorer li:only-child", "d5–e5")
	b.choose("min_rating", "20")
	b.see(".explorer", "No finished public game")
	b.choose("days", "")
	await[bool](b, `location.hash.includes("min_rating=20") && !location.hash.includes("days")`)
	b.reload()
	b.see(".explorer li:only-child", "c5–e5")
	b.centre(".explorer li", "", true)
	b.fits()
}

// leaveAndComeBack follows a link, and requires that Back brings it to the same place, with the focus.
func (b *browser) leaveAndComeBack(link, heading string) {
	b.t.Helper()
	b.centre(link, "", true)
	top := await[float64](b, `$(%s).getBoundingClientRect().top`, link)
	b.press(link, "")
	b.see("h1", heading)
	b.back()
	await[bool](b, `document.activeElement === $(%s)`, link)
	assert.InDelta(b.t, top, await[float64](b, `$(%s).getBoundingClientRect().top`, link), 2)
}

func TestBackKeepsThePlaceInTheExplorersGamesAndInAListBelowAFold(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	moves := []string{"d5-e5", "d5-e6", "d6-e6", "d6-e7", "d7-e7", "d7-e8", "d8-e8", "d8-e9", "c5-e5", "c5-e7"}
	for _, move := range moves {
		playOpening(ada, bo, bo, move)
	}
	awaitExplored(t, ada, len(moves))

	for _, on := range []device{phone, desktop} {
		b := openBrowser(t, on, srv.URL()+"/#/analysis")
		b.press(".explorer button", "Show more")
		b.press(".reached button", "Show more")
		b.see(".game-card:nth-child(8)", "")
		b.leaveAndComeBack(".game-card:nth-child(7) .badge", "The start")
		b.see(".explorer li:nth-child(10)", "")

		b.visit("#/games")
		b.press("summary", "More filters")
		b.leaveAndComeBack(".game-card:nth-child(9) a.name:last-child", "Bo")
		b.see("[name=rated]", "")
	}
}
