//go:build browser

package web_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnUnreadableImportShowsTheCauseThatTheAPIGave(t *testing.T) {
	b := openBrowser(t, phone, start(t).URL()+"/#/import")
	b.write("textarea", `[ExtendJumps "true"] c5-e5`)
	b.press("button", "Import")
	b.see(".failed", "Line 1: The tag ExtendJumps is unknown, and ignoring it could change the game; use ExtendedJumps")
	b.fits()
}

func TestAFileThatIsNotUTF8IsReadOnlyInTheEncodingThatTheUserChooses(t *testing.T) {
	file := filepath.Join(t.TempDir(), "notebook.txt")
	require.NoError(t, os.WriteFile(file, []byte("[Seat0 \"\xc8\xe2\xe0\xed\"]\nc5-e5 # or c6-e6"), 0o600))

	b := openBrowser(t, phone, start(t).URL()+"/#/import")
	b.recordToasts()
	b.upload(file)
	b.sawToast("not text in UTF-8")
	assert.Equal(t, "[]", await[string](b, `"[" + $("textarea").value + "]"`))
	b.choose("charset", "windows-1251")
	await[bool](b, `$("textarea").value.includes("Иван")`)
	b.press("button", "Import")
	b.see(".seats", "Иван")
}
