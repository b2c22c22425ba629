package record

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// exportedGame is what an import needs of the game in a line of GET /v1/exports/games.
type exportedGame struct {
	line int

	ID            value
	Rules         value
	StartPosition value `json:"start_position"`
	FirstSeat     value `json:"first_seat"`
	StartedAt     value `json:"started_at"`
	Imported      bool
	Seats         []exportedSeat
	Ply           int
	Position      string
	AbortReason   string `json:"abort_reason"`
	AbortedBySeat value  `json:"aborted_by_seat"`
	Result        *struct {
		Reason engine.Ending
		Ranks  []int
	}
}

type exportedSeat struct {
	Label    string
	BotLevel int `json:"bot_level"`
	Player   *struct {
		Name    string
		Deleted bool
	}
	State     game.SeatState
	Sets      []struct{ Color string }
	OutReason engine.Ending `json:"out_reason"`
	Rank      int
}

// readExport adds a game, as a server shows it, to its moves or events, which have been read.
func (r *jsonReader) readExport(v value) {
	g := exportedGame{line: r.line}
	if err := json.Unmarshal([]byte(head(string(v), maxGameBytes)), &g); err != nil || len(g.Seats) >= seatTags {
		r.failForeign(v)
		return
	}
	if moves := plies(r.entries); g.Ply != moves {
		r.fail("the game has %d moves, but its list has %d; export it again", g.Ply, moves)
	}
	r.addField(tagGame, g.ID)
	r.readRules(g.Rules)
	r.addField(tagStart, g.StartPosition)
	r.addField(tagFirstSeat, g.FirstSeat)
	if !g.Imported {
		r.addField(tagDate, g.StartedAt)
	}
	for i, s := range g.Seats {
		r.addSeat(i, s)
	}
	if g.Result != nil {
		r.addTag(tagResult, describe(g.Result.Reason, g.Result.Ranks))
	}
	r.addCallOff(g.AbortReason, g.AbortedBySeat)
	if g.Result != nil && g.Result.Reason == game.Agreed {
		r.add(entry{text: drawLine, result: &result{reason: game.Agreed}})
	}
	r.export = &g
}

func (r *jsonReader) addSeat(i int, s exportedSeat) {
	seat := game.Seat{Label: s.Label, BotLevel: s.BotLevel, Invited: s.State == game.Invited}
	if s.Player != nil {
		seat.Player = &game.Player{Name: s.Player.Name, Deleted: s.Player.Deleted}
	}
	r.addTag(seatTag(i), nameOf(seat))
	var chosen []string
	for _, set := range s.Sets {
		chosen = append(chosen, set.Color)
	}
	r.addTag(colorsTag(i), strings.TrimSpace(strings.Join(chosen, " ")))
}

// leavers returns the seats that resigned or timed out, in the order that they did: the worst rank first, and in a game
// without ranks, the first to miss a turn.
func (g *exportedGame) leavers(h *header, entries []entry) (seats []engine.Seat) {
	for place := range h.Seats {
		if seat := h.inTurn(place); int(seat) < len(g.Seats) && leavingVerbs[g.Seats[seat].OutReason] != "" {
			seats = append(seats, seat)
		}
	}
	lastTurn := map[string]int{}
	for i, e := range entries {
		lastTurn[e.who] = i + 1
	}
	slices.SortStableFunc(seats, func(a, b engine.Seat) int {
		return cmp.Or(g.Seats[b].Rank-g.Seats[a].Rank, lastTurn[fmt.Sprint("seat ", a)]-lastTurn[fmt.Sprint("seat ", b)])
	})
	return seats
}

// leaveBefore takes out the seats that must have left before a move, or all that are to leave if there is no move.
// An export says who left but not when, so each seat leaves as late as the moves and the ranks allow.
func (r *replayer) leaveBefore(move engine.Path) {
	for ; len(r.leavers) > 0 && (move == nil || !r.allows(move)); r.leavers = r.leavers[1:] {
		_ = r.game.Retire(r.leavers[0], r.export.Seats[r.leavers[0]].OutReason) // it may have left with its teammate
	}
}

// allows reports whether a move can be played before the next seat leaves: it is legal, and decides nothing too soon.
func (r *replayer) allows(move engine.Path) bool {
	game, running := r.fork()
	if !running || !step(&game, move) {
		return false
	}
	for i, s := range r.export.Seats {
		now := game.State().Seats[i]
		wrongLeaving := now.Out != s.OutReason && (game.Over() || now.Out != "")
		wrongRank := now.Rank != s.Rank && now.Rank != 0 && s.Rank != 0
		if wrongLeaving || wrongRank {
			return false
		}
	}
	return true
}
