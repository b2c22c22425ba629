//go:build browser

package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheExamplesOfTheReferenceReachAFirstMoveAcrossAReloadAndALookAtAnotherGame(t *testing.T) {
	srv := start(t)
	other := srv.Player("Bo").StartGame(`{}`, srv.Player("Cy")).ID
	b := openBrowser(t, desktop, srv.URL()+"/docs")
	// The page grows and scrolls as its parts load, so these clicks are not aimed at a point.
	click := func(selector string) {
		t.Helper()
		b.see(selector, "")
		b.run(`$(%s).click()`, selector)
	}
	unfold := func(operation, example string) (block string) {
		t.Helper()
		block = ".opblock[id$=-" + operation + "]"
		click(block + " .opblock-summary-control")
		await[bool](b, `$(%s) && $$(%s).some(field => field.value.includes(%s))`, block+" .responses-table", block+" :is(input, textarea)", example)
		return block
	}
	execute := func(block, status string) {
		t.Helper()
		click(block + " .execute")
		b.see(block+" .live-responses-table .response .response-col_status", status)
	}
	execute(unfold("A_first_game-createPlayer", "Ada"), "201")
	b.reload()
	execute(unfold("A_first_game-createGame", "bot"), "201")

	read := unfold("getGame", "5b0c7a52")
	// React hears of a value only through the prototype's setter, and Swagger UI takes it after a pause.
	b.run(`(field => (Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, %s),
		field.dispatchEvent(new Event("input", {bubbles: true}))))($(%s))`, other, read+" [data-param-name=id] input")
	await[bool](b, `ui.specSelectors.parameterValues(["/v1/games/{id}", "get"]).includes(%s)`, other)
	execute(read, "200")
	b.see(read+" .live-responses-table", other)

	execute(unfold("A_first_game-listLegalMoves", "5b0c7a52"), "200")
	execute(unfold("A_first_game-playMove", "e5"), "201")
	assert.Equal(t, 1, srv.DB.Count("moves WHERE ply = 1"))

	b.press("a", "Play Sternhalma")
	b.see("button", "Play a bot")
}
