//go:build browser

package web_test

import "testing"

func TestHomeShowsASlowGameThatEndedAfterManyNewerOnes(t *testing.T) {
	srv := start(t)
	ada, bo, slow := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Slow")
	id := ada.StartGame(`{"first_seat": 0}`, slow).ID
	ada.PlayAny(id)
	for range 25 {
		finishGame(`{"first_seat": 0}`, ada, bo)
	}
	b := openAs(t, desktop, ada, srv.URL())
	b.see(`[aria-label="Waiting for others"]`, "Slow")
	slow.Resign(id)
	b.see(`[aria-label="Recent results"] li:first-child`, "vs Slow")
	await[bool](b, `$$("[aria-label='Recent results'] li").length === 6`)
}

func TestHomeShowsAGameThatTheOtherCalledOffButNotThePlayersOwn(t *testing.T) {
	srv := start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	ada.CallOff(ada.StartGame(nil, cy).ID)
	bo.CallOff(ada.StartGame(nil, bo).ID)
	b := openAs(t, phone, ada, srv.URL())
	b.see(`[aria-label="Recent results"]`, "Called offvs Bo")
	b.seeNo(`[aria-label="Recent results"]`, "Cy")
}

func TestHomeShowsAnOfferThatAwaitsThePlayersAnswer(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := ada.StartGame(`{"first_seat": 1}`, bo)
	b := openAs(t, phone, ada, srv.URL())
	b.see(`[aria-label="Waiting for others"]`, "Bo to move")
	game = bo.Offer(game, "draw")
	b.see(`[aria-label="Waiting for you"] .urgent`, "Draw offered")
	b.seeNo(`[aria-label="Waiting for others"]`, "Bo")
	b.fits()
	ada.Decline(game)
	b.see(`[aria-label="Waiting for others"]`, "Bo to move")
}
