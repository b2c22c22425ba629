package sheet_test

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/sheet"
)

var start = time.Date(2026, 3, 14, 17, 26, 53, 0, time.FixedZone("", 8*60*60))

// newGame seats a player with each name, and bots of level 3 in the other seats.
func newGame(t *testing.T, layout engine.Layout, names ...string) *game.Game {
	t.Helper()
	plan := game.Plan{Settings: game.Settings{Rules: engine.DefaultRules(layout), Start: layout.Start(), Visibility: game.Public}}
	for _, name := range names {
		plan.Seats = append(plan.Seats, game.Seat{Player: &game.Player{ID: uuid.New(), Name: name}})
	}
	for len(plan.Seats) < layout.Seats() {
		plan.Seats = append(plan.Seats, game.Seat{BotLevel: 3})
	}
	g, err := game.New(uuid.New(), plan.Seats[0].Player.ID, plan, 0, start)
	require.NoError(t, err)
	return g
}

func play(t *testing.T, g *game.Game, after time.Duration, holes ...string) {
	t.Helper()
	attempt := game.Attempt{Ply: game.AnyPly}
	for _, name := range holes {
		h, _ := engine.ParseHole(name)
		attempt.Path = append(attempt.Path, h)
	}
	require.NoError(t, g.Play(g.Seats[g.State.Turn].Player.ID, attempt, start.Add(after)))
}

// read returns the cells of each row that are not empty, by the names of their columns.
func read(t *testing.T, header string, body []byte) (rows []map[string]string) {
	t.Helper()
	text, hasMark := strings.CutPrefix(header+string(body), "\xef\xbb\xbf")
	require.True(t, hasMark)
	lines, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range line {
			if cell != "" {
				row[lines[0][i]] = cell
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func TestEachCellOfASeatIsInItsColumn(t *testing.T) {
	g := newGame(t, engine.Two, "Ada", "陈波")
	play(t, g, time.Second, "c5", "e5")
	bo := g.Seats[1].Player.ID
	require.NoError(t, g.Resign(bo, engine.NoSeat, start.Add(time.Hour)))
	g.Rated, g.Tournament.ID, g.Seats[1].Rating = true, uuid.New(), &game.RatingChange{Before: 0.126, After: -1.5}

	rows := read(t, sheet.GamesHeader, sheet.AppendSeats(nil, g))
	require.Len(t, rows, 2)
	assert.Equal(t, "won", rows[0]["result"])
	assert.Equal(t, map[string]string{
		"game_id": g.ID.String(), "created_at_utc": "2026-03-14 09:26:53", "finished_at_utc": "2026-03-14 10:26:53",
		"status": "finished", "layout": "two", "moves": "1", "reason": "resigned",
		"seat": "1", "name": "陈波", "result": "lost", "rank": "2", "color": string(g.Seats[1].Colors[0]), "out_reason": "resigned",
		"rating_before": "0.13", "rating_after": "-1.50", "player_id": bo.String(),
		"board": "star", "extended_jumps": "false", "rated": "true", "visibility": "public", "imported": "false",
		"tournament_id": g.Tournament.ID.String(),
	}, rows[1])
}

func TestTeammatesWinTogetherAndRivalsWhoShareFirstPlaceDraw(t *testing.T) {
	g := newGame(t, engine.SixTeams, "Ada")
	column := func(name string) (cells []string) {
		for _, row := range read(t, sheet.GamesHeader, sheet.AppendSeats(nil, g)) {
			cells = append(cells, row[name])
		}
		return cells
	}
	assert.Equal(t, []string{"0", "1", "2", "0", "1", "2"}, column("team"))
	assert.Equal(t, []string{"", "3", "3", "3", "3", "3"}, column("bot_level"))
	assert.Equal(t, "Bot level 3", column("name")[1])
	assert.Equal(t, "120", column("distance")[0])
	assert.Equal(t, make([]string, 6), column("result"))

	g.Status = game.Finished
	for results, ranks := range map[string][3]int{"lost won lost": {2, 1, 3}, "drawn drawn lost": {1, 1, 3}} {
		for i := range g.Seats {
			g.State.Seats[i].Rank = ranks[i%3]
		}
		assert.Equal(t, strings.Fields(results+" "+results), column("result"))
	}
}

func TestEachCellOfAMoveIsInItsColumn(t *testing.T) {
	g := newGame(t, engine.Two, "Ada", "=Bo")
	play(t, g, 1500*time.Millisecond, "d5", "e5")
	play(t, g, 4*time.Second, "o11", "m9")

	assert.Equal(t, []map[string]string{{
		"game_id": g.ID.String(), "ply": "1", "seat": "0", "name": "Ada", "player_id": g.Seats[0].Player.ID.String(),
		"from": "d5", "to": "e5", "path": "d5-e5", "jumps": "0", "played_at_utc": "2026-03-14 09:26:54", "elapsed_ms": "1500",
	}, {
		"game_id": g.ID.String(), "ply": "2", "seat": "1", "name": "'=Bo", "player_id": g.Seats[1].Player.ID.String(),
		"from": "o11", "to": "m9", "path": "o11-m9", "jumps": "1", "played_at_utc": "2026-03-14 09:26:57", "elapsed_ms": "2500",
	}}, read(t, sheet.MovesHeader, sheet.AppendMoves(nil, g, game.Moves(g.Unsaved))))

	g.Imported = true
	assert.NotContains(t, read(t, sheet.MovesHeader, sheet.AppendMoves(nil, g, game.Moves(g.Unsaved)))[0], "elapsed_ms")
}

func TestANameIsChangedOnlyIfASpreadsheetWouldNotLeaveItAsText(t *testing.T) {
	cell := func(name string) string {
		return read(t, sheet.GamesHeader, sheet.AppendSeats(nil, newGame(t, engine.Two, name)))[0]["name"]
	}
	for _, name := range []string{"Zoë", "陈波", "محمد", "🎉 Bo", `Ada "the, first"`, "a;b", "May", "Mark 2", "Ada99", "Truely", "a=b"} {
		assert.Equal(t, name, cell(name))
	}
	for _, name := range []string{
		"=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", "\t1", " =1", `"=1`, "'tis", "007", "1e5", "１２３", ".5", "(1)", "$5", "#N/A",
		"1/2", "2026-01-02", "12:30", "3月4日", "TRUE", "false", "May 5", "SEPT2", "march-2020",
	} {
		assert.Equal(t, "'"+name, cell(name))
	}
	assert.Equal(t, `a;'=1;' "@b`, cell(`a;=1; "@b`))
	assert.Contains(t, string(sheet.AppendSeats(nil, newGame(t, engine.Two, "a;b"))), `,"a;b",`)
}
