package api_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// gamesReadAhead is how many games an export has read while it writes the first: two pages.
const gamesReadAhead = 400

func openExport(t *testing.T, p *apitest.Player, query string, headers ...string) io.Reader {
	t.Helper()
	resp, err := p.Open(t.Context(), http.MethodGet, "/v1/exports/games?"+query, nil, headers...)
	require.NoError(t, err)
	t.Cleanup(func() { _ = resp.Body.Close() })
	require.Equal(t, http.StatusOK, resp.StatusCode)
	require.Equal(t, "application/x-ndjson", resp.Header.Get("Content-Type"))
	return resp.Body
}

// readExport returns an export's lines, and the error that ended it: nil if the reply was complete.
func readExport(t *testing.T, body io.Reader) (lines []client.ExportLine, end error) {
	t.Helper()
	for in := bufio.NewReader(body); ; {
		text, err := in.ReadBytes('\n')
		if err != nil {
			require.Empty(t, text, "the last line is cut short")
			if err == io.EOF {
				return lines, nil
			}
			return lines, err
		}
		var line client.ExportLine
		require.NoError(t, json.Unmarshal(text, &line))
		lines = append(lines, line)
	}
}

func exportedIDs(t *testing.T, p *apitest.Player, query string) (ids []string) {
	t.Helper()
	lines, err := readExport(t, openExport(t, p, query))
	require.NoError(t, err)
	for _, line := range lines {
		ids = append(ids, line.Game.ID)
	}
	return ids
}

// buryUnderTwoPages stores enough copies of a new game to fill an export's first two pages. It returns their creator.
func buryUnderTwoPages(srv *apitest.Server) *apitest.Player {
	filler := srv.Player("Filler")
	fillTwoPages(srv, filler.CreateGame(nil).ID)
	return filler
}

func fillTwoPages(srv *apitest.Server, id string) {
	for _, table := range []string{"games", "seats", "listings", "participants", "history_chunks"} {
		srv.DB.Exec(`
			INSERT INTO `+table+` SELECT copy.*
			FROM `+table+` original, generate_series(2, $2) n,
				jsonb_populate_record(original, jsonb_build_object('id', md5(n::text), 'game_id', md5(n::text))) copy
			WHERE $1 IN (to_jsonb(original) ->> 'id', to_jsonb(original) ->> 'game_id')`, id, gamesReadAhead)
	}
}

// stallAnExport opens an export whose first page is far more than sockets buffer, so it waits there for its reader.
func stallAnExport(t *testing.T, srv *apitest.Server, reader *apitest.Player) io.Reader {
	t.Helper()
	// Each < is one byte from the database, and six in JSON.
	srv.DB.Exec(`UPDATE players SET name = repeat('<', 6000) WHERE id = $1`, buryUnderTwoPages(srv).ID)
	return openExport(t, reader, "", "Accept-Encoding", "identity")
}

func TestAnExportIsTheListWithEachGamesMoves(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	bo.Resign(afterOneRound(seatZeroFirst, ada, bo).ID)
	ada.CreateGame(`{"visibility": "private"}`)
	importTwoMoves(ada)
	filler := buryUnderTwoPages(srv)
	ada.PlayAny(afterOneRound(seatZeroFirst, ada, bo).ID)

	for viewer, count := range map[*apitest.Player]int{srv.Anonymous(): gamesReadAhead + 2, ada: gamesReadAhead + 4} {
		var want []client.ExportLine
		for _, game := range slices.Concat(allPages[client.Game](t, viewer, "/v1/games?limit=150")...) {
			moves := []client.Move{}
			if game.CreatorID != filler.ID {
				moves = apitest.JSON[client.MoveList](viewer.Get(gamePath(game.ID, "/moves")), 200).Items
			}
			want = append(want, client.ExportLine{Game: &game, Moves: &moves})
		}
		got, err := readExport(t, openExport(t, viewer, ""))
		require.NoError(t, err)
		assert.Len(t, got, count)
		assert.Equal(t, want, got)
	}
	assert.Empty(t, exportedIDs(t, ada, "layout=six"))
}

func TestAnExportThatWaitsForItsReaderHoldsNoConnection(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withOneConnection)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	oldest := ada.StartGame(seatZeroFirst, bo)
	body := stallAnExport(t, srv, ada)

	played := ada.PlayAny(oldest.ID)

	lines, err := readExport(t, body)
	require.NoError(t, err)
	require.Len(t, lines, gamesReadAhead+1)
	assert.Equal(t, client.ExportLine{Game: &played.Game, Moves: &[]client.Move{played.Move}}, lines[gamesReadAhead],
		"the move came while the export was under way")
}

func withOneConnection(cfg *server.Config) {
	cfg.DatabaseURL = strings.Replace(cfg.DatabaseURL, "pool_max_conns=4", "pool_max_conns=1", 1)
}

func TestRevokingItsTokenEndsAnExport(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	ada.CreateGame(`{"visibility": "private"}`)
	body := stallAnExport(t, srv, ada)

	deleteMe(ada).Want(http.StatusNoContent)

	lines, err := readExport(t, body)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	require.Len(t, lines, gamesReadAhead+1)
	require.NotNil(t, lines[gamesReadAhead].Error)
	assert.Equal(t, "unauthenticated", lines[gamesReadAhead].Error.Code)
}

func TestAFailureMidwayEndsAnExportWithAnErrorLineAndACutConnection(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	afterOneRound(seatZeroFirst, ada, bo)
	buryUnderTwoPages(srv)
	srv.DB.Exec(`DELETE FROM history_chunks WHERE game_id IN (SELECT id FROM games WHERE ply > 0)`)

	lines, err := readExport(t, openExport(t, srv.Anonymous(), ""))
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	require.Len(t, lines, gamesReadAhead+1)
	last := lines[gamesReadAhead]
	require.NotNil(t, last.Error)
	assert.Equal(t, http.StatusInternalServerError, last.Error.Status)
	assert.Nil(t, last.Game)
	waitUntil(t, "the cause is logged", func() bool { return strings.Contains(srv.Logs(), "after version 0 are missing") })
}

func TestAReplicaRunsEightExportsAtOnce(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	id := ada.CreateGame(nil).ID
	tx, err := srv.DB.Pool.Begin(t.Context())
	require.NoError(t, err)
	release := sync.OnceFunc(func() { assert.NoError(t, tx.Rollback(t.Context())) })
	defer release()
	_, err = tx.Exec(t.Context(), `LOCK TABLE listings`)
	require.NoError(t, err)

	// Only a refusal can be answered while the table is locked.
	replies := apitest.Together(9, func(int) apitest.Reply {
		defer release()
		return srv.Anonymous().Get("/v1/exports/games")
	})
	assert.Equal(t, map[string]int{"200": 8, "unavailable": 1}, outcomes(replies))
	assert.Equal(t, []string{id}, exportedIDs(t, ada, ""))
}

func TestAnExportWithPositionsAgreesWithTheReplayWhereMarblesLeaveTheBoard(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	players := guestsNamed(srv, "Ada", "Bo", "Cy")
	id := players[0].StartGame(`{"players": 3, "first_seat": 0}`, players[1:]...).ID
	first := players[0].PlayAny(id).Game
	players[2].Resign(id)
	second := players[1].PlayAny(id).Game

	lines, end := readExport(t, openExport(t, players[0], "include=positions"))
	require.NoError(t, end)
	moves := *lines[0].Moves
	assert.Equal(t, []string{first.Position, second.Position}, []string{*moves[0].Position, *moves[1].Position})
	lines, _ = readExport(t, openExport(t, players[0], ""))
	assert.Nil(t, (*lines[0].Moves)[0].Position)
}

func TestEvenASmallExportGivesTheSoundGamesAndThenFailsNamingTheOthers(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	sound, damaged := afterOneRound(seatZeroFirst, ada, bo), afterOneRound(seatZeroFirst, ada, bo)
	srv.DB.Exec(`DELETE FROM history_chunks WHERE game_id = $1`, damaged.ID)

	lines, err := readExport(t, openExport(t, ada, ""))
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	require.Len(t, lines, 2)
	assert.Equal(t, sound.ID, lines[0].Game.ID)
	assert.Contains(t, lines[1].Error.Detail, damaged.ID)
}
