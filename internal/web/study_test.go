//go:build browser

package web_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
)

// lateInSix is a position in which each set has one marble left to bring home. Those of seats 0 and 3 are two steps away, and the rest far.
func lateInSix(holes []client.Hole) string {
	targets := []string{"s", "sw", "nw", "n", "ne", "se"}
	gaps := []string{"n10", "j5", "e4", "d8", "h13", "m14"}
	stragglers := []string{"l8", "h11", "k12", "f10", "j8", "g5"}
	position := []byte(strings.Repeat(".", len(holes)))
	for _, hole := range holes {
		seat := slices.Index(stragglers, hole.Name)
		if hole.Triangle != nil && !slices.Contains(gaps, hole.Name) {
			seat = slices.Index(targets, *hole.Triangle)
		}
		if seat >= 0 {
			position[hole.Index] = "012345"[seat]
		}
	}
	return string(position)
}

func TestAPlayerLosesAGameOfSixReviewsItSolvesAPuzzleComparesAndSavesASheet(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	holes := starHoles(srv)
	const bots = `{"kind": "bot"}, {"kind": "bot"}`
	id := ada.StartGame(fmt.Sprintf(`{"start_position": %q, "first_seat": 5, "seats": [{"kind": "me"}, %s, {"kind": "open"}, %[2]s]}`, lateInSix(holes), bots), bo).ID
	b := openAs(t, desktop, ada, srv.URL()+"/#/game/"+id)

	// Ada would be home first, but steps back.
	b.seePly(1)
	b.move("l8", "k7")
	b.seePly(4)
	bo.Play(id, 5, "f10", "e9")
	b.seePly(7)
	b.move("k7", "l8")
	b.seePly(10)
	bo.Play(id, 11, "e9", "d8")
	b.see("h1", "Bo wins")

	b.press("button", "Review")
	b.see(".review", "Average loss")
	moves := reviewOf(ada, id)
	b.seeChances(moves, 0)
	before, after := moves[0].Chances[0], moves[1].Chances[0]
	assert.Greater(t, before-after, 0.5)
	b.press(".review li:first-child button", "2. l8–k7Blunder"+percent(before)+" → "+percent(after))
	b.see(".verdict", "Better was l8 to m9")

	b.press(".brand", "")
	b.solveDailyPuzzle(srv)

	b.press(".brand", "")
	b.press(".game-card .badge", "Bo wins")
	b.press("a", "Result")
	b.press("a", "Compare with Bo")
	b.see(".head-to-head tr", "Finished ahead01")

	folder := b.keepDownloads()
	b.press("th a", "Ada")
	b.press("button", "Save games as a sheet")
	sheet := servedTo(ada, "/v1/exports/games.csv?player=me")
	assert.Equal(t, 6, strings.Count(sheet, "\n"+id), "a row for each seat")
	b.seeFile(filepath.Join(folder, "sternhalma-games.csv"), sheet)
}
