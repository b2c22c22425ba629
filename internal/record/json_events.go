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

func (o object) kind() string { return key(o.text("type", "event")) }

func (r *jsonReader) readEvent(o object, raw json.RawMessage) error {
	move := o
	if inner := objectOf(o["move"]); inner != nil {
		move = inner
	}
	switch kind, begun := o.kind(), len(r.entries) > 0; {
	case slices.Contains(moveEvents, kind) && move.move() != "":
		return r.addMove(move.move(), cmp.Or(o.mover(), move.mover()), move.ends(), cmp.Or(o.text("ply"), move.text("ply")))
	case o["seats"] != nil && o["position"] != nil:
		return refuse(r.line, "this is a game without its moves; send its record, or its line of an export")
	case slices.Contains(startEvents, kind) && (begun || r.complete):
		return refuse(r.line, "another game starts here; %s", oneGame)
	case slices.Contains(startEvents, kind), kind == "" && r.values == 1:
		r.readSettings(o)
	case slices.Contains(endEvents, kind), kind == "" && (o["winner"] != nil || o["result"] != nil):
		r.complete = true
		return r.readEnd(o)
	case kind == "seatout":
		r.addLeaving(o.mover(), engine.Ending(o.text("reason")))
	case leavingIn(kind) != "" && o.mover() != "":
		r.addLeaving(r.asSeat(o.mover()), leavingIn(kind))
	case kind == "takenback":
		return r.takeBack(o.text("ply"))
	case kind == "aborted":
		by, err := strconv.Atoi(o.text("seat"))
		if err != nil {
			by = int(engine.NoSeat)
		}
		r.addTag(tagTermination, terminationOf(o.text("reason"), engine.Seat(by)))
		r.complete = true
	case slices.Contains(idleEvents, kind), kind == "left" && !begun: // later, it could mean a resignation
	default:
		return r.errForeign(raw)
	}
	return nil
}

// addMove takes a move's text, and whichever it has of a mover, a pair of ends and a ply.
func (r *jsonReader) addMove(text, who, ends, ply string) error {
	if text = plain(text); text == "" || wholeMatch(movePattern, text) != text {
		return refuse(r.line, "cannot read the move %s; name holes as d5, or by their indexes from 0 to 120", quote(text))
	}
	e := entry{line: r.line, text: text, who: who, path: pathOf(text)}
	switch {
	case r.complete:
		return refuse(r.line, "a move comes after the game's end; %s", oneGame)
	case ends != "" && pathOf(ends).Move() != e.path.Move():
		return refuse(r.line, "the move %s does not agree with its ends, %s", quote(text), quote(ends))
	}
	if n, err := strconv.Atoi(ply); err == nil {
		if err := r.numbers.check(number{value: n, marked: true}, r.line, &r.draft); err != nil {
			return err
		}
	}
	r.entries = append(r.entries, e)
	return nil
}

// addLeaving leaves out what follows from the rules, such as a stall.
func (r *jsonReader) addLeaving(who string, why engine.Ending) {
	if verb := leavingVerbs[why]; verb != "" {
		r.entries = append(r.entries, entry{line: r.line, text: who + " " + verb, who: who, leaves: why})
	}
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
func (r *jsonReader) takeBack(toPly string) error {
	ply, err := strconv.Atoi(toPly)
	moves := 0
	for i, e := range r.entries {
		if !e.isMove() {
			continue
		}
		if err == nil && moves == ply {
			r.entries, r.numbers = r.entries[:i], numbering{}
			return nil
		}
		moves++
	}
	return refuse(r.line, "a takeback goes back to ply %s, but there are %d moves", quote(toPly), moves)
}

// readSettings takes the fields that are named as tags are, those of an object of rules, and those of a CCERL log.
func (r *jsonReader) readSettings(o object) {
	r.readRules(o["rules"])
	for _, name := range o.names() {
		switch value := scalar(o[name]); {
		case name == "initialcells": // its marbles are numbered by player, and ours by corner
			r.addTag(tagStart, strings.ReplaceAll(value, "1", "3"))
		case name == "initialplayer":
			r.addTag(tagFirstSeat, value)
		case name == "ruleprofile" && strings.HasSuffix(value, "-LG-v2"):
			r.addTag(tagAntiSpoiling, "true")
		case name == "maxplies" && o["turnlimit"] == nil:
			r.outlast(value)
		case (name == "p0" || name == "p1") && o["p0"] != nil:
			r.addTag("Seat"+name[1:], shortLabel(value))
		case name == key(tagResult), name == key(tagFormat):
		case properNames[name] != "", name == "variant", name == "rules":
			r.addTag(name, value)
		}
	}
}

// shortLabel cuts an engine's name, which may be a path to its weights, to the length of a label.
func shortLabel(name string) string {
	letters := []rune(name)
	return string(letters[:min(len(letters), game.MaxNameLength)])
}

// outlast raises the turn limit past a log's own limit, at which it draws where ours would rank by distance.
func (r *jsonReader) outlast(maxPlies string) {
	const highest = 1000
	limit, _ := strconv.Atoi(maxPlies)
	if turns := limit/2 + 1; turns > engine.DefaultRules(engine.Two).TurnLimit {
		r.addTag(tagTurnLimit, strconv.Itoa(min(turns, highest)))
	}
}

func (r *jsonReader) readRules(raw json.RawMessage) {
	rules := objectOf(raw)
	for _, name := range rules.names()[:min(len(rules), maxTags+1)] {
		r.addTag(name, scalar(rules[name]))
	}
}

// readEnd takes the result from a log's last event, or from the object around a list of moves.
func (r *jsonReader) readEnd(o object) error {
	moves := plies(r.entries)
	if stated, err := strconv.Atoi(o.text("plies")); err == nil && stated != moves && stated != r.numbers.last+1 {
		return refuse(r.line, "the game has %d moves, but the log has %d; add those that are missing", stated, moves)
	}
	r.addTag(tagResult, o.text("result"))
	reason, winner := o.text("reason"), o.text("winner")
	if reason == "anti_block_goal_full" {
		r.addTag(tagAntiSpoiling, "true")
	}
	e := entry{line: r.line, text: "draw"}
	var ours struct{ Ranks []int }
	switch {
	case json.Unmarshal(o["result"], &ours) == nil && ours.Ranks != nil, reason == string(game.Agreed):
		e.text, e.result = describe(engine.Ending(reason), ours.Ranks), &result{reason: engine.Ending(reason), ranks: ours.Ranks}
	case o.text("draw") == "true", key(winner) == "draw":
		e.result = &result{ranks: drawRanks, rule: reason}
	case winner != "" && winner != "-1":
		winner = r.asSeat(playerName(winner))
		e.text, e.result = winner+" wins", &result{winner: winner, reason: leavingIn(reason)}
		if reason == "all_pieces_in_goal" || reason == "anti_block_goal_full" || reason == string(engine.Home) {
			e.text, e.result.reason = e.text+" by "+reason, engine.Home
		}
	default:
		return nil
	}
	r.entries = append(r.entries, e)
	return nil
}

// asSeat takes a player's number for a seat's, unless the moves show how the log counts its players.
func (r *jsonReader) asSeat(name string) string {
	n, numbered := strings.CutPrefix(name, "player ")
	if numbered && (len(r.entries) == 0 || !strings.HasPrefix(r.entries[0].who, "player ")) {
		return "seat " + n
	}
	return name
}
