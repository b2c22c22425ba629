// Package paging cuts lists into pages, and encodes the cursors that clients hold between them.
package paging

import (
	"encoding/base64"
	"encoding/binary"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// ErrBadCursor refuses a cursor that the server did not make.
var ErrBadCursor = fault.BadField("cursor", fault.BadFormat, "send a next_cursor from this list, unchanged")

// LastMicro is the latest time that a cursor may hold, in microseconds: about the year 6500.
const LastMicro = 1 << 57

// Cursor is a place in a list that is ordered by creation. Being a key, not an offset, it does not move when the
// list grows, and costs the same on every page.
type Cursor struct {
	CreatedAt time.Time
	ID        uuid.UUID
}

// IsZero reports whether the cursor is before the first item.
func (c Cursor) IsZero() bool { return c.ID == uuid.Nil }

// String returns the form that clients hold.
func (c Cursor) String() string { return EncodeCursor(c.ID, uint64(c.CreatedAt.UnixMicro())) }

// ParseCursor reads what [Cursor.String] wrote. An empty string is the zero Cursor.
func ParseCursor(s string) (Cursor, error) {
	if s == "" {
		return Cursor{}, nil
	}
	id, numbers, ok := DecodeCursor(s, 1)
	if !ok || numbers[0] > LastMicro {
		return Cursor{}, ErrBadCursor
	}
	return Cursor{CreatedAt: time.UnixMicro(int64(numbers[0])), ID: id}, nil
}

// EncodeCursor returns the text of a place in a list that is sorted by some numbers, and then by id.
func EncodeCursor(id uuid.UUID, numbers ...uint64) string {
	b := id[:]
	for _, n := range numbers {
		b = binary.BigEndian.AppendUint64(b, n)
	}
	return base64.RawURLEncoding.EncodeToString(b)
}

// DecodeCursor reads what [EncodeCursor] wrote of so many numbers.
func DecodeCursor(s string, count int) (id uuid.UUID, numbers []uint64, ok bool) {
	b, err := base64.RawURLEncoding.DecodeString(s)
	if err != nil || len(b) != len(id)+8*count {
		return id, nil, false
	}
	for b = b[copy(id[:], b):]; len(b) > 0; b = b[8:] {
		numbers = append(numbers, binary.BigEndian.Uint64(b))
	}
	// The decoder skips line ends and spare bits, and no row has the nil id.
	return id, numbers, id != uuid.Nil && EncodeCursor(id, numbers...) == s
}
