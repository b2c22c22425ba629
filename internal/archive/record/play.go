package record

import (
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/match"
)

// replay takes a draft's entries through a game.
type replay struct {
	*header
	*draft

	game     *match.Importer
	roster   roster
	lastMove int     // the index of the last move, or -1
	last     int     // the index of the last move or leaving, or -1
	searched int     // bytes of comments
	results  []claim // that the entries so far have stated
	closing  *claim  // one of them that came after a move
	latest   *played // the last move so far
}

// played is a move, and the game before it.
type played struct {
	move   engine.Move
	before engine.State
}

func play(im *match.Importer, h *header, d *draft) error {
	r := &replay{header: h, draft: d, game: im, lastMove: -1, last: -1}
	r.roster = roster{header: h, seats: im.Seats(), movers: map[string]engine.Seat{}, everyMover: d.namesEveryMover()}
	for i, e := range d.entries {
		if e.isLeaving() || e.isPlainMove() {
			r.last = i
		}
		if e.isPlainMove() {
			r.lastMove = i
		}
	}
	comments := d.comments
	for i := range len(d.entries) + 1 {
		n := 0
		for n < len(comments) && comments[n].before == i {
			n++
		}
		if err := r.checkComments(comments[:n], i); err != nil {
			return err
		}
		if comments = comments[n:]; i == len(d.entries) {
			break
		}
		if err := r.playEntry(i); err != nil {
			return err
		}
	}
	if err := r.settle(); err != nil {
		return err
	}
	r.heedCallingOff()
	return nil
}

func (r *replay) playEntry(i int) error {
	e := r.entries[i]
	switch {
	case e.isLeaving():
		return r.leave(i)
	case e.isPlainMove():
		return r.move(i)
	case e.isMove():
		return r.playScore(i)
	}
	r.addResult(e)
	return nil
}

// addResult takes a result that stands above the moves, or below them.
func (r *replay) addResult(e entry) {
	c := claim{line: e.line, text: e.text}
	if r.results = append(r.results, c); r.game.State().Ply > 0 {
		r.closing = &c
	}
}

func (r *replay) move(i int) error {
	e, before := r.entries[i], r.game.State()
	if c := r.closing; c != nil {
		return invalid(c.line, "the result %s is not the last thing in the record; %s", quote(c.text), oneGame)
	}
	if err := r.game.Move(e.path); err != nil {
		err = e.refuse(before.Ply+1, err)
		if next := r.entries[i:]; before.Ply > 0 && legalRun(r.opening(next), next) >= 2 {
			return withHint(err, "Another game seems to begin here: "+oneGame+".")
		}
		return err
	}
	r.latest = &played{move: e.path.Move(), before: before}
	return r.roster.checkMover(e, before)
}

func (r *replay) leave(i int) error {
	e := r.entries[i]
	seat, err := r.leaver(i)
	if err != nil {
		return err
	}
	if err := r.game.Retire(seat, e.why); err != nil {
		return e.refuse(r.game.State().Ply+1, err)
	}
	return nil
}

// leaver returns the seat that an entry names. "Resigns" alone is said of the seat to move, if it stands where that
// seat's move would: after a move number, on a line of its own, or in the second place of a numbered round.
func (r *replay) leaver(i int) (engine.Seat, error) {
	e, turn := r.entries[i], r.game.State().Turn
	if e.who != "" {
		return r.roster.find(e.who, e.line)
	}
	if i > 0 && r.entries[i-1].isMove() && turn != engine.NoSeat {
		if last := r.entries[i-1]; e.number != 0 || e.line > last.line || last.number != 0 && turn != r.FirstSeat {
			return turn, nil
		}
	}
	return engine.NoSeat, invalid(e.line, "%s does not say which seat leaves; %s", quote(e.text), nameTheSeat)
}

// namesHoles reports whether the game is written in the holes' names, so that a pair of numbers is hardly a move.
func (r *replay) namesHoles() bool { return r.lastMove >= 0 && !r.entries[r.lastMove].indexed }

// playScore takes 1-0 or 0-1, which are also moves, in hole indexes. Before other entries they are moves if they can be.
// At the end they are read so only among other indexes, and if they end the game, for then they cannot be the result of
// the moves before them.
func (r *replay) playScore(i int) error {
	e := r.entries[i]
	game, running := r.fork()
	legal := running && step(&game, e.path)
	switch amongIndexes := i > 0 && r.entries[i-1].indexed; {
	case legal && (i < r.last || i+1 < len(r.entries) && r.entries[i+1].isMove() || amongIndexes && game.Over()):
		return r.move(i)
	case legal && amongIndexes:
		return invalid(e.line, "%s could be a result or a move; remove the result, or write the move as %s", quote(e.text), e.path)
	}
	r.addResult(e)
	return nil
}

// fork returns a copy of the game to try moves in, and whether it is still running.
func (r *replay) fork() (engine.Game, bool) {
	game, err := engine.ResumeGame(r.Rules, r.game.State())
	return game, err == nil && !game.Over()
}

// opening returns a new game in which the first of some moves has the turn.
func (h *header) opening(moves []entry) engine.Game {
	game, _ := engine.NewGame(h.Rules, h.Start, h.firstMover(moves)) // the importer has accepted this start
	return game
}

// legalRun returns how many of some entries are legal moves, one after another.
func legalRun(game engine.Game, entries []entry) int {
	if n := slices.IndexFunc(entries, func(e entry) bool { return !e.isMove() || !step(&game, e.path) }); n >= 0 {
		return n
	}
	return len(entries)
}

// step plays a path as [match.Importer.Move] would, and reports whether it was legal.
func step(game *engine.Game, path engine.Path) bool {
	if len(path) == 2 {
		_, err := game.Play(path.Move())
		return err == nil
	}
	return game.PlayPath(path) == nil
}
