//go:build browser

package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAQuestionGoesWithItsScreen(t *testing.T) {
	srv := start(t)
	b := openBrowser(t, phone, srv.URL())
	b.press("button", "Play a bot")
	id := b.gameID()
	b.press("button", "Call it off")
	b.see("dialog", "Call this game off?")
	b.back()
	b.see(`[aria-label="Waiting for you"]`, "Your turn")
	await[bool](b, `!$("dialog")`)
	assert.Equal(t, "active", srv.Anonymous().Game(id).Status)
}

func TestAQuestionGoesWhenTheGameEndsAndAMessageGoesWithItsScreen(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := ada.StartGame(`{"first_seat": 0}`, bo).ID
	b := openAs(t, phone, ada, srv.URL()+"/#/game/"+id)
	b.press("button", "Call it off")
	b.see("dialog", "Call this game off?")
	bo.Resign(id)
	b.see("h1", "You win")
	await[bool](b, `!$("dialog")`)

	b.run(`$("#toast").hidden = false`) // with no timer, so that only leaving can hide it
	b.visit("#/games")
	await[bool](b, `$("#toast").hidden`)
}

func TestARequestForANewGameGoesWithItsScreen(t *testing.T) {
	srv := start(t)
	front := newRelay(t, srv)
	asked, dropped := make(chan bool, 16), make(chan bool, 16)
	mend := front.intercept("POST /v1/games$", func(w http.ResponseWriter, r *http.Request) {
		asked <- true
		defer func() { dropped <- true }()
		hang(w, r)
	})
	b := openBrowser(t, phone, front.URL)
	b.press("button", "Play a bot")
	receive(t, asked)
	b.visit("#/new")
	mend()
	receive(t, dropped)

	b.press(".tile", "Invite friends")
	b.press("button", "Get the invite link")
	b.see("h1", "Waiting for 1 player")
	assert.Equal(t, 1, srv.DB.Count("games"))
}

func TestHomeLeadsWithTheMostUrgentGameAndShowsResults(t *testing.T) {
	srv := start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bartholomew"), srv.Player("Cy")
	urgent := ada.StartGame(`{"first_seat": 0, "clock": {"turn_seconds": 3000}}`, bo).ID
	ada.StartGame(`{"first_seat": 0, "clock": {"turn_seconds": 86400}}`, cy)
	ada.StartGame(`{"first_seat": 0}`, cy)

	b := openAs(t, phone, ada, srv.URL())
	b.see(`[aria-label="Waiting for you"] li:first-child`, "vs Bartholomew")
	await[bool](b, `/^(4\d|50):\d\d$/.test($(".game-card .clock").textContent) && $(".game-card").getBoundingClientRect().bottom < innerHeight / 2`)
	b.fits()

	b.visit("#/game/" + urgent)
	await[bool](b, `$(".seat .clock") && $$(".seat b").every(name => name.clientWidth > 0.6 * name.parentElement.clientWidth)`)
	b.fits()
	b.back()
	b.see(`[aria-label="Waiting for you"]`, "Bartholomew")
	bo.Resign(urgent)
	b.see(`[aria-label="Recent results"]`, "You winvs Bartholomew")
}

func TestAWrongAddressLeadsToWhatWasMeantOrHome(t *testing.T) {
	srv := start(t)
	id := srv.Player("Ada").CreateGame(nil).ID
	b := openBrowser(t, phone, srv.URL()+"/game/"+id)
	assert.Equal(t, id, b.gameID())
	b.open(srv.URL() + "/archive")
	b.see("h1", "Archive")
	for _, wrong := range []string{"/nowhere", "/game/x", "/game/"} {
		b.open(srv.URL() + wrong)
		b.see("h1", "Nothing here")
		b.press("a", "Back to the start")
		b.see("button", "Play a bot")
		assert.Equal(t, srv.URL()+"/#/", await[string](b, `location.href`))
	}
}

func TestAPlayersRunningClockIsInSightOnASmallPhone(t *testing.T) {
	srv := start(t)
	ada := srv.Player("Ada")
	id := ada.StartGame(`{"players": 3, "first_seat": 0, "clock": {"turn_seconds": 3000}}`, srv.Player("Bo"), srv.Player("Cy")).ID
	b := openAs(t, device{320, 568, "touch", true}, ada, srv.URL()+"/#/game/"+id)
	b.see("h1", "Your turn")
	await[bool](b, `(clock => /^(4\d|50):\d\d$/.test(clock.textContent) && clock.getBoundingClientRect().bottom < innerHeight / 4)($(".status .clock"))`)
	b.fits()

	ada.PlayAny(id)
	b.see("h1", "Bo to move")
	b.seeNo(".status .clock", "")
}
