//go:build browser

package web_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func servedTo(p *apitest.Player, path string) string {
	return string(p.Get(path).Want(http.StatusOK).Body)
}

func TestAPlayerSavesTheirGamesAsASheetAndAPrivateOneAsAnAnimation(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("陈波")
	game := ada.CreateGame(`{"first_seat": 0, "visibility": "private"}`)
	bo.Join(game.ID, object{"join_code": game.JoinCode})
	ada.PlayAny(game.ID)
	bo.Resign(game.ID)

	b := openAs(t, phone, ada, srv.URL()+"/#/players/"+ada.ID)
	folder := b.keepDownloads()
	for label, file := range map[string]string{"Save games as a sheet": "games.csv", "Save moves as a sheet": "moves.csv"} {
		want := servedTo(ada, "/v1/exports/"+file+"?player=me")
		require.Contains(t, want, game.ID)
		b.press("button", label)
		b.seeFile(filepath.Join(folder, "sternhalma-"+file), want)
	}
	b.fits()

	b.visit("#/replay/" + game.ID)
	b.press("button", "Save animation")
	b.seeFile(filepath.Join(folder, "sternhalma-"+game.ID[:8]+".gif"), servedTo(ada, "/v1/games/"+game.ID+"/replay.gif"))
}

func TestASearchIsSavedAsASheetOnlyOnceAllOfItHasCome(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	won, lost := finishGame(`{"first_seat": 0}`, ada, bo), finishGame(`{"first_seat": 0}`, bo, ada)
	longer := playOpening(ada, bo, bo, "c5-e5 o11-m9")
	want := servedTo(srv.Anonymous(), "/v1/exports/games.csv?order=shortest&winner="+ada.ID)
	require.Regexp(t, "(?s)"+won+".*"+longer, want)
	require.NotContains(t, want, lost)

	relay := newRelay(t, srv)
	b := openBrowser(t, desktop, relay.URL+"/#/games?order=shortest&player="+ada.ID)
	folder := b.keepDownloads()
	b.choose("whose", "winner="+ada.ID)
	b.recordToasts()
	for toast, failure := range map[string]http.HandlerFunc{
		"too much at once": failWith(http.StatusTooManyRequests, "rate_limited"),
		"nothing was saved": func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, want[:len(want)/2])
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		},
	} {
		undo := relay.intercept("GET /v1/exports/", failure)
		b.press("button:not([aria-busy])", "Save games as a sheet")
		b.sawToast(toast)
		undo()
	}

	b.press("button:not([aria-busy])", "Save games as a sheet")
	b.seeFile(filepath.Join(folder, "sternhalma-games.csv"), want)
	saved, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, saved, 1)
}

func TestADamagedGameCostsASheetOnlyItsOwnMoves(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	finishGame(`{"first_seat": 0}`, ada, bo)
	srv.DB.Exec(`DELETE FROM history_chunks WHERE game_id = $1`, finishGame(`{"first_seat": 0}`, ada, bo))

	b := openAs(t, phone, ada, srv.URL()+"/#/players/"+ada.ID)
	folder := b.keepDownloads()
	b.recordToasts()
	b.press("button", "Save moves as a sheet")
	b.sawToast("without some games")
	b.seeFile(filepath.Join(folder, "sternhalma-moves.csv"), servedTo(ada, "/v1/exports/moves.csv?player=me"))
}
