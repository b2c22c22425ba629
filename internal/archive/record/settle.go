package record

import (
	"regexp"
	"slices"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
)

// settle ends a game as its stated result implies, if the moves have not ended it, and refuses a result that is not so.
func (r *replay) settle() error {
	claims := r.results
	if t, ok := r.header.tags[tagResult]; ok {
		claims = append(claims, claim{line: t.line, text: t.value})
	}
	outcomes := make([]outcome, len(claims))
	why := r.likelyReason()
	for i, c := range claims {
		var err error
		if outcomes[i], err = c.read(&r.roster); err != nil {
			return err
		}
		if stated := engine.Ending(outcomes[i].reason); stated == engine.Timeout || stated == engine.Resigned {
			why = stated
		}
	}
	for _, o := range outcomes {
		if r.mayConclude(o) {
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

var toldOfTimeout = regexp.MustCompile(`on time|timed? ?out|out of time|^time\b`)

// likelyReason is why the losers left, if the result does not say: they resigned, unless the Termination tag or a comment
// after the moves says that their time ran out.
func (r *replay) likelyReason() engine.Ending {
	if slices.ContainsFunc(r.comments, func(c comment) bool {
		return c.before > r.lastMove && toldOfTimeout.MatchString(head(c.text, maxTextBytes))
	}) {
		return engine.Timeout
	}
	return leavingReason(plain(r.optional["termination"].value))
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
	case chessLike && r.FirstSeat != 0 && o.ranks != nil && o.reason == "":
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
