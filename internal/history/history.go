// Package history encodes a game's events as the database stores them: in chunks, each with a checksum.
// The SQL function decode_history reads the format too, so a change here needs a migration.
//
// A game's history is its rows in history_chunks, in the order of after_version, and then the array games.tail.
// An ordinary move is appended to the tail, as a chunk of one event. Every 50th move, and any other change, seals the tail:
// its moves and the new events become a row of history_chunks, which never changes. games.last_move repeats the last move that stands.
//
// No event stores its version or its ply, so neither can be doubled. Each event adds one to the version, each move adds one to the ply,
// and a takeback sets the ply. The constraint games_tail_counts refuses a row whose version and ply do not match the length of its tail,
// and the primary key refuses a second chunk at one version.
//
// # Format 1
//
// A chunk is the byte 1, up to 200 events, and a checksum. The checksum is the first 4 bytes of the SHA-256 of the version and the ply
// before the chunk, each as 4 bytes, and the chunk's other bytes. Numbers are big-endian. An event has these parts:
//
//   - Time, of 1 to 10 bytes: the milliseconds since the chunk's previous event, or since 1970 for its first, as a zigzag varint.
//   - Head, of 1 byte. From the highest bit: 1 if a path follows, 1 if fields follow, 3 bits for the seat (7 for none),
//     and 3 for the marble's corner.
//   - Path: 1 byte for the number of holes, and 1 for each hole's index.
//   - Fields: 2 bytes for the length of a JSON object, and the object. Its names are columns of the view event_log.
//
// A move has fields only if it holds a checkpoint, as every 200th does. Any other event has fields and no path, such as
// {"type":"time_given","player_id":"…","seconds":15}. This chunk is version 4 and ply 2, in which seat 1 moved from hole 107
// to hole 99 at noon UTC on 14 March 2026:
//
//	01  80 d8 bd c3 9d 67  8b  02 6b 63  9c 6d ea 74
package history

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

const (
	format       = 1
	checksumSize = 4
	// maxEvents keeps a chunk within a page of the database, and bounds what a reader of a few events must decode.
	maxEvents = 200
)

// An event's head byte has these two flags, then three bits for the seat, and three for a move's corner.
const (
	hasPath   = 0x80
	hasFields = 0x40
	noSeat    = 7
)

// Place is a game's version and ply between two events. No event stores either: both follow from its place.
type Place struct{ Version, Ply int }

// next returns the place after an event.
func (p Place) next(e *game.Event) Place {
	switch {
	case e.Move != nil:
		p.Ply++
	case e.Takeback != nil:
		p.Ply = e.Takeback.Ply
	}
	p.Version++
	return p
}

// Chunk is a run of encoded events, and the place before the first.
type Chunk struct {
	Place

	Data []byte
}

// Encode returns the chunks of events that begin at a place. It refuses events that skip or repeat a version or a ply.
func Encode(at Place, events []game.Event) (chunks []Chunk, err error) {
	for run := range slices.Chunk(events, maxEvents) {
		start, data, clock := at, append(make([]byte, 0, 16+8*len(run)), format), int64(0)
		for i := range run {
			e := &run[i]
			if at = at.next(e); e.Version != at.Version || e.Move != nil && e.Move.Ply != at.Ply {
				return nil, fmt.Errorf("the event of version %d does not follow from the one before it", e.Version)
			}
			data, clock = binary.AppendVarint(data, e.At.UnixMilli()-clock), e.At.UnixMilli()
			if data, err = appendEvent(data, e); err != nil {
				return nil, fmt.Errorf("version %d: %w", e.Version, err)
			}
		}
		chunks = append(chunks, Chunk{start, append(data, checksum(start, data)...)})
	}
	return chunks, nil
}

func appendEvent(data []byte, e *game.Event) ([]byte, error) {
	head, extra := byte(e.Seat&noSeat)<<3, e.Move == nil || e.Checkpoint != nil
	if extra {
		head |= hasFields
	}
	if m := e.Move; m != nil {
		data = append(data, head|hasPath|byte(m.Corner&7), byte(len(m.Path)))
		for _, hole := range m.Path {
			data = append(data, byte(hole))
		}
	} else {
		data = append(data, head)
	}
	if !extra {
		return data, nil
	}
	text, err := json.Marshal(fieldsOf(e))
	if len(text) > math.MaxUint16 {
		err = errors.New("the event is too large")
	}
	return append(binary.BigEndian.AppendUint16(data, uint16(len(text))), text...), err
}

// checksum covers the place too, so that a chunk is valid only where it was written.
func checksum(at Place, data []byte) []byte {
	text := binary.BigEndian.AppendUint32(make([]byte, 0, 512), uint32(at.Version))
	sum := sha256.Sum256(append(binary.BigEndian.AppendUint32(text, uint32(at.Ply)), data...))
	return sum[:checksumSize]
}

// Decode appends a chunk's events to a list, and returns the place after them.
func (c Chunk) Decode(events []game.Event) (_ []game.Event, at Place, err error) {
	size := len(c.Data) - checksumSize
	switch {
	case size < 1 || !bytes.Equal(c.Data[size:], checksum(c.Place, c.Data[:size])):
		return nil, at, fmt.Errorf("the events after version %d do not match their checksum", c.Version)
	case c.Data[0] != format:
		return nil, at, fmt.Errorf("the events after version %d are in the unknown format %d", c.Version, c.Data[0])
	}
	d := decoder{data: c.Data[1:size], holes: make([]engine.Hole, 0, size/2), moves: make([]game.Move, 0, size/8)}
	for at = c.Place; len(d.data) > 0; at = at.next(&events[len(events)-1]) {
		events = append(events, game.Event{Version: at.Version + 1})
		if err := d.read(&events[len(events)-1], at.Ply+1); err != nil {
			return nil, at, fmt.Errorf("version %d: %w", at.Version+1, err)
		}
	}
	return events, at, nil
}

// decoder allocates the moves and holes of a chunk together, as an export reads millions.
type decoder struct {
	data  []byte
	short bool // it has read past the end
	clock int64
	moves []game.Move
	holes []engine.Hole
}

func (d *decoder) take(n int) (taken []byte) {
	if n > len(d.data) {
		d.data, d.short = make([]byte, n), true
	}
	taken, d.data = d.data[:n], d.data[n:]
	return taken
}

func (d *decoder) read(e *game.Event, ply int) error {
	elapsed, n := binary.Varint(d.data)
	d.take(max(n, 0))
	d.clock += elapsed
	head := d.take(1)[0]
	if e.At, e.Seat = time.UnixMilli(d.clock).UTC(), engine.Seat(head>>3&noSeat); e.Seat == noSeat {
		e.Seat = engine.NoSeat
	}
	if head&hasPath != 0 {
		first := len(d.holes)
		for _, hole := range d.take(int(d.take(1)[0])) {
			d.holes = append(d.holes, engine.Hole(hole))
		}
		d.moves = append(d.moves, game.Move{Ply: ply, Seat: e.Seat, Corner: engine.Corner(head & 7), Path: slices.Clip(d.holes[first:]), PlayedAt: e.At})
		e.Type, e.Move = game.Moved, &d.moves[len(d.moves)-1]
	}
	if head&hasFields != 0 {
		if err := ReadFields(e, d.take(int(binary.BigEndian.Uint16(d.take(2))))); err != nil {
			return err
		}
	}
	if n <= 0 || d.short || e.Type == "" || (e.Type == game.Moved) != (e.Move != nil) || e.Move != nil && len(e.Move.Path) < 2 {
		return errors.New("the event is malformed")
	}
	return nil
}

// EncodeMove returns the chunk of one move, given its event's version.
func EncodeMove(version int, m *game.Move) []byte {
	e := game.Event{Version: version, Type: game.Moved, At: m.PlayedAt, Seat: m.Seat, Move: m}
	chunks, _ := Encode(Place{version - 1, m.Ply - 1}, []game.Event{e}) // it follows from that place, and has no fields
	return chunks[0].Data
}

// DecodeMove reads what [EncodeMove] wrote, given the place after it.
func DecodeMove(after Place, data []byte) (*game.Move, error) {
	events, _, err := Chunk{Place{after.Version - 1, after.Ply - 1}, data}.Decode(nil)
	if err != nil {
		return nil, err
	}
	if len(events) != 1 || events[0].Move == nil {
		return nil, fmt.Errorf("version %d is not a move", after.Version)
	}
	return events[0].Move, nil
}

// Reader joins a game's chunks, in order. It may begin at any of them.
type Reader struct {
	Events []game.Event
	// Err is the first damage found. Events is then empty.
	Err error

	next *Place
}

// Add reads chunks that follow each other from a place.
func (r *Reader) Add(at Place, chunks ...[]byte) {
	if r.Err == nil && r.next != nil && *r.next != at {
		r.Events, r.Err = nil, fmt.Errorf("the events after version %d are missing or doubled", min(r.next.Version, at.Version))
	}
	for _, data := range chunks {
		if r.Err == nil {
			r.Events, at, r.Err = Chunk{at, data}.Decode(r.Events)
		}
	}
	r.next = &at
}
