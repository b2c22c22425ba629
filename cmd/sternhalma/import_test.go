package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/migrations"
)

// numberedRecords returns games of four lines each, which differ only in their Game tags.
func numberedRecords(games int) (text string) {
	for n := range games {
		text += fmt.Sprintf("[Game \"%d\"]\n[Seat0 \"Ada\"]\n1. d5-e5 n10-m10 1-0\n\n", n)
	}
	return text
}

func fileOf(t *testing.T, content string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "games")
	require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	return name
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	_, err := io.WriteString(w, text)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return file.String()
}

// pipeInto imports a text from standard input.
func pipeInto(t *testing.T, db *apitest.Database, text string, flags ...string) outcome {
	t.Helper()
	cmd := apitest.Command(t, append([]string{"import", "--database-url", db.URL, "-"}, flags...)...)
	cmd.Stdin = strings.NewReader(text)
	return finish(t, cmd)
}

func summary(added, present, refused int) string {
	return fmt.Sprintf("Games added: %d. There already: %d. Refused: %d.\n", added, present, refused)
}

func listed(p *apitest.Player) []client.Game {
	return apitest.JSON[client.GameList](p.Get("/v1/games"), http.StatusOK).Items
}

func TestUnlistedImportsAreFoundByTheirPrintedIDs(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	first := pipeInto(t, srv.DB, numberedRecords(1))
	assert.Equal(t, summary(1, 0, 0), first.output(t))
	assert.Contains(t, first.stderr, "--ids")
	assert.Empty(t, listed(srv.Anonymous()))

	const id = "8e12eff0-8a75-84b3-9e5e-e555dccdc150" // in every release, or it would load old files again
	assert.Equal(t, "stdin:1: game "+id+"\n"+summary(0, 1, 0), pipeInto(t, srv.DB, numberedRecords(1), "--ids").output(t))
	assert.Equal(t, "unlisted", srv.Anonymous().Game(id).Visibility)
}

func TestImportReportsEachRefusalAndGoesOn(t *testing.T) {
	t.Parallel()
	db := apitest.NewDatabase(t)
	whole := gzipped(t, numberedRecords(2))
	cut := fileOf(t, whole[:len(whole)-4])
	bad := fileOf(t, strings.Replace(numberedRecords(4), "\"2\"]\n[Seat0 \"Ada\"]\n1. d5", "\"2\"]\n[Seat0 \"Ada\"]\n1. a5", 1))

	result := sternhalma(t, "import", "--database-url", db.URL, cut, bad)
	assert.Equal(t, 1, result.code)
	assert.Regexp(t, "^"+regexp.QuoteMeta(cut)+":5: the file cannot be read from here on: unexpected EOF\n"+
		regexp.QuoteMeta(bad)+`:11: the move "a5-e5" \(ply 1\) is illegal: .+\n`+summary(3, 1, 2)+"$", result.stdout)
	assert.Equal(t, 3, db.Count("games"))
}

func TestImportDecodesFilesByTheCharsetThatItIsGiven(t *testing.T) {
	t.Parallel()
	const ivan = "[Seat0 \"\xc8\xe2\xe0\xed\"]\nd5-e5\n"
	srv := apitest.Start(t)
	assert.Regexp(t, "^stdin:1: this is not text in UTF-8.*--charset.*\n"+summary(0, 0, 1)+"$", pipeInto(t, srv.DB, ivan).stdout)
	assert.Contains(t, pipeInto(t, srv.DB, ivan, "--charset", "runic").complaint(t), `--charset: "runic" is unknown`)

	assert.Equal(t, summary(1, 0, 0), pipeInto(t, srv.DB, gzipped(t, ivan), "--charset", "windows-1251", "--public").output(t))
	assert.Equal(t, new("Иван"), listed(srv.Anonymous())[0].Seats[0].Label)
}

func TestAnEmptyExportIsMentionedButIsNoError(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "stdin has no games\n"+summary(0, 0, 0), pipeInto(t, apitest.MigratedDatabase(t), "").output(t))
}

func TestOnlyAGamesContentMakesItAnotherGame(t *testing.T) {
	t.Parallel()
	const id = `[Game "5b0c7e0e-3f4a-4c56-9d0e-0a1b2c3d4e5f"] `
	db := apitest.MigratedDatabase(t)
	assert.Equal(t, summary(8, 0, 0), pipeInto(t, db, `d5-e5 n10-m10 b5-f5
		[Date "2026-03-14"] d5-e5
		[Date "2026-03-15"] d5-e5
		[Game "1"] d5-e5
		[Game "1"] d5-e5 1-0
		[Seat0 "Ada"] d5-e5
		[Seat0 "Bo"] d5-e5
		`+id+`[Seat0 "Ada"] d5-e5`).output(t))
	assert.Equal(t, summary(0, 3, 0), pipeInto(t, db, `1. D5 to E5 {the usual} n10-m10 2. b5-d5-f5
		[Date "14 March 2026"] 6-14
		`+id+`[Seat0 "Renamed"] d5-e5`).output(t))
}

func TestAnExportLoadsElsewhereAndDoublesNothingAtHome(t *testing.T) {
	t.Parallel()
	srv, elsewhere := apitest.Start(t), apitest.MigratedDatabase(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	ada.CreateGame(nil)
	live, over := ada.StartGame(passAndPlay).ID, ada.StartGame(`{"first_seat": 0}`, bo).ID
	ada.Play(live, 1, "d5", "e5")
	ada.Play(over, 1, "d5", "e5")
	bo.Resign(over)
	pipeInto(t, srv.DB, numberedRecords(1), "--public").output(t)
	export := string(ada.Get("/v1/exports/games").Want(http.StatusOK).Body)
	record := string(ada.Get("/v1/games/" + over + "/record").Want(http.StatusOK).Body)
	ada.PlayAny(live)

	before := srv.DB.Dump()
	assert.Equal(t, summary(0, 5, 0), pipeInto(t, srv.DB, export+record).output(t))
	assert.Equal(t, before, srv.DB.Dump())
	assert.Equal(t, summary(1, 0, 0), pipeInto(t, srv.DB, strings.Replace(record, "d5-e5", "d6-e6", 1)).output(t))

	assert.Equal(t, summary(4, 0, 0), pipeInto(t, elsewhere, gzipped(t, export)).output(t))
	assert.Equal(t, summary(0, 1, 0), pipeInto(t, elsewhere, record).output(t))
}

func TestImportsThatAreKilledOrRunTogetherStoreEachGameOnce(t *testing.T) {
	t.Parallel()
	const games = 60
	db := apitest.MigratedDatabase(t)
	killed := apitest.Command(t, "import", "--database-url", db.URL, "--ids", "-")
	in, err := killed.StdinPipe()
	require.NoError(t, err)
	out, err := killed.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, killed.Start())
	_, err = io.WriteString(in, numberedRecords(games/3))
	require.NoError(t, err)
	require.True(t, bufio.NewScanner(out).Scan(), "a game is stored while the input is still open")
	require.NoError(t, killed.Process.Kill())
	require.Error(t, killed.Wait())

	total := 0
	for _, result := range apitest.Together(3, func(int) outcome { return pipeInto(t, db, numberedRecords(games)) }) {
		var added, present int
		_, err := fmt.Sscanf(result.output(t), "Games added: %d. There already: %d.", &added, &present)
		require.NoError(t, err)
		assert.Equal(t, games, added+present)
		total += added
	}
	assert.Less(t, total, games)
	assert.Equal(t, fmt.Sprintf("Games checked: %d. Differing from their history: 0.\n", games),
		sternhalma(t, "verify", "--database-url", db.URL).output(t))
}

func TestImportStopsAtAnErrorOfTheDatabase(t *testing.T) {
	t.Parallel()
	db := apitest.MigratedDatabase(t)
	db.Exec(`ALTER TABLE history_chunks ADD CONSTRAINT no_moves CHECK (after_ply < 0)`)
	result := pipeInto(t, db, numberedRecords(20))
	assert.Equal(t, 1, result.code)
	assert.Equal(t, summary(0, 0, 0), result.stdout)
	assert.Regexp(t, `sternhalma: stdin: line \d+: .*no_moves.*run the same command again`, result.stderr)
	assert.Zero(t, db.Count("games"))
}

func TestImportChecksItsFilesAndTheSchemaBeforeItStoresAnything(t *testing.T) {
	t.Parallel()
	db, good := apitest.NewDatabase(t), fileOf(t, numberedRecords(1))
	require.NoError(t, migrations.To(t.Context(), db.URL, migrations.Latest()-1))
	for file, want := range map[string]string{good + ".missing": "no such file", t.TempDir(): "is a directory", good: "run sternhalma migrate"} {
		assert.Contains(t, sternhalma(t, "import", "--database-url", db.URL, good, file).complaint(t), want)
	}
	assert.Zero(t, db.Count("games"))
}
