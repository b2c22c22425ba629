package record

import (
	"regexp"

	"github.com/sternhalma/sternhalma/engine"
)

var (
	jsonMove   = regexp.MustCompile(`"(?:from|path|moves)" ?:`)
	lostEnding = regexp.MustCompile(`seat ?\d (?:resign|time)|\pL(?:1-0|0-1)$`)
)

// checkComments refuses the comments before an entry, or after the last, if they read as the game's next moves.
func (r *replay) checkComments(comments []comment, before int) error {
	if len(comments) == 0 {
		return nil
	}
	game, running := r.fork()
	if !running {
		return nil
	}
	next := r.entries[before:]
	amid := before <= r.lastMove
	var (
		quotations []quotation
		continued  bool
	)
	for _, c := range comments {
		if amid && !skipsNumber(c, next[0]) && (next[0].number != 0 || !c.unbounded) {
			continue
		}
		if r.searched += len(c.text); r.searched > maxSearchedBytes {
			return invalid(c.line, "more than %d bytes of comments would have to be searched for moves; shorten them", maxSearchedBytes)
		}
		q := c.quotation(&r.roster)
		q.moves = r.sequel(game, q, continued)
		continued = continued || legalRun(game, q.moves) > 0
		quotations = append(quotations, q)
	}
	if amid {
		return r.checkLostLines(game, quotations, next[0])
	}
	return r.checkLastComments(game, quotations)
}

// skipsNumber reports whether the move number after a comment leaves room for a line.
func skipsNumber(c comment, next entry) bool { return next.number > c.number+1 }

// checkLostLines looks at comments that a move follows. Those that look like lines of the record count only if the game
// goes on as well with them.
func (r *replay) checkLostLines(game engine.Game, quotations []quotation, next entry) error {
	var lost []entry
	for _, q := range quotations {
		if skipsNumber(q.comment, next) && (q.numbered || r.latest != nil) || q.unbounded && (q.bare || q.numbered && q.leads) {
			lost = append(lost, q.moves...)
		}
	}
	if lost == nil {
		return nil
	}
	if r.latest == nil {
		game = r.opening(lost)
	}
	if legalRun(game, append(lost, next)) > len(lost) {
		return errHidden(lost[0])
	}
	return nil
}

// checkLastComments looks at comments that no move follows. Two moves in them that could be played next, one after the
// other, read as the game, whatever words surround them.
func (r *replay) checkLastComments(game engine.Game, quotations []quotation) error {
	var moves []entry
	for _, q := range quotations {
		if r.latest == nil && moves == nil && q.moves != nil {
			game = r.opening(q.moves)
		}
		if r.namesHoles() && q.isTally() {
			continue
		}
		if err := r.checkLastComment(game, q); err != nil {
			return err
		}
		if !r.isAnalysis(q) {
			moves = append(moves, q.moves...)
		}
	}
	run := playable(game, moves)
	switch {
	case len(run) < 2:
		return nil
	case quotations[len(quotations)-1].tookInLines():
		return errLineEnds(quotations[len(quotations)-1])
	}
	return errHidden(run[0])
}

// checkLastComment refuses a comment that is a line of the record, even if it has only one move.
func (r *replay) checkLastComment(game engine.Game, q quotation) error {
	_, vouched := r.ending()
	switch first := r.latest == nil; {
	case !first && (q.tookInLines() && startsAny(game, q.moves) || q.endsText && lostEnding.MatchString(q.text)):
		return errLineEnds(q)
	case jsonMove.MatchString(q.text):
		return invalid(q.line, "moves in JSON are mixed with text, where braces mark a comment; send only the JSON, or only text")
	case len(q.moves) == 0:
		return nil
	case first && (q.bare || q.numbered || q.endsText) && !q.moves[0].indexed:
		// With no moves outside comments, even mistyped ones count.
	case q.bare && q.unbounded && q.number > 0 && q.firstNumber > q.number:
		// So they do on a line that has the next number.
	case !q.bare && !q.tookInLines(), legalRun(game, q.moves) == 0, vouched && !q.numbered:
		return nil
	}
	if q.endsText {
		return errLineEnds(q)
	}
	return errHidden(q.moves[0])
}

// isAnalysis reports whether a comment is a sentence about a game that the record ends, as in {and wins by d5-e5…} 1-0.
func (r *replay) isAnalysis(q quotation) bool {
	closed, vouched := r.ending()
	return !q.bare && (closed && !q.unbounded || vouched && !q.numbered && !q.leads)
}

// playable returns those of some moves that can be played in their order, passing over the rest.
func playable(game engine.Game, moves []entry) (run []entry) {
	for _, move := range moves {
		if step(&game, move.path) {
			run = append(run, move)
		}
	}
	return run
}

// ending reports whether the entries end with a result or a leaving, and whether that says more than who won.
func (r *replay) ending() (closed, vouched bool) {
	if len(r.entries) == 0 {
		return false, false
	}
	e := r.entries[len(r.entries)-1]
	return !e.isPlainMove(), e.text == "*" || r.last >= 0 && r.entries[r.last].isLeaving()
}

// startsAny reports whether any part of some moves could be played next. Lines that were joined run moves together.
func startsAny(game engine.Game, moves []entry) bool {
	for _, move := range moves {
		for i := range len(move.path) - 1 {
			if trial := game; step(&trial, move.path[i:i+2]) {
				return true
			}
		}
	}
	return false
}

func errHidden(first entry) error {
	return invalid(first.line, "the moves from %s on are inside comments or unknown tags or fields, and would be lost; "+
		"write them outside, as in 1. d5-e5, or else as {%s d5-e5}", quote(first.text), notPlayed)
}

func errLineEnds(q quotation) error {
	return invalid(q.line, "the line ends were dropped, so the moves in %s are inside a comment, and would be lost; %s",
		quote(q.text), keepLineEnds)
}
