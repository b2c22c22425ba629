package game_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

func TestAWaitingGameReplaysAsItsStartAlone(t *testing.T) {
	g := create(t, lobby(engine.Two))
	frames, err := g.Replay(g.Unsaved)
	require.NoError(t, err)
	assert.Equal(t, []game.Frame{{Position: engine.Two.Start(), Turn: engine.NoSeat, States: g.Frame().States}}, frames)
}

func TestAReplayHasAFrameForEachChangeOfTheBoard(t *testing.T) {
	g := create(t, full(engine.SixTeams))
	want := []game.Frame{{Version: 2, Position: g.Start, Turn: 0, States: g.Frame().States}}

	advance(t, g, t0)
	want = append(want, game.Frame{Version: 3, Ply: 1, Move: g.LastMove, Position: g.State.Position, Turn: 1, States: g.Frame().States})
	require.NoError(t, g.Resign(id(1), engine.NoSeat, t0)) // two events, and one change
	want = append(want, game.Frame{Version: 4, Ply: 1, Position: g.State.Position, Turn: 2, States: g.Frame().States})
	advance(t, g, t0)
	want = append(want, game.Frame{Version: 6, Ply: 2, Move: g.LastMove, Position: g.State.Position, Turn: 3, States: g.Frame().States})
	require.NoError(t, g.Resign(id(2), engine.NoSeat, t0)) // the end, with the board untouched

	frames, err := g.Replay(g.Unsaved)
	require.NoError(t, err)
	want[3].Turn, want[3].States = engine.NoSeat, g.Frame().States // the game ended between moves
	assert.Equal(t, want, frames)
}

func TestVerifyNamesWhatIsWrongWithAGame(t *testing.T) {
	for want, spoil := range map[string]func(*game.Game){
		"version 3 is missing":       func(g *game.Game) { g.Unsaved = slices.Delete(g.Unsaved, 2, 3) },
		"history has 3 events":       func(g *game.Game) { g.Unsaved = g.Unsaved[:3] },
		"version 3: move c5-i9":      func(g *game.Game) { g.Unsaved[2].Move.Path = holes("c5-i9") },
		"wrong ply, seat or corner":  func(g *game.Game) { g.Unsaved[2].Move.Seat = 1 },
		"snapshot's position":        func(g *game.Game) { g.Unsaved[2].Move.Path = holes("c5-e7") },
		"snapshot is finished":       func(g *game.Game) { g.Status = game.Finished },
		"snapshot has ply 2, turn 1": func(g *game.Game) { g.State.Turn = 1 },
		"but history leads to":       func(g *game.Game) { g.State.Seats[0].Rank = 1 },
	} {
		g := create(t, full(engine.Two))
		play(t, g, "c5-e5", t0)
		play(t, g, "o13-m13", t0)
		require.NoError(t, g.Verify(g.Unsaved))

		spoil(g)
		assert.ErrorContains(t, g.Verify(g.Unsaved), want)
	}
}
