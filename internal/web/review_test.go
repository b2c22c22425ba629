//go:build browser

package web_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// percent words a chance as the page does.
func percent(chance float64) string { return fmt.Sprint(math.Round(math.Round(1e6*chance)/1e4), "%") }

// seeChances waits until the graph's line, read against its axis, is a seat's chance after each move.
func (b *browser) seeChances(moves []client.ReviewedMove, seat int) {
	b.t.Helper()
	await[bool](b, `((line, top, moves) => line?.length === moves.length && moves.every((move, i) => Math.abs(top * (1 - line[i].y / 100) - move.chances[%s]) < 0.001))(
		$(".review polyline")?.points, parseInt($$(".review .tick").at(-1)?.textContent) / 100, %s)`, seat, moves)
}

// reviewOf waits for a game's review.
func reviewOf(player *apitest.Player, id string) []client.ReviewedMove {
	return apitest.JSON[client.Review](player.Get("/v1/games/"+id+"/review?wait=60"), http.StatusOK).Moves
}

func TestAReviewShowsWhereAGameWasLostAndWhatWasBetter(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := playOpening(ada, bo, ada, "c5-e7 o11-m9 e7-c5 n10-l8") // Ada jumps back
	b := openAs(t, phone, ada, srv.URL()+"/#/game/"+id)
	b.press("button", "Review")
	b.see(".review", "Average loss")
	b.fits()

	moves := reviewOf(ada, id)
	require.Equal(t, 3, slices.MaxFunc(moves, func(a, b client.ReviewedMove) int { return cmp.Compare(a.Loss, b.Loss) }).Ply)
	worst := moves[2]
	b.see(`.moves [data-frame="3"] .`+worst.Judgement, "?")
	b.see(".chart circle."+worst.Judgement, "")
	b.seeChances(moves, 0)
	before, after := percent(moves[1].Chances[0]), percent(worst.Chances[0])
	b.see(".review li:first-child", before+" → "+after)

	b.press(".review li:first-child button", "3. e7–c5")
	b.see("h1", "Move 3 of 4")
	b.see(".verdict", "Chance from "+before+" to "+after+" for Ada")
	b.see(".sides [aria-pressed=true]", "Ada"+after)
	b.see(".verdict", fmt.Sprintf("Better was %s to %s", worst.Best.From, worst.Best.To))
	await[bool](b, `$(".arrow")?.dataset.path === %s`, strings.Join(worst.Best.Path, "-"))
	b.press("[aria-label='To the start']", "")
	await[bool](b, `!$(".arrow")`)
	b.press(".chart circle."+worst.Judgement, "")
	b.see("h1", "Move 3 of 4")

	b.press(".sides button", "Bo"+percent(worst.Chances[1]))
	b.seeChances(moves, 1)
	b.seeNo(".review li", "e7–c5")
}

func TestAReviewOfThreeSidesShowsItsProgressAndBlamesNoMoveForAResignation(t *testing.T) {
	srv := start(t)
	players := []*apitest.Player{srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")}
	id := players[0].StartGame(`{"players": 3, "first_seat": 0}`, players[1:]...).ID
	for _, player := range players {
		player.PlayAny(id)
	}
	players[2].Resign(id)
	players[0].PlayAny(id)
	players[1].Resign(id)
	front := newRelay(t, srv)
	b := openBrowser(t, desktop, front.URL+"/#/replay/"+id)
	b.see("button", "Review this game")

	mend := front.intercept("POST .*/review", failWith(http.StatusConflict, "too_many_reviews"))
	b.recordToasts()
	b.press("button", "Review this game")
	b.sawToast("waiting for several reviews")
	mend()

	// So short a game is judged at once, so the browser is told that it is half done, and its polls are held up.
	polls := make(chan bool)
	front.intercept("/review$", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			select {
			case <-polls:
				front.forward(w, r)
			case <-r.Context().Done():
			}
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(object{"status": "running", "progress": 0.5, "moves": []any{}, "seats": []any{}})
	})
	b.press("button", "Review this game")
	b.see(".review progress[value='0.5']", "")
	players[0].Post("/v1/games/"+id+"/review", nil).Want(http.StatusOK)
	close(polls)

	b.see(".review", "Average loss")
	b.seeNo(".review progress", "")
	moves := reviewOf(players[0], id)
	b.seeChances(moves, 0)
	b.press(".sides button", "Cy")
	b.seeChances(moves, 2)
	require.Greater(t, moves[2].Chances[2]-moves[3].Chances[2], 0.1)
	b.seeNo(".review li", "Ada")
}

func TestATeamHasOneChanceWhichTheKeyboardChoosesAndFollows(t *testing.T) {
	srv := startAlone(t)
	ada := srv.Player("Ada")
	id := ada.CreateGame(`{"rules": {"layout": "six_teams", "turn_limit": 1}, "first_seat": 0, "seats": [` + strings.Repeat(`{"kind": "me"}, `, 5) + `{"kind": "me"}]}`).ID
	for range 6 {
		ada.PlayAny(id)
	}
	ada.Post("/v1/games/"+id+"/review", nil)
	moves := reviewOf(ada, id)

	b := openAs(t, desktop, ada, srv.URL()+"/#/replay/"+id)
	b.seeChances(moves, 3)
	assert.Equal(t, []string{"Team 1", "Team 2", "Team 3"}, await[[]string](b, `$$(".sides button").map(e => e.textContent)`))
	b.run(`$(".sides button").focus()`)
	b.keys(keyTab + keyEnter + keyRight)
	b.seeChances(moves, 4)
	b.see(".sides [aria-pressed=true]:focus", "Team 2"+percent(moves[0].Chances[4]))
	b.see(".verdict [aria-live]", "Chance "+percent(moves[0].Chances[4])+" for Team 2")
	assert.Contains(t, await[string](b, `$(".review .chart").ariaLabel`), "Team 2 finishes first. It starts at "+percent(moves[0].Chances[4]))
}

// reviewedBlunder returns a game in which Ada jumps back at move 3, and the verdict on that.
func reviewedBlunder(srv *apitest.Server) (ada *apitest.Player, id string, blunder client.ReviewedMove) {
	ada = srv.Player("Ada")
	id = playOpening(ada, srv.Player("Bo"), ada, "c5-e7 o11-m9 e7-c5 n10-l8")
	ada.Post("/v1/games/"+id+"/review", nil)
	return ada, id, reviewOf(ada, id)[2]
}

func TestOnePressTriesTheBetterMoveInPlaceOfABlunder(t *testing.T) {
	srv := start(t)
	ada, id, blunder := reviewedBlunder(srv)
	frames := apitest.JSON[client.Replay](ada.Get("/v1/games/"+id+"/replay"), http.StatusOK).Frames
	b := openAs(t, desktop, ada, srv.URL()+"/#/replay/"+id+"?ply=3")
	b.press(".verdict a", "Try it")
	b.see("h1", "Blue to move")
	b.see(".moves [aria-current]", "3"+blunder.Best.From+"–"+blunder.Best.To)
	b.see(".marble[data-at="+blunder.Best.To+"]", "")

	b.press("[aria-label='Step back']", "")
	b.see("h1", "Red to move")
	b.seePosition(starHoles(srv), frames[2].Position)
	b.back()
	b.see(".verdict", "Better was")
	b.press("[aria-label='To the start']", "")
	b.seeNo(".verdict a", "")
}

func TestAPhoneShowsTheBetterMoveAndTheBoardAtOnce(t *testing.T) {
	srv := start(t)
	ada, id, _ := reviewedBlunder(srv)
	for _, on := range []device{phone, {375, 550, "touch", true}, {740, 340, "touch", true}} {
		b := openAs(t, on, ada, srv.URL()+"/#/replay/"+id+"?ply=3")
		seeBoth := func() {
			t.Helper()
			b.see(".verdict", "Better was")
			await[bool](b, `$$(".verdict").concat($$(".stage .marble")).map(e => e.getBoundingClientRect()).every(box => box.top > -1 && box.bottom < innerHeight + 1)`)
		}
		seeBoth()
		b.press("[aria-label='Step back']", "")
		b.see("h1", "Move 2 of 4")
		b.press(".review li button", "e7–c5")
		seeBoth()
		b.press(`.moves [data-frame="4"]`, "")
		b.see("h1", "Move 4 of 4")
		b.press(`.moves [data-frame="3"]`, "")
		seeBoth()
		b.fits()
	}
}
