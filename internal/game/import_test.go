package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

func importer(t *testing.T) *game.Importer {
	t.Helper()
	im, err := game.NewImporter(id(9), id(0), game.Setup{
		Rules: engine.DefaultRules(engine.Two), Start: engine.Two.Start(),
		Seats: []game.Seat{{Label: "Ada", Player: player(1)}, {BotLevel: 2, Colors: []game.Color{"green"}}},
	}, t0)
	require.NoError(t, err)
	require.NoError(t, im.Move(holes("d5-e5")))
	return im
}

func TestAnImportThatStopsEarlyIsAbortedAndBelongsToNoPlayer(t *testing.T) {
	t.Parallel()
	g := importer(t).Finish()

	require.NoError(t, g.Verify(g.Unsaved))
	assert.Equal(t, []game.EventType{game.GameCreated, game.GameStarted, game.Moved, game.GameAborted}, types(g.Unsaved))
	assert.Equal(t, "unfinished", last(g).Reason)
	assert.Equal(t, []game.Seat{{Label: "Ada", Colors: []game.Color{"red"}}, {Colors: []game.Color{"green"}}}, g.Seats)
	assert.Equal(t, game.Settings{Rules: g.Rules, Start: g.Start, Visibility: game.Unlisted}, g.Settings)
	assert.True(t, g.Imported)
	assert.Zero(t, g.DueAt())
}

func TestAnImportEndsAsALiveGameDoesAndThenTakesNothingMore(t *testing.T) {
	t.Parallel()
	im := importer(t)
	assert.True(t, fault.Is(im.Move(holes("d6-e6")), fault.IllegalMove))
	assert.True(t, fault.Is(im.Retire(2, engine.Timeout), fault.InvalidRequest))
	require.NoError(t, im.Retire(0, engine.Timeout))
	assert.True(t, fault.Is(im.Move(holes("n10-m10")), fault.GameNotActive))
	assert.True(t, fault.Is(im.Retire(1, engine.Resigned), fault.GameNotActive))

	g := im.Finish()
	require.NoError(t, g.Verify(g.Unsaved))
	assert.Equal(t, game.Finished, g.Status)
	assert.Equal(t, engine.Timeout, g.State.Ending)
	assert.Equal(t, []int{2, 1}, g.Ranks())
}
