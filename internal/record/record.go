package record

import (
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
)

// MaxBytes is the size of the largest record that callers should accept. The longest game has 6,000 moves, and its
// line of an export, with positions, takes about half of this.
const MaxBytes = 4 << 20

// With MaxBytes, these bound the work that any text can cause.
const (
	maxLines      = 50_000
	maxTags       = 200
	maxTitles     = 100
	maxTokens     = 100_000
	maxEvents     = 20_000
	maxColumns    = 64
	maxCommas     = 500_000 // in JSON or a table
	maxTagBytes   = 2000    // also of a title, or of a table's headings
	maxTokenBytes = 600     // ample for a path through every hole that jumps can reach
)

// Import returns the game that a record in UTF-8 describes, with its whole history unsaved. The game is always over:
// one whose record stops early is aborted. A refusal is a *fault.Error that has a Line.
func Import(text []byte, id, creator uuid.UUID, now time.Time) (*game.Game, error) {
	g, err := Part{Line: 1, text: text}.read(id, creator, now)
	if refusal, ok := errors.AsType[*Error](err); ok {
		return nil, refusal.fault()
	}
	return g.Game, err
}

// Imported is a game that was read from a record.
type Imported struct {
	*game.Game

	// Name is what the record calls the game, if anything. In one that a server wrote, it is the game's id there.
	Name string
}

// Part is the text of one game in a file.
type Part struct {
	// Line is where it starts in the file, from 1.
	Line int

	text    []byte
	charset Charset // that it was decoded from
}

// Import is like the function [Import], but its refusal is an *[Error], and the game has no id yet.
func (p Part) Import(creator uuid.UUID, now time.Time) (Imported, error) {
	if len(p.text) > MaxBytes {
		return Imported{}, refuse(p.Line, "a game has at most %d bytes", MaxBytes)
	}
	return p.read(uuid.Nil, creator, now)
}

func (p Part) read(id, creator uuid.UUID, now time.Time) (Imported, error) {
	text := lineEnds.Replace(string(p.text))
	if refusal := p.charset.check(text, p.Line); refusal != nil {
		return Imported{}, refusal
	}
	d, err := readDraft(text, p.Line)
	if err != nil {
		return Imported{}, explainJoinedLines(text, err)
	}
	h, err := readHeader(d)
	if err != nil {
		return Imported{}, err
	}
	game, err := game.NewImporter(id, creator, h.Setup, now)
	if err != nil {
		return Imported{}, h.blame(err)
	}
	if err := replay(game, h, d); err != nil {
		return Imported{}, explainJoinedLines(text, err)
	}
	return Imported{Game: game.Finish(), Name: h.tags[tagGame].value}, nil
}

func readDraft(text string, firstLine int) (*draft, error) {
	if values := withoutCommentLines(text); startsJSON(values) {
		return readJSON(values, firstLine)
	}
	return readText(text, firstLine)
}

const lostLineEnds = "the line ends seem to have been dropped, as curl -d does; send a file with --data-binary @FILE"

// joinedLines matches a move number or a move that is stuck to the end of a move.
var joinedLines = regexp.MustCompile(`[a-q]\d+[.)] ?[a-q]\d|-[a-q]\d+[a-q]\d+-`)

func explainJoinedLines(text string, err error) error {
	refusal, ok := errors.AsType[*Error](err)
	if ok && !strings.Contains(text, "\n") && !strings.Contains(refusal.Why, lostLineEnds) &&
		joinedLines.MatchString(plain(head(text, maxTagBytes))) {
		refusal.Why += "; " + lostLineEnds
	}
	return err
}
