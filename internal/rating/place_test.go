package rating_test

import (
	"math"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/internal/testkit/fuzztest"
)

func FuzzParsePlace(f *testing.F) {
	id := uuid.UUID{1}
	place := rating.Place{PlayerID: id, Ordinal: -1.25, Rank: 50}
	read, err := rating.ParsePlace(place.String())
	require.NoError(f, err)
	require.Equal(f, place, read)

	fuzztest.Seed(f, "", place.String(), rating.Place{Rank: 1}.String(), rating.Place{PlayerID: id, Rank: -1}.String(),
		rating.Place{PlayerID: id, Ordinal: math.NaN(), Rank: 1}.String(), rating.Place{PlayerID: id, Ordinal: math.Inf(1), Rank: 1}.String())
	f.Fuzz(func(t *testing.T, text string) {
		p, err := rating.ParsePlace(text)
		if err != nil {
			require.ErrorIs(t, err, paging.ErrBadCursor)
			return
		}
		require.Equal(t, text == "", p.PlayerID == uuid.Nil, "only the empty cursor starts the list again")
		if text != "" {
			require.Equal(t, text, p.String())
			require.Positive(t, p.Rank)
			require.Less(t, math.Abs(p.Ordinal), math.Inf(1))
		}
	})
}
