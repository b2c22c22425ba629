package record

import (
	"slices"
	"strings"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

// replayer takes a draft's entries through a game.
type replayer struct {
	*header

	game    *game.Importer
	results []entry // stated so far
	closing *entry  // one of them that came after a move

	export  *exportedGame
	leavers []engine.Seat // of the export, in order, that have yet to leave
}

func replay(game *game.Importer, h *header, d *draft) error {
	r := &replayer{header: h, game: game, export: d.export}
	if r.export != nil && !slices.ContainsFunc(d.entries, func(e entry) bool { return e.leaves != "" }) {
		r.leavers = r.export.leavers(h, d.entries)
	}
	indexed := slices.ContainsFunc(d.entries, func(e entry) bool { return e.isMove() && isIndexed(e.text) })
	lettered := slices.ContainsFunc(d.entries, func(e entry) bool { return e.isMove() && !isIndexed(e.text) })
	for i, e := range d.entries {
		var err error
		switch {
		case lettered && e.isMove() && e.who != "" && scoreOf(e.text) != nil:
			err = refuse(e.line, `it is unclear whose score %s is after %s; write it alone, or as "Red wins"`, quote(e.text), quote(e.who))
		case e.leaves != "":
			err = r.leave(e)
		case e.isMove():
			err = r.move(e)
		case e.path != nil && indexed:
			err = r.moveOrScore(e, d.entries[i+1:])
		default:
			r.addResult(e)
		}
		if err != nil {
			return err
		}
	}
	if r.leaveBefore(nil); r.export != nil && game.State().Position.String() != r.export.Position {
		return refuse(r.export.line, "the moves do not lead to the game's position; export it again, or send its record")
	}
	if err := r.settle(); err != nil {
		return err
	}
	r.callOff()
	return nil
}

func (r *replayer) move(e entry) error {
	if c := r.closing; c != nil {
		return refuse(c.line, "the result %s is not the last thing in the record; %s", quote(c.text), oneGame)
	}
	r.leaveBefore(e.path)
	before := r.game.State()
	if err := r.game.Move(e.path); err != nil {
		return e.refuse(before.Ply+1, err)
	}
	return r.checkMover(e, before.Turn)
}

// leave takes a seat out: the one that is named, or else the one to move.
func (r *replayer) leave(e entry) (err error) {
	seat := r.game.State().Turn
	if e.who != "" {
		if seat, err = r.seatOf(e.who, e.line); err != nil {
			return err
		}
	}
	// An export has an event for the teammate too, who is out by then.
	if err := r.game.Retire(seat, e.leaves); err != nil && r.export == nil {
		return e.refuse(r.game.State().Ply+1, err)
	}
	return nil
}

func (r *replayer) addResult(e entry) {
	r.results = append(r.results, e)
	if r.game.State().Ply > 0 {
		r.closing = &e
	}
}

// moveOrScore takes 1-0 or 0-1 in a record of indexes. It is a move if it is legal, and the game goes on or ends with it.
func (r *replayer) moveOrScore(e entry, later []entry) error {
	game, running := r.fork()
	switch {
	case !running || !step(&game, e.path):
		r.addResult(e)
		return nil
	case game.Over() || slices.ContainsFunc(later, func(e entry) bool { return e.path != nil || e.leaves != "" }):
		return r.move(e)
	}
	return refuse(e.line, "%s could be a result or a move; remove the result, or write the move as %s", quote(e.text), e.path)
}

// callOff reads a Termination tag such as "called off by seat 1". It changes nothing in a game that was under way.
func (r *replayer) callOff() {
	t := r.tags[tagTermination]
	if by, ok := strings.CutPrefix(key(t.value), "calledoff"); ok {
		seat, known := r.names[strings.TrimPrefix(by, "by")]
		if !known || !r.hasSeat(seat) {
			seat = engine.NoSeat
		}
		r.game.CallOff(seat)
	}
}

// fork returns a copy of the game to try things in, and whether it is still running.
func (r *replayer) fork() (engine.Game, bool) {
	game, err := engine.ResumeGame(r.Rules, r.game.State())
	return game, err == nil && !game.Over()
}

// step plays a path as [game.Importer.Move] would, and reports whether it was legal.
func step(game *engine.Game, path engine.Path) bool {
	if len(path) == 2 {
		_, err := game.Play(path.Move())
		return err == nil
	}
	return game.PlayPath(path) == nil
}
