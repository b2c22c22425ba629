//go:build browser

package web_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheExamplesOfTheReferenceReachAFirstMoveAcrossAReload(t *testing.T) {
	srv := start(t)
	b := openBrowser(t, desktop, srv.URL()+"/docs")
	// The page grows and scrolls as its parts load, so these clicks are not aimed at a point.
	click := func(selector string) {
		t.Helper()
		b.see(selector, "")
		b.run(`$(%s).click()`, selector)
	}
	execute := func(operation, example, status string) {
		t.Helper()
		block := "#operations-A_first_game-" + operation
		click(block + " .opblock-summary-control")
		await[bool](b, `$(%s) && $$(%s).some(field => field.value.includes(%s))`, block+" .responses-table", block+" :is(input, textarea)", example)
		click(block + " .execute")
		b.see(block+" .live-responses-table .response .response-col_status", status)
	}
	execute("createPlayer", "Ada", "201")
	b.reload()
	execute("createGame", "bot", "201")
	execute("listLegalMoves", "5b0c7a52", "200")
	execute("playMove", "e5", "201")
	assert.Equal(t, 1, srv.DB.Count("moves WHERE ply = 1"))

	b.press("a", "Play Sternhalma")
	b.see("button", "Play a bot")
}
