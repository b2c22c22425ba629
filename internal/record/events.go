package record

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// The keys of the types of event, in a server's own logs and in engines'. Any other type could change the game, so it is refused.
var (
	moveEvents  = []string{"", "move", "moved", "ply", "turn", "step", "jump"}
	startEvents = []string{"created", "start", "gamestart", "newgame", "header", "meta", "config", "setup"}
	endEvents   = []string{"finished", "end", "gameend", "gameover", "result"}
	idleEvents  = []string{
		"joined", "botseated", "started", "seathome", "clockresumed", "rematch", "offered", "offeraccepted", "offerclosed",
		"info", "eval", "search", "stats", "debug", "chat", "comment",
	}
)

// readEvent reads an event, or a move as an object, a text or a list of holes.
func (r *jsonReader) readEvent(v value, o object) {
	move := o
	if !v.isObject() {
		move.Path = v
	} else if o.Move.isObject() {
		move = o.Move.object()
	}
	switch kind, begun := o.kind(), len(r.entries) > 0; {
	case o.list() != "":
		r.fail("this is a list of games; %s", oneGame)
	case slices.Contains(moveEvents, kind) && cmp.Or(move.Path, move.From, move.Move) != "":
		if r.complete {
			r.fail("a move comes after the game's end; %s", oneGame)
		}
		if ply, err := strconv.Atoi(string(cmp.Or(o.Ply, move.Ply))); err == nil {
			r.addNumber(ply, true)
		}
		if move.From == "" { // beside its ends, a move may be in another notation
			move.Path = cmp.Or(move.Path, move.Move)
		}
		r.addMove(cmp.Or(o.mover(), move.mover()), string(move.Path), string(move.From), string(move.To))
	case o.Seats != "" && o.Position != "":
		r.fail("this is a game without its moves; send its record, or its line of an export")
	case slices.Contains(startEvents, kind) && (begun || r.complete):
		r.fail("another game starts here; %s", oneGame)
	case slices.Contains(startEvents, kind), kind == "" && r.values == 1:
		r.readSettings(v, o)
	case slices.Contains(endEvents, kind), kind == "" && cmp.Or(o.Winner, o.Result) != "":
		r.readEnd(o)
	case kind == "seatout":
		r.addLeaving(o.mover(), engine.Ending(o.Reason))
	case leavingIn(kind) != "" && o.mover() != "":
		r.addLeaving(r.asSeat(o.mover()), leavingIn(kind))
	case kind == "takenback":
		r.takeBack(string(o.Ply))
	case kind == "aborted":
		r.addCallOff(string(o.Reason), o.Seat)
		r.complete = true
	case slices.Contains(idleEvents, kind), kind == "left" && !begun: // later, it could mean a resignation
	default:
		r.failForeign(v)
	}
}

// addField makes a tag of a field that has a plain value.
func (r *jsonReader) addField(name string, v value) {
	if v != "" && !v.isObject() && !v.isList() {
		r.addTag(name, string(v))
	}
}

// addLeaving leaves out what follows from the rules, such as a stall.
func (r *jsonReader) addLeaving(who string, why engine.Ending) {
	if verb := leavingVerbs[why]; verb != "" {
		r.add(entry{text: who + " " + verb, who: who, leaves: why})
	}
}

func (r *jsonReader) addCallOff(abortReason string, seat value) {
	by, err := strconv.Atoi(string(seat))
	if err != nil {
		by = int(engine.NoSeat)
	}
	r.addField(tagTermination, value(terminationOf(abortReason, engine.Seat(by))))
}

// leavingIn returns the leaving that a type or a reason names, or "".
func leavingIn(word string) engine.Ending {
	switch word = key(word); {
	case strings.Contains(word, "resign"):
		return engine.Resigned
	case strings.Contains(word, "timeout"):
		return engine.Timeout
	}
	return ""
}

// takeBack withdraws the moves after a ply.
func (r *jsonReader) takeBack(toPly string) {
	ply, err := strconv.Atoi(toPly)
	moves := plies(r.entries)
	if err != nil || ply < 0 || ply >= moves {
		r.fail("a takeback goes back to ply %s, but there are %d moves", quote(toPly), moves)
		return
	}
	for ; moves > ply; r.entries = r.entries[:len(r.entries)-1] {
		moves -= plies(r.entries[len(r.entries)-1:])
	}
	r.numbers = numbering{}
}

// readSettings takes the fields that are named as tags are, those of an object of rules, and those of a CCERL log.
func (r *jsonReader) readSettings(v value, o object) {
	r.readRules(o.Rules)
	for name, field := range r.members(v) {
		switch name = key(head(name, maxTokenBytes)); {
		case name == "initialcells": // its marbles are numbered by player, and ours by corner
			r.addField(tagStart, value(strings.ReplaceAll(string(field), "1", "3")))
		case name == "initialplayer":
			r.addField(tagFirstSeat, field)
		case name == "ruleprofile" && strings.HasSuffix(string(field), "-LG-v2"):
			r.addTag(tagAntiSpoiling, "true")
		case name == "maxplies" && o.TurnLimit == "": // the log draws there, so our limit, which ranks by distance, must be later
			const highest = 1000
			if limit, _ := strconv.Atoi(string(field)); limit/2+1 > engine.DefaultRules(engine.Two).TurnLimit {
				r.addTag(tagTurnLimit, strconv.Itoa(min(limit/2+1, highest)))
			}
		case name == "p0", name == "p1" && o.P0 != "": // an engine's name may be a long path to its weights
			letters := []rune(head(string(field), maxTokenBytes))
			r.addField("Seat"+name[1:], value(letters[:min(len(letters), game.MaxNameLength)]))
		case name == key(tagResult), name == key(tagFormat):
		case properNames[name] != "", name == "variant", name == "rules":
			r.addField(name, field)
		}
	}
}

func (r *jsonReader) readRules(rules value) {
	for name, field := range r.members(rules) {
		r.addField(name, field)
	}
}

// readEnd takes the result from a log's last event, or from the object around a list of moves.
func (r *jsonReader) readEnd(o object) {
	r.complete = true
	moves, reason := plies(r.entries), string(o.Reason)
	if stated, err := strconv.Atoi(string(o.Plies)); err == nil && stated != moves && stated != r.numbers.last+1 {
		r.fail("the game has %d moves, but the log has %d; add those that are missing", stated, moves)
	}
	r.addField(tagResult, o.Result)
	if reason == "anti_block_goal_full" {
		r.addTag(tagAntiSpoiling, "true")
	}
	var ours struct{ Ranks []int }
	switch {
	case json.Unmarshal([]byte(head(string(o.Result), maxTagBytes)), &ours) == nil && ours.Ranks != nil, reason == string(game.Agreed):
		r.add(entry{text: describe(engine.Ending(reason), ours.Ranks), result: &result{reason: engine.Ending(reason), ranks: ours.Ranks}})
	case o.Draw == "true", key(string(o.Winner)) == "draw":
		r.add(entry{text: "draw", result: &result{ranks: drawRanks, rule: reason}})
	case o.Winner != "" && o.Winner != "-1":
		who := r.asSeat(playerName(string(o.Winner)))
		e := entry{text: who + " wins", who: who, result: &result{wins: true, reason: leavingIn(reason)}}
		if reason == "all_pieces_in_goal" || reason == "anti_block_goal_full" || reason == string(engine.Home) {
			e.text, e.result.reason = e.text+" by "+reason, engine.Home
		}
		r.add(e)
	}
}

// asSeat takes a player's number for a seat's, unless the moves show how the log counts its players.
func (r *jsonReader) asSeat(name string) string {
	n, numbered := strings.CutPrefix(name, "player ")
	if numbered && (len(r.entries) == 0 || !strings.HasPrefix(r.entries[0].who, "player ")) {
		return "seat " + n
	}
	return name
}
