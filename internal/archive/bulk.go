package archive

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/record"
)

// A bulk import loads files of many games, for the operator. A game's id is a hash of its content, and each game is one commit.
// So a run may be repeated, killed, or joined by another, and the primary key alone keeps any game from being stored twice.

// creator is the player who creates every game that is loaded. They have no token and no password, and sit in no game.
var creator = game.Player{ID: uuid.MustParse("00000000-0000-8000-8000-000000000001"), Name: "Archive"}

// gamesAtOnce lets commits share a flush, and leaves most of the database to a server that is running.
const gamesAtOnce = 4

// Loader loads files. Set every field.
type Loader struct {
	Store      Store
	Games      *play.Games
	Visibility game.Visibility
	Charset    record.Charset

	creatorAdded sync.Once
	creatorErr   error
}

// Outcome is what became of one game in a file.
type Outcome struct {
	// Line is where the game starts, or where it goes wrong.
	Line int
	// ID is the game's in the archive, unless it is refused.
	ID uuid.UUID
	// Added is false for a game that was there already.
	Added bool
	// Refusal says what is wrong, if anything.
	Refusal string
}

// Load stores the games in a file, which may be gzipped, and reports each in the file's order. What is wrong with the
// file is reported too. An error is the database's or the context's, and ends the work.
func (l *Loader) Load(ctx context.Context, file io.Reader, report func(Outcome)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// Each game has a channel for its outcome, which is closed without one if it fails.
	underWay := make(chan chan Outcome, gamesAtOnce-1)
	go func() {
		defer close(underWay)
		for part, err := range record.Split(unzipped(file), l.Charset) {
			result := make(chan Outcome, 1)
			select {
			case underWay <- result:
			case <-ctx.Done():
				return
			}
			go func() {
				defer close(result)
				if outcome, err := l.load(ctx, part, err); err != nil {
					stop(err)
				} else {
					result <- outcome
				}
			}()
		}
	}()
	for {
		var result chan Outcome
		select {
		case result = <-underWay:
		case <-ctx.Done(): // the reader may wait on a pipe for ever, but the games under way must be counted
			select {
			case result = <-underWay:
			default:
			}
		}
		if result == nil {
			return context.Cause(ctx)
		}
		if outcome, ok := <-result; ok {
			report(outcome)
		}
	}
}

// load takes a part, or the error that came in its place.
func (l *Loader) load(ctx context.Context, part record.Part, err error) (Outcome, error) {
	var g record.Imported
	if err == nil {
		g, err = part.Import(creator.ID, l.Store.Now())
	}
	if refusal, ok := errors.AsType[*record.Error](err); ok {
		return Outcome{Line: refusal.Line, Refusal: refusal.Why}, nil
	}
	outcome := Outcome{Line: part.Line}
	if err == nil {
		outcome.ID, outcome.Added, err = l.store(ctx, g)
	}
	if err != nil {
		return outcome, fmt.Errorf("line %d: %w", part.Line, err)
	}
	return outcome, nil
}

func (l *Loader) store(ctx context.Context, g record.Imported) (id uuid.UUID, added bool, err error) {
	if id, err := l.original(ctx, g); id != uuid.Nil || err != nil {
		return id, false, err
	}
	g.ID, g.Visibility = idOf(g), l.Visibility
	added, err = storage.RetryOnConflict(func() (bool, error) {
		if stored, err := l.Store.HasGame(ctx, g.ID); stored || err != nil {
			return false, err
		}
		l.creatorAdded.Do(func() { l.creatorErr = l.Store.AddCreator(ctx, creator.ID, creator.Name) })
		if l.creatorErr != nil {
			return false, l.creatorErr
		}
		return true, l.Games.Commit(ctx, play.Commit{Games: []*game.Game{g.Game}})
	})
	return g.ID, added, err
}

// unzipped returns a file's content. If its gzip header is broken, reading that fails.
func unzipped(file io.Reader) io.Reader {
	buffered := bufio.NewReader(file)
	magic, err := buffered.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return failingReader{err}
	}
	if !bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		return buffered
	}
	content, err := gzip.NewReader(buffered)
	if err != nil {
		return failingReader{err}
	}
	return content
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }
