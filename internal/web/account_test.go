//go:build browser

package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

const password = "seven hops to home"

func signUp(srv *apitest.Server, name, username string) *apitest.Player {
	body := object{"name": name, "username": username, "password": password, "device": "Tablet"}
	return srv.As(apitest.JSON[client.Session](srv.Anonymous().Post("/v1/players", body), http.StatusCreated))
}

func (b *browser) signIn(username, password string) {
	b.t.Helper()
	b.see("h1", "Sign in")
	b.write("[name=username]", username)
	b.write("[name=password]", password+keyEnter)
}

func TestAGuestSignsUpAndFindsTheirGameOnAnotherDevice(t *testing.T) {
	srv := start(t)
	signUp(srv, "Bo", "bo")
	first := openBrowser(t, phone, srv.URL())
	first.press("button", "Play a bot")
	id := first.gameID()
	first.visit("#/sign-in")
	first.see(".advice", "cannot get back to them")
	first.press("a", "Sign up")
	first.see("h1", "Account")
	first.write("[name=password]", password)
	first.write("[name=username]", "BO"+keyEnter)
	first.see(".failed", "Someone else has that username")
	first.write("[name=username]", "ada l"+keyEnter)
	first.see(".failed", "Username: some of those characters")
	first.write("[name=username]", "ada"+keyEnter)
	first.see("main", "Signed in as @ada")
	first.fits()

	second := openBrowser(t, desktop, srv.URL()+"/#/sign-in")
	second.signIn("ada", "a wrong password")
	second.see(".failed", "The username or the password is wrong")
	second.signIn("ada", password)
	second.press(".badge", "Your turn")
	assert.Equal(t, id, second.gameID())

	second.press("#profile", "")
	second.press(`[aria-label=Devices] button`, "Sign out")
	await[bool](second, `$$("[aria-label=Devices] li").length === 1`)
	first.player(srv).Get("/v1/me").Problem(http.StatusUnauthorized, "unauthenticated")
	ada := second.player(srv)
	second.press("header button", "Sign out")
	second.see("a", "Sign in")
	ada.Get("/v1/me").Problem(http.StatusUnauthorized, "unauthenticated")
}

func TestAPlayerChangesTheirPasswordAndDeletesTheirAccount(t *testing.T) {
	srv := start(t)
	ada := signUp(srv, "Ada", "ada")
	b := openAs(t, phone, ada, srv.URL()+"/#/account")
	b.see("[aria-label=Devices]", "Tablet")
	b.recordToasts()
	b.write("[name=password]", "another way")
	b.write("[name=current_password]", "wrong"+keyEnter)
	b.see(".failed", "The current password is wrong")
	b.write("[name=current_password]", password+keyEnter)
	b.sawToast("Saved")
	srv.Anonymous().Post("/v1/tokens", object{"username": "ada", "password": "another way"}).Want(http.StatusCreated)

	await[bool](b, `$("main:not([inert]) [name=password]")?.value === ""`)
	b.press("button", "Delete account")
	b.press("dialog button", "Delete for good")
	b.see("#profile", "Guest")
	assert.True(t, apitest.JSON[client.Player](srv.Anonymous().Get("/v1/players/"+ada.ID), http.StatusOK).Deleted)
	b.visit("#/players/" + ada.ID)
	b.see("h1", "Former player")
}

func TestAUsernameChangesWithoutThePassword(t *testing.T) {
	srv := start(t)
	b := openAs(t, desktop, signUp(srv, "Ada", "ada"), srv.URL()+"/#/account")
	b.write("[name=username]", "lovelace")
	b.write("[name=current_password]", password+keyEnter)
	b.see("main", "Signed in as @lovelace")
	srv.Anonymous().Post("/v1/tokens", object{"username": "lovelace", "password": password}).Want(http.StatusCreated)
}

func TestSigningInAtAPrivateGameLeadsBackToIt(t *testing.T) {
	srv := start(t)
	id := signUp(srv, "Ada", "ada").CreateGame(`{"visibility": "private"}`).ID
	b := openBrowser(t, phone, srv.URL()+"/#/game/"+id)
	b.press("main a", "Sign in")
	b.signIn("ada", password)
	assert.Equal(t, id, b.gameID())
}
