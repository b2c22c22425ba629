package repository

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
)

func TestASnapshotOfALostHistoryIsNotSwappedOntoAnotherOfItsVersion(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	game := f.startGame()
	lost, kept := moved(t, game, 0), moved(t, game, 1)
	lost.MarkSaved() // as by a primary that then failed
	f.save(kept)
	require.Equal(t, kept.Version, lost.Version)

	resigned := lost.Clone()
	require.NoError(t, resigned.Resign(ada.ID, engine.Seat(0), epoch))
	assert.ErrorIs(t, f.Commit(t.Context(), commitOf(moved(t, lost, 0))), storage.ErrConflict, "in a group")
	assert.ErrorIs(t, f.Commit(t.Context(), commitOf(resigned)), storage.ErrConflict, "alone")

	f.requireStored(kept)
	marks, err := f.Fingerprints(t.Context(), []uuid.UUID{game.ID})
	require.NoError(t, err)
	assert.Equal(t, kept.Fingerprint(), marks[game.ID])
	assert.NotEqual(t, lost.Fingerprint(), marks[game.ID], "so a follower reads the game again")
}
