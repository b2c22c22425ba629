package record

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
)

// draft is what a record says, before the rules have been asked about any of it. Text, tables and JSON all fill it in
// through its methods, so they share one set of checks.
type draft struct {
	tags    map[string]tag // by their proper names
	entries []entry
	export  *exportedGame // if the record is a line of an export

	line int   // that is being read
	err  error // the first refusal, at which readers stop

	tagCount int
	skipped  bool // a tag, a title or a comment was passed over
	numbers  numbering
}

// tag is a [Name "value"] pair, as it was written.
type tag struct {
	line        int
	name, value string
}

// entry is a move, a seat's leaving, or a result. 1-0 and 0-1 have both a path and a result, as they are moves in indexes too.
type entry struct {
	line int
	text string
	who  string // the name that it gives for the seat that moves, leaves, wins or loses

	path   engine.Path
	leaves engine.Ending
	result *result
}

func (e entry) isMove() bool { return e.path != nil && e.result == nil }

func plies(entries []entry) (n int) {
	for _, e := range entries {
		if e.path != nil {
			n++
		}
	}
	return n
}

// fail refuses the record at the current line, unless it has been refused already.
func (d *draft) fail(format string, args ...any) {
	if d.err == nil {
		d.err = refuse(d.line, format, args...)
	}
}

func (d *draft) addTag(name, value string) {
	t, proper := tag{line: d.line, name: head(name, 40), value: value}, properNames[key(name)]
	first, doubled := d.tags[proper]
	switch d.tagCount++; {
	case d.tagCount > maxTags, len(value) > maxTagBytes:
		d.fail("a record has at most %d tags, of %d bytes each", maxTags, maxTagBytes)
	case proper == "" && misspelt(t) != "":
		d.fail("the tag %s is unknown, and ignoring it could change the game; use %s, or remove it", t.name, misspelt(t))
	case proper == "":
		d.skipped = true
	case doubled && first.value != value:
		d.fail("the tag %s is on line %d too; give it once, and %s", proper, first.line, oneGame)
	case proper == tagFormat && formatProblem(value) != "": // at once, as a later version may have another grammar
		d.fail("the format %s %s", quote(value), formatProblem(value))
	case !doubled:
		d.tags[proper] = t
	}
}

func (d *draft) add(e entry) {
	if len(d.entries) == maxEntries {
		d.fail("a record has at most %d moves, leavings and results; %s", maxEntries, oneGame)
	}
	e.line = d.line
	d.entries = append(d.entries, e)
}

// addMove takes a move that a row of a table or an object of JSON gives whole, by its ends, or in both ways.
func (d *draft) addMove(who, whole, from, to string) {
	if from != "" || to != "" {
		ends := d.readMove(from + "-" + to)
		if whole == "" {
			whole = ends.text
		} else if move := d.readMove(whole); d.err == nil && move.path.Move() != ends.path.Move() {
			d.fail("the move %s does not agree with its ends, %s", quote(move.text), quote(ends.text))
		}
	}
	move := d.readMove(whole)
	move.who = who
	d.add(move)
}

func (d *draft) readMove(text string) entry {
	text = strings.Trim(tidy(joinList(text)), " !?`*")
	if text == "" || matchAt(movePattern, text) != text {
		d.fail("cannot read the move %s; name holes as d5, or by their indexes from 0 to 120", quote(text))
		return entry{}
	}
	return entry{text: text, path: pathOf(text)}
}

// numbering follows a record's move numbers, which may count rounds or plies.
type numbering struct {
	seen                bool
	last                int
	entries             int  // that the draft had at the last number
	notRounds, notPlies bool // what the numbers so far cannot be counting
}

// addNumber refuses a move number that shows lines to be lost or out of order, or a second game to have begun.
// One that is not marked, by a full stop or the like, could be a hole's index that lost its dash.
func (d *draft) addNumber(n int, marked bool) {
	was, now := d.numbers, numbering{seen: true, last: n, entries: len(d.entries)}
	since := d.entries[was.entries:]
	if was.seen {
		now.notRounds = was.notRounds || n != was.last+1 && (n != was.last || !marked)
		now.notPlies = was.notPlies || n != was.last+plies(since)
	}
	d.numbers = now
	opens := !was.seen && !slices.ContainsFunc(since, entry.isMove)
	switch {
	case was.seen && len(since) > 0 && (!now.notRounds || !now.notPlies), opens && n == 1:
	case !marked:
		d.fail("%d is neither the next move number nor a move; join a move's holes with dashes, as in 6-14, and %s", n, oneGame)
	case opens && n > 1 && d.tags[tagStart].name == "":
		d.fail("the first move has the number %d; add the moves before it, or a %s tag", n, tagStart)
	case !was.seen:
	case len(since) == 0:
		d.fail("there is no move between the move numbers %d and %d", was.last, n)
	default:
		d.fail("move number %d follows %d; look for missing lines, and %s", n, was.last, oneGame)
	}
}

// playerName makes a name of a cell or a field that gives a player by number.
func playerName(text string) string {
	if _, err := strconv.Atoi(text); err == nil {
		return "player " + text
	}
	return text
}
