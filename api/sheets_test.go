package api_test

import (
	"encoding/csv"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// sheetColumn returns one column of games.csv or moves.csv.
func sheetColumn(t *testing.T, p *apitest.Player, file, column string) (cells []string) {
	t.Helper()
	reply := p.Get("/v1/exports/" + file).Want(200)
	name, _, _ := strings.Cut(file, "?")
	require.Equal(t, "text/csv; charset=utf-8", reply.Header.Get("Content-Type"))
	require.Equal(t, "attachment; filename="+name, reply.Header.Get("Content-Disposition"))
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(reply.Body), "\ufeff"))).ReadAll()
	require.NoError(t, err)
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], column)])
	}
	return cells
}

func TestSheetsHaveARowForEachSeatOrMoveThatTheCallerMayList(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, anyone := srv.Player("=Ada"), srv.Player("陈波"), srv.Anonymous()
	public := afterOneRound(seatZeroFirst, ada, bo).ID
	private := ada.CreateGame(`{"visibility": "private"}`).ID

	assert.Equal(t, []string{private, private, public, public}, sheetColumn(t, ada, "games.csv?player=me", "game_id"))
	assert.Equal(t, []string{"'=Ada", "陈波"}, sheetColumn(t, anyone, "games.csv?player="+ada.ID, "name"))
	assert.Equal(t, []string{"1", "2"}, sheetColumn(t, anyone, "moves.csv", "ply"))
	assert.Empty(t, sheetColumn(t, ada, "moves.csv?layout=six", "ply"))

	deleteMe(bo).Want(http.StatusNoContent)
	assert.Equal(t, []string{"'=Ada", "Deleted player"}, sheetColumn(t, anyone, "moves.csv", "name"))
}

func TestSheetsTakeEveryFilterThatAnExportDoes(t *testing.T) {
	t.Parallel()
	filters := map[string][]string{}
	for _, route := range apitest.Routes() {
		for _, p := range route.Parameters {
			if p.Value.Name != "include" {
				filters[route.OperationID] = append(filters[route.OperationID], p.Value.Name)
			}
		}
	}
	require.NotEmpty(t, filters["exportGames"])
	assert.Equal(t, filters["exportGames"], filters["exportGamesCSV"])
	assert.Equal(t, filters["exportGames"], filters["exportMovesCSV"])
}

func TestASheetKeepsASearchsOrderFromPageToPage(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	first, second := afterOneRound(seatZeroFirst, ada, bo).ID, afterOneRound(seatZeroFirst, ada, bo).ID
	ada.PlayAny(first)
	bo.Resign(second)
	bo.Resign(first)
	fillTwoPages(srv, second)
	ada.CreateGame(nil)

	for _, order := range []string{"order=finished", "order=shortest"} {
		want := searchIDs(t, ada, order, 150)
		require.Len(t, want, gamesReadAhead+1)
		assert.Equal(t, want, slices.Compact(sheetColumn(t, ada, "games.csv?"+order, "game_id")), order)
		ada.Get("/v1/exports/moves.csv?status=active&" + order).Invalid("order")
	}
}

func TestASheetThatFailsMidwayEndsWithAnErrorRowAndACutConnection(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	// With this name, the first page is far more than sockets buffer, so the export waits there for its reader.
	srv.DB.Exec(`UPDATE players SET name = repeat('"', 18000) WHERE id = $1`, buryUnderTwoPages(srv).ID)
	resp, err := ada.Open(t.Context(), http.MethodGet, "/v1/exports/games.csv", nil, "Accept-Encoding", "identity")
	require.NoError(t, err)
	defer resp.Body.Close()

	deleteMe(ada).Want(http.StatusNoContent)

	body, err := io.ReadAll(resp.Body)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	assert.Regexp(t, `\n"ERROR: this file is incomplete\..+"\r\n$`, string(body[len(body)-500:]))
}

func TestASheetLacksOnlyItsDamagedGamesAndNamesThemInItsLastRow(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	sound, damaged := afterOneRound(seatZeroFirst, ada, bo), afterOneRound(seatZeroFirst, ada, bo)
	srv.DB.Exec(`DELETE FROM history_chunks WHERE game_id = $1`, damaged.ID)

	resp, err := ada.Open(t.Context(), http.MethodGet, "/v1/exports/moves.csv", nil)
	require.NoError(t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	assert.NoError(t, err, "a browser would discard it")
	assert.Regexp(t, `^.+\n(`+sound.ID+`.+\n){2}"ERROR: this file is incomplete\..+`+damaged.ID+`.+"\r\n$`, string(body))

	srv.DB.Exec(`DELETE FROM history_chunks`)
	refusal := ada.Get("/v1/exports/moves.csv").Want(http.StatusInternalServerError)
	assert.Empty(t, refusal.Header.Get("Content-Disposition"), "a failure before the first row is no file")
	assert.Len(t, sheetColumn(t, ada, "games.csv", "seat"), 4, "it reads no moves")
}
