// Package record writes a game as text, and reads such text back however it was typed, saved or mailed.
// docs/records.md defines the format.
//
// Reading has three stages: decode turns bytes into lines, scan finds the tags and entries in them, and [Import] plays
// the entries through package match. Text that could mean two things is refused, with its line.
package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
)

// MaxBytes is the size of the largest record that [Import] reads.
const MaxBytes = 1 << 20

// Import returns the game that a record describes, with its whole history unsaved. The game is always over: one whose
// record stops early is aborted. A refusal is a *fault.Error, which has a Line unless the record is too large.
func Import(data []byte, id, creator uuid.UUID, now time.Time) (*match.Game, error) {
	if len(data) > MaxBytes {
		return nil, fault.New(fault.TooLarge, "A record has at most %d bytes. Send one game at a time.", MaxBytes)
	}
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	s, err := scan(text)
	if err != nil {
		return nil, err
	}
	h, err := readHeader(s.tags)
	if err != nil {
		return nil, err
	}
	if len(h.tags) == 0 && len(s.entries) == 0 {
		return nil, invalid(1, "there is no game here; send moves such as d5-e5, or tags such as %s", formatLine)
	}
	if h.FirstSeat == engine.NoSeat {
		h.FirstSeat = firstMover(h.Setup, s.entries)
	}
	im, err := match.NewImporter(id, creator, h.Setup, now)
	if err != nil {
		return nil, h.blame(err)
	}
	if err := play(im, s.entries); err != nil {
		return nil, err
	}
	g := im.Finish()
	if t, ok := h.tags[tagResult]; ok {
		if err := checkResult(g, t.value, t.line); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// firstMover returns the seat whose marble moves first, or seat 0 if there is none.
func firstMover(s match.Setup, entries []entry) engine.Seat {
	for _, e := range entries {
		if e.path == nil {
			continue
		}
		set, ok := s.Start.At(e.path[0])
		for seat := range engine.Seat(s.Rules.Layout.Seats()) {
			if ok && slices.Contains(s.Rules.Layout.Sets(seat), set) {
				return seat
			}
		}
		break
	}
	return 0
}

func play(im *match.Importer, entries []entry) error {
	for i, e := range entries {
		var err error
		switch last := i == len(entries)-1; {
		case last && isScore(e.text):
			return playScore(im, e, i > 0 && entries[i-1].indexed)
		case e.path != nil:
			err = im.Move(e.path)
		case e.why != "":
			err = im.Retire(e.seat, e.why)
		default:
			return invalid(e.line, "the result %s is not the last thing in the record; send one game at a time", quote(e.text))
		}
		if err != nil {
			return refuse(e, im.State().Ply+1, err)
		}
	}
	return nil
}

// playScore takes the score that closes a record. 1-0 and 0-1 are also moves, in hole indexes: they are read so only
// among other indexes, and if they end the game, for then they cannot be the result of the moves before them.
func playScore(im *match.Importer, e entry, amongIndexes bool) error {
	if amongIndexes && e.path != nil && im.Move(e.path) == nil {
		if im.State().Ending != "" {
			return nil
		}
		return invalid(e.line, "%s could be a result or a move; remove the result, or write the move as %s", quote(e.text), e.path)
	}
	return checkResult(im.Finish(), e.text, e.line)
}

// refuse says where in the record the game's refusal of an entry arose.
func refuse(e entry, ply int, err error) error {
	f, ok := errors.AsType[*fault.Error](err)
	switch {
	case !ok:
		return fmt.Errorf("line %d: %w", e.line, err)
	case f.Code != fault.IllegalMove:
		return invalid(e.line, "%s is not possible: %s", quote(e.text), cause(f))
	}
	return &fault.Error{
		Code: f.Code, Reason: f.Reason, Hop: f.Hop, Line: e.line,
		Detail: fmt.Sprintf("Line %d: the move %s (ply %d) is illegal: %s.", e.line, quote(e.text), ply, f.Detail),
	}
}

// cause returns a refusal's words without the name of a JSON field, which a record does not have.
func cause(f *fault.Error) string {
	if len(f.Fields) > 0 {
		return f.Fields[0].Detail
	}
	return f.Detail
}

func invalid(line int, format string, args ...any) error {
	err := fault.Invalid("record", "line %d: %s", line, fmt.Sprintf(format, args...))
	err.Line = line
	return err
}

// quote makes a piece of the record short and safe enough for a message.
func quote(text string) string {
	const most = 60
	count := 0
	for i := range text {
		if count++; count > most {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}
