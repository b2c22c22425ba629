//go:build browser

package web_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPrivateGameIsSavedAsARecordAndAPictureAndImportedAgain(t *testing.T) {
	srv := start(t)
	ada, bo := srv.Player("Ada"), srv.Player("陈波")
	game := ada.CreateGame(`{"first_seat": 0, "visibility": "private"}`)
	bo.Join(game.ID, object{"join_code": game.JoinCode})
	ada.PlayAny(game.ID)
	bo.PlayAny(game.ID)
	bo.Resign(game.ID)
	served := func(path string) string {
		return string(ada.Get("/v1/games/" + game.ID + path).Want(http.StatusOK).Body)
	}

	b := openAs(t, desktop, ada, srv.URL()+"/#/replay/"+game.ID+"?ply=1")
	folder := b.keepDownloads()
	record := filepath.Join(folder, "sternhalma-"+game.ID[:8]+".txt")
	b.press("button", "Save record")
	b.seeFile(record, served("/record"))
	b.press("button", "Save picture")
	b.seeFile(filepath.Join(folder, "sternhalma-"+game.ID[:8]+"-1.svg"), served("/board.svg?ply=1"))

	b.press("footer a", "Import a game")
	b.upload(record)
	await[bool](b, `$("textarea").value.includes("resigns")`)
	b.press("button", "Import")
	b.see(".seats", "陈波")
	assert.NotContains(t, await[string](b, `location.hash`), game.ID)
	b.press("[aria-label='To the end']", "")
	b.see(".status", "Ada wins")
}

func TestARefusedImportPointsAtItsLine(t *testing.T) {
	srv := start(t)
	utf16 := []byte{0xff, 0xfe}
	for _, c := range []byte("c5-e5 o11-m9\r\na5-b5\r\n") {
		utf16 = append(utf16, c, 0)
	}
	file := filepath.Join(t.TempDir(), "notebook.txt")
	require.NoError(t, os.WriteFile(file, utf16, 0o600))

	b := openBrowser(t, phone, srv.URL()+"/#/import")
	b.upload(file)
	await[bool](b, `$("textarea").value.startsWith("c5-e5")`)
	b.press("button", "Import")
	b.see(".failed", "Line 2: The hole to land in is taken.")
	assert.Equal(t, "a5-b5", await[string](b, `(box => box.value.slice(box.selectionStart, box.selectionEnd))($("textarea"))`))
	b.fits()
	b.keys("a5-e7")
	b.press("button", "Import")
	b.see(".status", "3 moves to replay")
}

func TestOnlyItsCreatorIsOfferedToDeleteAnImport(t *testing.T) {
	srv := start(t)
	creator := openBrowser(t, phone, srv.URL()+"/#/import")
	creator.write("textarea", "c5-e5")
	creator.press("button", "Import")
	creator.see(".status", "1 move to replay")
	other := openAs(t, phone, srv.Player("Bo"), await[string](creator, `location.href`))
	other.see(".status", "1 move to replay")
	other.seeNo("button", "Delete")

	creator.recordToasts()
	creator.press("button", "Delete")
	creator.press("dialog button", "Delete")
	creator.sawToast("deleted")
	creator.see("button", "Play a bot")
	other.reload()
	other.see("h1", "Nothing here")
}
