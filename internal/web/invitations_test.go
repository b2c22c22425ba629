//go:build browser

package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func inviteLink(game client.Game) string { return "#/join/" + game.ID + "?code=" + *game.JoinCode }

func TestAnInvitationShowsItsHostAndClockBeforeItIsAccepted(t *testing.T) {
	srv := start(t)
	ada := srv.Player("Ada")
	private := ada.CreateGame(`{"visibility": "private", "clock": {"turn_seconds": 3600}}`)
	b := openBrowser(t, phone, srv.URL()+"/#/game/"+ada.CreateGame(`{"visibility": "unlisted", "clock": {"turn_seconds": 60}}`).ID)
	b.see(".status", "Ada is the host")
	b.see(".chips", "1 minute a move")

	b.visit(inviteLink(private))
	b.see("h1", "Ada invites you")
	b.see(".lead", "1 hour a move")
	b.fits()
	assert.Equal(t, 1, srv.DB.Count("players"), "looking must make no guest")
	ada.Leave(private.ID)
	b.press("button", "Join the game")
	b.see("main", "That game is over, or was called off")
}

func TestADeadInviteLinkSaysSoAtOnce(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	full, calledOff := ada.CreateGame(`{"visibility": "private"}`), ada.CreateGame(`{"visibility": "private"}`)
	bo.Join(full.ID, object{"join_code": full.JoinCode})
	ada.Leave(calledOff.ID)
	keptForBo := []object{{"kind": "me"}, {"kind": "invite", "player_id": bo.ID}}
	kept := ada.CreateGame(object{"visibility": "private", "seats": keptForBo})

	b := openBrowser(t, phone, srv.URL()+"/#/join/"+kept.ID)
	b.see("main", "The link is incomplete")
	for route, reason := range map[string]string{
		inviteLink(full): "has started", inviteLink(calledOff): "called off", inviteLink(kept): "Every seat in that game has been taken",
		"#/join/" + kept.ID + "?code=WRONG": "the link is wrong", inviteLink(kept) + "。": "The link is incomplete",
	} {
		b.visit(route)
		b.see("main", reason)
		b.seeNo("button", "Join the game")
	}

	b.visit("#/game/" + ada.CreateGame(object{"seats": keptForBo}).ID)
	b.see(".status", "Every seat is taken or kept")
	assert.Equal(t, full.ID, openAs(t, phone, bo, srv.URL()+"/"+inviteLink(full)).gameID(), "a player's own link leads to their game")
}

func TestACreatorOnAnotherDeviceGetsANewLinkAndFillsTheLastSeatWithABot(t *testing.T) {
	srv := start(t)
	ada := signUp(srv, "Ada", "ada")
	game := ada.CreateGame(`{"players": 3, "visibility": "private"}`)
	session := apitest.JSON[client.Session](srv.Anonymous().Post("/v1/tokens", object{"username": "ada", "password": password}), http.StatusCreated)
	host := openAs(t, phone, srv.As(session), srv.URL()+"/#/game/"+game.ID)
	host.press("button", "Get a new link")
	host.press("dialog button", "Get a new link")
	link := await[string](host, `$(".invite")?.value`)
	host.fits()

	guest := openBrowser(t, desktop, srv.URL()+"/"+inviteLink(game))
	guest.see("h1", "This invitation has ended")
	guest.open(link)
	guest.press("button", "Join the game")
	guest.see("button", "Leave")
	guest.seeNo("button", "Fill with bots")
	guest.seeNo("button", "link")

	host.press("button", "Fill with bots")
	host.choose("level", "1")
	host.press("dialog button", "Seat the bots")
	guest.see(".live[data-status=active] .seat", "Beginner")
	host.see(".live[data-status=active] .seat", "Beginner")
}

func TestTheFrontPageListsOpenGamesFromBehindNewerOnesThatCannotBeJoined(t *testing.T) {
	srv := start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	ada.CreateGame(`{"rated": true, "clock": {"turn_seconds": 60}}`)
	for range 25 {
		bo.CreateGame(object{"seats": []object{{"kind": "me"}, {"kind": "invite", "player_id": cy.ID}}})
	}
	b := openBrowser(t, phone, srv.URL())
	b.see(`[aria-label="Open games"]`, "Ada")
	b.seeNo(`[aria-label="Open games"]`, "Bo")
}
