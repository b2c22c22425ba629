package db

import (
	"math/rand/v2"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/pgtest"
)

func TestAnIDHashesAsInPostgreSQL(t *testing.T) {
	t.Parallel()
	d, err := open(t.Context(), pgtest.URL(t))
	require.NoError(t, err)
	defer d.Close()
	ids, source := []uuid.UUID{uuid.Nil, uuid.Max}, rand.NewChaCha8([32]byte{1})
	for range 500 {
		ids = append(ids, uuid.Must(uuid.NewRandomFromReader(source)))
	}

	hashes, err := Numbers(t.Context(), d, `SELECT id, uuid_hash(id) FROM unnest($1::uuid[]) id`, ids)

	require.NoError(t, err)
	for _, id := range ids {
		assert.EqualValues(t, hashes[id], hashUUID(id), id)
	}
}
