package paging_test

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/testkit/fuzztest"
)

var id = uuid.MustParse("5b0c7a52-3f6e-4d1b-9a47-c2e81d90f6b3")

// FuzzParseCursor requires that a text is refused unless the server could have written it, just so.
func FuzzParseCursor(f *testing.F) {
	noon := time.Date(2026, 3, 14, 12, 0, 0, 1000, time.UTC)
	written := paging.Cursor{CreatedAt: noon, ID: id}.String()
	read, err := paging.ParseCursor(written)
	require.NoError(f, err)
	require.True(f, read.ID == id && read.CreatedAt.Equal(noon), read)

	fuzztest.Seed(f, "", written, written+"\n", paging.Cursor{CreatedAt: noon}.String(),
		paging.Cursor{CreatedAt: time.UnixMicro(-1), ID: id}.String())
	f.Fuzz(func(t *testing.T, text string) {
		c, err := paging.ParseCursor(text)
		if err != nil {
			require.ErrorIs(t, err, paging.ErrBadCursor)
			return
		}
		require.Equal(t, text == "", c.IsZero(), "only the empty cursor starts the list again")
		if text != "" {
			require.Equal(t, text, c.String())
			require.WithinRange(t, c.CreatedAt, time.Unix(0, 0), time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC))
		}
	})
}

// FuzzParsePlace requires the same of the leaderboard's cursor.
