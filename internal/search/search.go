// Package search describes a search for games, and the place that paging has reached in it.
package search

import (
	"encoding/base64"
	"encoding/binary"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
)

// Query picks games, newest first. Every filter that is set must hold.
type Query struct {
	// Viewer sees public games and their own. It is uuid.Nil for a caller without a token.
	Viewer uuid.UUID

	Player uuid.UUID
	Status match.Status

	After Cursor // zero for the first page
	Limit int
}

// Cursor is a place in a list that is ordered by creation. Being a key, not an offset, it does not move when the
// list grows, and costs the same on every page.
type Cursor struct {
	CreatedAt time.Time
	ID        uuid.UUID
}

// IsZero reports whether the cursor is before the first item.
func (c Cursor) IsZero() bool { return c.ID == uuid.Nil }

// String returns the form that clients hold.
func (c Cursor) String() string {
	return base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint64(c.ID[:], uint64(c.CreatedAt.UnixMicro())))
}

// ErrBadCursor refuses a cursor that the server did not make.
var ErrBadCursor = fault.Invalid("cursor", "send a next_cursor from this list, unchanged")

// ParseCursor reads what [Cursor.String] wrote. An empty string is the zero Cursor.
func ParseCursor(s string) (Cursor, error) {
	if s == "" {
		return Cursor{}, nil
	}
	const idSize, timeSize, lastMicro = 16, 8, 1 << 57 // about the year 6500
	b, err := base64.RawURLEncoding.DecodeString(s)
	if err != nil || len(b) != idSize+timeSize {
		return Cursor{}, ErrBadCursor
	}
	micro := binary.BigEndian.Uint64(b[idSize:])
	if micro > lastMicro {
		return Cursor{}, ErrBadCursor
	}
	return Cursor{CreatedAt: time.UnixMicro(int64(micro)), ID: uuid.UUID(b[:idSize])}, nil
}
