package player

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/platform/paging"
)

// FoundPlayer is a player whom a search by name has found.
type FoundPlayer struct {
	Profile

	Key string // what the list is sorted by
}

// NameCursor is a place in a list of found players. The zero NameCursor is before the first.
type NameCursor struct {
	Key string
	ID  uuid.UUID
}

// Cursor returns the place just after the player.
func (p FoundPlayer) Cursor() NameCursor { return NameCursor{p.Key, p.ID} }

func (c NameCursor) String() string {
	return base64.RawURLEncoding.EncodeToString(append(c.ID[:], c.Key...))
}

// ParseNameCursor reads what [NameCursor.String] wrote. An empty text is the zero NameCursor.
func ParseNameCursor(text string) (c NameCursor, _ error) {
	if text == "" {
		return c, nil
	}
	raw, _ := base64.RawURLEncoding.DecodeString(text)
	c.Key = string(raw[copy(c.ID[:], raw):])
	if c.Key == "" || c.String() != text || !utf8.ValidString(c.Key) || strings.ContainsRune(c.Key, 0) {
		return NameCursor{}, paging.ErrBadCursor
	}
	return c, nil
}
