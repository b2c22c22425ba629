package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// exportedGame is what an import needs of the game in a line of GET /v1/exports/games.
type exportedGame struct {
	ID            string
	Rules         json.RawMessage
	StartPosition string `json:"start_position"`
	FirstSeat     *int   `json:"first_seat"`
	StartedAt     string `json:"started_at"`
	Imported      bool
	Seats         []exportedSeat
	Ply           int
	Position      string
	AbortReason   string `json:"abort_reason"`
	AbortedBySeat *int   `json:"aborted_by_seat"`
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
func (r *jsonReader) readExport(raw json.RawMessage) error {
	var g exportedGame
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(raw, &g)); ok {
		return refuse(r.line, "the game's field %s cannot be %s; send its line as it was exported", bad.Field, quote(bad.Value))
	}
	if len(g.Seats) >= seatTags {
		return r.errForeign(raw)
	}
	if moves := plies(r.entries); g.Ply != moves {
		return refuse(r.line, "the game has %d moves, but its list has %d; export it again", g.Ply, moves)
	}
	r.addTag(tagGame, g.ID)
	r.readRules(g.Rules)
	r.addTag(tagStart, g.StartPosition)
	if g.FirstSeat != nil {
		r.addTag(tagFirstSeat, strconv.Itoa(*g.FirstSeat))
	}
	if !g.Imported {
		r.addTag(tagDate, g.StartedAt)
	}
	for i, s := range g.Seats {
		r.addSeat(i, s)
	}
	if g.Result != nil {
		r.addTag(tagResult, describe(g.Result.Reason, g.Result.Ranks))
	}
	if g.AbortedBySeat != nil {
		r.addTag(tagTermination, terminationOf(g.AbortReason, engine.Seat(*g.AbortedBySeat)))
	} else {
		r.addTag(tagTermination, terminationOf(g.AbortReason, engine.NoSeat))
	}
	h, err := readHeader(&r.draft)
	if err != nil {
		return err
	}
	if len(r.entries) > g.Ply { // its events say when seats left, and how it ended
		r.dropTeammates(h)
		return nil
	}
	if err := r.placeLeavings(h, g); err != nil {
		return err
	}
	if g.Result != nil && g.Result.Reason == game.Agreed {
		r.entries = append(r.entries, entry{line: r.line, text: drawLine, result: &result{reason: game.Agreed}})
	}
	return nil
}

// dropTeammates keeps one leaving for each side, since a seat takes its teammate out with it.
func (r *jsonReader) dropTeammates(h *header) {
	side := func(e entry) int { return h.Rules.Layout.Side(h.names[key(e.who)]) }
	r.entries = slices.CompactFunc(r.entries, func(a, b entry) bool { return a.leaves != "" && b.leaves != "" && side(a) == side(b) })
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

// placeLeavings puts the resignations and timeouts among the moves. An export says who left but not when, so each seat
// leaves as late as the moves and the ranks allow.
func (r *jsonReader) placeLeavings(h *header, g exportedGame) error {
	game, err := engine.NewGame(h.Rules, h.Start, h.FirstSeat)
	if err != nil {
		return nil //nolint:nilerr // the importer refuses it, and names the tag
	}
	moves, leavers := r.entries, g.leavers(h, r.entries)
	r.entries = nil
	leave := func() {
		seat := leavers[0]
		leavers = leavers[1:]
		if why := g.Seats[seat].OutReason; game.Leave(seat, why) == nil { // it fails for the teammate of one that has left
			r.addLeaving(fmt.Sprint("seat ", seat), why)
		}
	}
	for i, move := range moves {
		for len(leavers) > 0 && !g.allows(game, move.path) {
			leave()
		}
		if !step(&game, move.path) {
			r.entries = append(r.entries, moves[i:]...)
			return nil // the importer refuses it, and says why
		}
		r.entries = append(r.entries, move)
	}
	for len(leavers) > 0 {
		leave()
	}
	if game.Position().String() != g.Position {
		return refuse(r.line, "the moves do not lead to the game's position; export it again, or send its record")
	}
	return nil
}

// leavers returns the seats that resigned or timed out, in the order that they did: the worst rank first, and in a game
// without ranks, the first to miss a turn.
func (g exportedGame) leavers(h *header, moves []entry) (seats []engine.Seat) {
	lastTurn := map[string]int{}
	for place := range h.Seats {
		seat := h.inTurn(place)
		if int(seat) < len(g.Seats) && leavingVerbs[g.Seats[seat].OutReason] != "" {
			seats = append(seats, seat)
		}
	}
	for i, move := range moves {
		lastTurn[move.who] = i + 1
	}
	slices.SortStableFunc(seats, func(a, b engine.Seat) int {
		return cmp.Or(g.Seats[b].Rank-g.Seats[a].Rank, lastTurn[fmt.Sprint("seat ", a)]-lastTurn[fmt.Sprint("seat ", b)])
	})
	return seats
}

// allows reports whether a move can be played before the next seat leaves: it is legal, and decides nothing too soon.
func (g exportedGame) allows(game engine.Game, path engine.Path) bool {
	if !step(&game, path) {
		return false
	}
	for i, s := range g.Seats {
		now := game.State().Seats[i]
		wrongLeaving := now.Out != s.OutReason && (game.Over() || now.Out != "")
		wrongRank := now.Rank != s.Rank && now.Rank != 0 && s.Rank != 0
		if wrongLeaving || wrongRank {
			return false
		}
	}
	return true
}
