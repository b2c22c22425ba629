package record

import (
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
)

// settle ends a game as its stated result implies, if the moves have not ended it, and refuses a result that is not so.
func (r *replay) settle() error {
	claims := r.results
	if t, ok := r.header.tags[tagResult]; ok {
		claims = append(claims, claim{line: t.line, text: t.value})
	}
	if len(claims) == 0 {
		r.heedRemarks()
		return nil
	}
	outcomes := make([]outcome, len(claims))
	why := r.likelyReason()
	for i, c := range claims {
		var err error
		if outcomes[i], err = c.read(&r.roster); err != nil {
			return err
		}
		if !outcomes[i].fitsLength(r.game.State()) {
			return invalid(c.line, "the result is given as %s, but the record has %d moves; add any that are missing, "+
				"or remove the number", quote(c.text), r.game.State().Ply)
		}
		why = outcomes[i].leavingOr(why)
	}
	for i, o := range outcomes {
		// The line that ends a written record shows that it is whole.
		if isDrawLine := i < len(r.results) && o.reason == string(match.Agreed); isDrawLine || r.mayConclude(o) {
			r.concludeDraw(o)
			r.conclude(o, why)
		}
	}
	state := r.game.State()
	ranks := ranksOf(state, len(r.Seats))
	for i, c := range claims {
		switch {
		case outcomes[i].holds(state.Ending, ranks):
		case state.Ending == "":
			return invalid(c.line, `the result is given as %s, but the moves stop before the game's end; `+
				`add the missing moves or a line such as "seat 1 resigns", or remove the result`, quote(c.text))
		default:
			return invalid(c.line, "the result is given as %s, but the record leads to %q; correct one of them",
				quote(c.text), describe(state.Ending, ranks))
		}
	}
	return nil
}

// heedRemarks ends a game that has no stated result, if a comment above or below the moves is nothing but a result.
// A comment need not be true, so one that does not fit is passed over.
func (r *replay) heedRemarks() {
	firstMove := slices.IndexFunc(r.entries, entry.isPlainMove)
	why, read := r.likelyReason(), 0
	for _, c := range slices.Backward(r.comments) {
		if c.before > firstMove && c.before <= r.lastMove {
			continue
		}
		if read++; read > maxProseLines {
			return
		}
		for _, said := range resultsIn(c.text) {
			if said.isMove() && !r.namesHoles() {
				continue // among indexes, 1-0 may be a move
			}
			o, err := claim{line: c.line, text: said.text}.read(&r.roster)
			if err == nil && o.fitsLength(r.game.State()) && r.mayConclude(o) {
				r.conclude(o, o.leavingOr(why))
			}
		}
	}
}

// resultsIn returns the entries of a plain text that has only results and leavings.
func resultsIn(text string) []entry {
	var s scanner
	if len(text) > maxMoveBytes || strings.Contains(text, "?") || s.scanEntries(strings.Trim(text, "#)")) != nil ||
		s.unread != nil || slices.ContainsFunc(s.entries, entry.isPlainMove) {
		return nil
	}
	return s.entries
}

// leavingOr returns why the outcome says that the losers left, or else a default.
func (o outcome) leavingOr(why engine.Ending) engine.Ending {
	if stated := engine.Ending(o.reason); stated == engine.Timeout || stated == engine.Resigned {
		return stated
	}
	return why
}

var toldOfTimeout = regexp.MustCompile(`on time|timed? ?out|out of time|^time\b`)

// likelyReason is why the losers left, if the result does not say: they resigned, unless the Termination tag or a comment
// after the moves says that their time ran out.
func (r *replay) likelyReason() engine.Ending {
	if slices.ContainsFunc(r.comments, func(c comment) bool {
		return c.before > r.lastMove && toldOfTimeout.MatchString(head(c.text, maxTextBytes))
	}) {
		return engine.Timeout
	}
	return leavingReason(plain(r.optional[fold(tagTermination)].value))
}

// mayConclude reports whether a result may stand for the leavings that a record does not have.
func (r *replay) mayConclude(o outcome) bool {
	_, isWritten := r.header.tags[tagFormat]
	_, chessLike := r.optional["white"]
	switch {
	case r.game.State().Ply == 0:
		return false // the moves are missing
	case isWritten && uuid.Validate(r.optional[fold(tagGame)].value) == nil:
		return false // Write leaves out no leaving, so this was cut short
	case chessLike && r.FirstSeat != 0 && o.ranks != nil && o.reason == "" && slices.Max(o.ranks) > 1:
		return false // 1-0 could be a win for White or for seat 0
	}
	return true
}

// conclude has the losers leave, the last first, if that and no other order gives the outcome.
func (r *replay) conclude(o outcome, why engine.Ending) {
	game, running := r.fork()
	if !running {
		return
	}
	var left []engine.Seat
	for !game.Over() {
		seat := o.nextToLeave(r.Rules.Layout, game.State())
		if seat == engine.NoSeat || game.Leave(seat, why) != nil {
			return
		}
		left = append(left, seat)
	}
	if o.holds(why, ranksOf(game.State(), len(r.Seats))) {
		for _, seat := range left {
			_ = r.game.Retire(seat, why) // the fork has allowed it
		}
	}
}

// nextToLeave returns the racing seat that the outcome puts last, or NoSeat if it does not say.
func (o outcome) nextToLeave(layout engine.Layout, state engine.State) engine.Seat {
	last := engine.NoSeat
	for seat := range engine.Seat(layout.Seats()) {
		switch s := state.Seats[seat]; {
		case s.Home, s.Out != "":
		case seat == o.loser:
			return seat
		case len(o.ranks) == layout.Seats():
			if last == engine.NoSeat || o.ranks[seat] > o.ranks[last] {
				last = seat
			}
		case o.winner != engine.NoSeat && layout.Side(seat) != layout.Side(o.winner):
			if last != engine.NoSeat && layout.Side(last) != layout.Side(seat) {
				return engine.NoSeat
			}
			last = seat
		}
	}
	return last
}

// ranksOf returns each seat's rank, or nil if the game has not ended.
func ranksOf(state engine.State, seats int) (ranks []int) {
	if state.Ending == "" {
		return nil
	}
	for _, s := range state.Seats[:seats] {
		ranks = append(ranks, s.Rank)
	}
	return ranks
}
