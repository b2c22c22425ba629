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
	var lost []entry // the moves of the comments that look like lines of the record
	for _, c := range comments {
		// The next move number, if there is one, shows whether a line is missing.
		skipped := amid && next[0].number > c.number+1
		if amid && !skipped && (next[0].number != 0 || !c.unbounded) {
			continue
		}
		if r.searched += len(c.text); r.searched > maxSearchedBytes {
			return invalid(c.line, "more than %d bytes of comments would have to be searched for moves; shorten them", maxSearchedBytes)
		}
		q := c.quotation()
		if !amid {
			if err := r.checkLastComment(game, q); err != nil {
				return err
			}
		}
		if !q.supposed && (q.unbounded && q.bare || q.numbered && (skipped || q.unbounded)) {
			lost = append(lost, q.moves...)
		}
	}
	if amid && lost != nil {
		lost = append(lost, next[0]) // they count only if the game goes on as well with them
	}
	return r.checkLostLines(game, lost)
}

func (r *replay) checkLostLines(game engine.Game, moves []entry) error {
	if len(moves) < 2 {
		return nil
	}
	if game.State().Ply == 0 {
		game = r.opening(moves)
	}
	if legalRun(game, moves) == len(moves) {
		return errHidden(moves[0].line, moves[0].text)
	}
	return nil
}

// checkLastComment looks at a comment that no move follows. A result or a leaving after the moves says that they are
// all there, so then it takes more to doubt it.
func (r *replay) checkLastComment(game engine.Game, q quotation) error {
	first := game.State().Ply == 0
	if r.lastMove >= 0 && q.bare {
		q = q.after(r.entries[r.lastMove].path.Move())
	}
	if first && q.moves != nil {
		game = r.opening(q.moves)
	}
	run := legalRun(game, q.moves)
	closed, vouched := r.ending()
	switch {
	case r.lastMove >= 0 && !r.entries[r.lastMove].indexed && q.isTally():
		return nil
	case q.endsText && !first && (!q.supposed && startsAny(game, q.moves) || lostEnding.MatchString(q.text)):
		return errLineEnds(q)
	case jsonMove.MatchString(q.text):
		return invalid(q.line, "moves in JSON are mixed with text, where braces mark a comment; send only the JSON, or only text")
	case first && !q.supposed && len(q.moves) > 0 && (q.bare || q.numbered || q.endsText) && !q.moves[0].indexed:
		// With no moves outside comments, even mistyped ones count.
	case q.bare && q.unbounded && q.number > 0 && q.firstNumber > q.number && len(q.moves) > 0:
		// So they do on a line that has the next number.
	case run == 0, q.supposed, closed && !q.unbounded && !q.bare, vouched && run == 1 && !q.numbered:
		return nil
	}
	if q.endsText {
		return errLineEnds(q)
	}
	return errHidden(q.line, q.moves[0].text)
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

func errHidden(line int, move string) error {
	return invalid(line, "the moves from %s on are inside comments or unknown tags, and would be lost; write them outside, "+
		"as in 1. d5-e5, or else as {not played: d5-e5}", quote(move))
}

func errLineEnds(q quotation) error {
	return invalid(q.line, "the line ends were dropped, so the moves in %s are inside a comment, and would be lost; %s",
		quote(q.text), keepLineEnds)
}
