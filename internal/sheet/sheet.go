// Package sheet writes games as CSV files that a spreadsheet opens as they are meant.
//
// Times are in UTC, in a form that spreadsheets read as a date and that also sorts as text. A cell that does not apply is empty.
package sheet

import (
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// Without a byte order mark, Excel reads a file in the computer's legacy encoding.
const byteOrderMark = "\ufeff"

// The first line of each file.
const (
	GamesHeader = byteOrderMark + "game_id,created_at_utc,finished_at_utc,status,layout,moves,reason," +
		"seat,name,result,rank,team,color,distance,out_reason,rating_before,rating_after,player_id,bot_level," +
		"board,extended_jumps,rated,visibility,imported,tournament_id\r\n"
	MovesHeader = byteOrderMark + "game_id,ply,seat,name,player_id,from,to,path,jumps,played_at_utc,elapsed_ms\r\n"
)

// AppendSeats adds a row under [GamesHeader] for each seat of a game.
func AppendSeats(b []byte, g *game.Game) []byte {
	for i, s := range g.Seats {
		seat, state := engine.Seat(i), g.State.Seats[i]
		var team, color, distance, before, after string
		if g.Rules.Layout == engine.SixTeams {
			team = strconv.Itoa(g.Rules.Layout.Side(seat))
		}
		if len(s.Colors) > 0 {
			color = string(s.Colors[0])
		}
		if state.Out == "" { // or its marbles are gone, and it would seem to be home
			distance = strconv.Itoa(g.Rules.Distance(g.State.Position, seat))
		}
		if s.Rating != nil {
			before, after = strconv.FormatFloat(s.Rating.Before, 'f', 2, 64), strconv.FormatFloat(s.Rating.After, 'f', 2, 64)
		}
		name, playerID := occupant(s)
		b = appendRow(b, g.ID.String(), timeCell(g.CreatedAt), timeCell(g.FinishedAt), string(g.Status), string(g.Rules.Layout),
			strconv.Itoa(g.State.Ply), string(g.State.Ending),
			strconv.Itoa(i), name, result(g, seat), nonZero(state.Rank), team, color,
			distance, string(state.Out), before, after, playerID, nonZero(s.BotLevel),
			string(g.Rules.Board), strconv.FormatBool(g.Rules.ExtendedJumps), strconv.FormatBool(g.Rated), string(g.Visibility),
			strconv.FormatBool(g.Imported), idCell(g.Tournament.ID))
	}
	return b
}

// AppendMoves adds a row under [MovesHeader] for each move of a game.
func AppendMoves(b []byte, g *game.Game, moves []game.Move) []byte {
	var names, playerIDs [6]string
	for i, s := range g.Seats {
		names[i], playerIDs[i] = occupant(s)
	}
	id, previous := g.ID.String(), g.StartedAt
	for _, m := range moves {
		var playedAt, elapsed string
		if !g.Imported { // or its moves have the time of the import
			playedAt, elapsed = timeCell(m.PlayedAt), strconv.FormatInt(m.PlayedAt.Sub(previous).Milliseconds(), 10)
		}
		ends := m.Path.Move()
		b = appendRow(b, id, strconv.Itoa(m.Ply), strconv.Itoa(int(m.Seat)), names[m.Seat], playerIDs[m.Seat],
			ends.From.String(), ends.To.String(), m.Path.String(), strconv.Itoa(len(m.Path.Over())), playedAt, elapsed)
		previous = m.PlayedAt
	}
	return b
}

// AppendFailure adds the last row of a file that lacks some of its games.
// It has only one cell, so that a strict reader of CSV refuses the file.
func AppendFailure(b []byte, detail string) []byte {
	return appendRow(b, textCell("ERROR: this file is incomplete. "+detail))
}

// occupant returns the cells that say who has a seat.
func occupant(s game.Seat) (name, playerID string) {
	if s.Player != nil {
		playerID = s.Player.ID.String()
	}
	return textCell(s.Name()), playerID
}

func result(g *game.Game, seat engine.Seat) string {
	switch {
	case g.Status != game.Finished:
		return ""
	case g.State.Seats[seat].Rank != 1:
		return "lost"
	case g.IsDrawn():
		return "drawn"
	default:
		return "won"
	}
}

// appendRow takes cells that are quoted already, if they need it. encoding/csv would leave a semicolon unquoted,
// and LibreOffice splits a cell there.
func appendRow(b []byte, cells ...string) []byte {
	for _, cell := range cells {
		b = append(append(b, cell...), ',')
	}
	return append(b[:len(b)-1], "\r\n"...)
}

func timeCell(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.DateTime)
}

func idCell(id uuid.UUID) string {
	if id == uuid.Nil {
		return ""
	}
	return id.String()
}

func nonZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
