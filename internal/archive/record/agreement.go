package record

import (
	"fmt"
	"regexp"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
)

// Players can end a game in two ways that no move or leaving shows: by agreeing a draw, and by calling it off.

const (
	// drawLine ends the moves of a drawn game.
	drawLine   = "draw agreed"
	drawAgreed = `(?:draw agreed|agreed (?:to )?(?:a )?draw|drawn? by agreement)`
)

var (
	drawClaim = regexp.MustCompile(`^` + drawAgreed + `[.!]?$`)
	calledOff = regexp.MustCompile(`^called[ _-]off(?: by (.+?))?\.?$`)
)

// concludeDraw ends a running game by agreement, if the outcome says so or has the ranks that it gives.
func (r *replay) concludeDraw(o outcome) {
	drawn := match.Drawn(r.Rules.Layout, r.game.State())
	if (o.reason != "" || o.ranks != nil) && o.holds(match.Agreed, ranksOf(drawn, len(r.Seats))) {
		r.game.Draw()
	}
}

// terminationOf returns the Termination tag of a game that was called off, and "" for any other.
// A reader that does not know it takes the game for an unfinished one, so it needs no new format.
func terminationOf(abortReason string, by engine.Seat) string {
	switch {
	case abortReason != match.CalledOff:
		return ""
	case by == engine.NoSeat:
		return "called off"
	default:
		return fmt.Sprintf("called off by seat %d", by)
	}
}

// heedCallingOff reads that tag. Like all that only describe a game, it counts for as much as fits.
func (r *replay) heedCallingOff() {
	t := r.optional[fold(tagTermination)]
	if m := calledOff.FindStringSubmatch(squeeze(plain(t.value))); m != nil {
		by := engine.NoSeat
		if seat, err := r.roster.find(m[1], t.line); err == nil && m[1] != "" && int(seat) < len(r.Seats) {
			by = seat
		}
		r.game.CallOff(by)
	}
}
