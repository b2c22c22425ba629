//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// solveDailyPuzzle goes from the home screen to the puzzle of the day, and solves it. A new player gives up to learn how.
func (b *browser) solveDailyPuzzle(srv *apitest.Server) {
	b.t.Helper()
	b.press(".hero a", "Daily puzzle")
	reply := srv.Player("Helper").Post("/v1/puzzles/"+b.puzzleID()+"/attempts", `{"moves": []}`)
	for _, m := range apitest.JSON[client.PuzzleResult](reply, http.StatusOK).Solution {
		b.move(m.From, m.To)
	}
	b.see("h1", "Solved")
}

func (b *browser) puzzleID() string {
	b.t.Helper()
	return await[string](b, `$("main:not([inert]) .puzzle").dataset.puzzle`)
}

// addPuzzle stores one from a game, in which the last marble goes from l9 to n10 in two steps.
func addPuzzle(srv *apitest.Server) {
	position := "333333.333....3" + strings.Repeat(".", 75) + "0" + strings.Repeat(".", 21) + "000000000"
	id := finishGame(`{"first_seat": 0}`, srv.Player("Ada"), srv.Player("Bo"))
	srv.DB.Exec(fmt.Sprintf(`
		INSERT INTO puzzles (id, game_id, created_at, ply, seat, traps, difficulty, stall_limit, turn_limit,
			extended_jumps, target_lock, anti_spoiling, play_on, layout, board, position, solution)
		VALUES (gen_random_uuid(), '%s', now(), 1, 0, 1, 900, 0, 200, false, true, false, false, 'two', 'star', '%s', '{90, 102, 102, 111}')`, id, position))
}

func TestAVisitorSolvesTheDailyPuzzleOfAnEmptyServerOnAPhoneAndGetsAnother(t *testing.T) {
	srv := start(t)
	b := openBrowser(t, phone, srv.URL())
	b.solveDailyPuzzle(srv)
	b.see(".status", "Your puzzle rating is")
	b.fits()
	b.screenshot()

	daily := b.puzzleID()
	b.press("a", "Next puzzle")
	b.see(".chips", "At your level")
	assert.NotEqual(t, daily, b.puzzleID())
	b.press("button", "Show solution")
	b.see(".status p", "–")
	assert.Equal(t, 2, srv.DB.Count("puzzle_attempts WHERE player_id = $1", b.player(srv).ID))
}

func TestAPuzzleIsFailedByKeyboardAndThenSolvedWithoutARating(t *testing.T) {
	srv := startAlone(t)
	addPuzzle(srv)
	b := openBrowser(t, desktop, srv.URL()+"/#/puzzles/next")
	b.see("h1", "Home in 2 moves")
	b.keys(keyTab + keyEnter + keyEnter)
	b.see(".status", "1 move left")
	b.keys(keyTab + keyEnter)
	b.see(".status", "The others stand still")
	b.run(`$("main").focus()`)
	b.keys(keyTab + keyEnter + keyEnter + keyEnter + keyEnter)
	b.see("h1", "Not home")
	b.see(".status", "Your puzzle rating is 840 (-60)")
	b.screenshot()

	b.keys(keyTab + keyEnter)
	b.see("h1", "Home in 2 moves")
	b.move("l9", "m10")
	b.move("m10", "n10")
	b.see(".status", "Only your first try is rated")
	b.see("h1", "Solved")
	b.press("a", "See the game")
	b.see(".replay", "")
}

func TestTheDailyPuzzleStaysSolvedAfterAReload(t *testing.T) {
	srv := startAlone(t)
	addPuzzle(srv)
	ada := srv.Player("Ada")
	b := openAs(t, phone, ada, srv.URL()+"/#/puzzles")
	b.see("h1", "Home in 2 moves")
	attempts := "/v1/puzzles/" + b.puzzleID() + "/attempts"

	// Ada solves it on another device.
	apitest.JSON[client.PuzzleResult](ada.Post(attempts, `{"moves": [{"from": "l9", "to": "m9"}, {"from": "m9", "to": "n10"}]}`), http.StatusOK)
	b.reload()
	b.see("h1", "Solved")
	b.see(".status", "Your puzzle rating is 960 (+60)")
	b.see("a", "Next puzzle")

	// Bo solves it at his second try, which the server does not keep.
	bo := srv.Player("Bo")
	apitest.JSON[client.PuzzleResult](bo.Post(attempts, `{"moves": []}`), http.StatusOK)
	b = openAs(t, phone, bo, srv.URL()+"/#/puzzles")
	b.see("h1", "Home in 2 moves")
	b.move("l9", "m10")
	b.move("m10", "n10")
	b.see("h1", "Solved")
	b.reload()
	b.see("h1", "Solved")
	b.see(".status", "Only your first try is rated")
}

func TestAnAttemptWhoseReplyIsLostIsShownAsRatedOnce(t *testing.T) {
	srv := start(t)
	addPuzzle(srv)
	relay := newRelay(t, srv)
	var lost atomic.Bool
	relay.intercept("POST /v1/puzzles/", func(w http.ResponseWriter, r *http.Request) {
		if lost.Swap(true) {
			relay.forward(w, r)
			return
		}
		relay.forward(httptest.NewRecorder(), r)
		failWith(http.StatusServiceUnavailable, "unavailable")(w, r)
	})
	b := openBrowser(t, phone, relay.URL+"/#/puzzles")
	b.move("l9", "m9")
	b.move("m9", "n10")
	b.see(".status", "Your puzzle rating is 960 (+60)")
	assert.True(t, lost.Load())
	assert.Equal(t, 1, srv.DB.Count("puzzle_attempts"))
}
