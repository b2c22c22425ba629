package repository

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

func (f fixture) takeBack(g *game.Game) {
	seat := g.LastMove.Seat
	run, err := f.EventsSinceMoveOf(f.t.Context(), g, seat)
	require.NoError(f.t, err)
	require.NoError(f.t, g.MakeOffer(game.Proposal{Kind: game.TakebackOffer, Seat: seat, Seen: g.Version}, game.Past{Run: run}, g.TurnStartedAt))
	f.save(g)
}

func TestASnapshotsMovesAreThoseThatStoodWhateverIsTakenBackLater(t *testing.T) {
	t.Parallel()
	f, plan := newFixture(t), planOf(engine.Two)
	plan.Takebacks = true
	g, err := game.New(f.newID(), ada.ID, plan, 0, epoch)
	require.NoError(t, err)
	for g.State.Ply < game.CheckpointEvery-2 {
		g = moved(t, g, g.State.Ply)
	}
	f.save(g)

	// To and fro across a checkpoint and a band of plies, by other moves each time.
	var snapshots []*game.Game
	for i, step := range "++++-----++++--++" {
		if step == '+' {
			g = moved(t, g, i)
			f.save(g)
		} else {
			f.takeBack(g)
		}
		f.requireStored(g)
		snapshots = append(snapshots, g.Clone())
	}

	for _, was := range snapshots {
		moves, err := f.MovesOf(t.Context(), []*game.Game{was})
		require.NoError(t, err)
		history, err := f.Events(t.Context(), was.ID, 0, was.Version)
		require.NoError(t, err)
		require.NoError(t, was.Verify(history))
		all, err := was.Replay(history)
		require.NoError(t, err)
		require.Len(t, all, was.State.Ply+1)
		for ply := game.CheckpointEvery - 4; ply <= was.State.Ply; ply++ {
			run, err := f.EventsAround(t.Context(), was, ply, ply)
			require.NoError(t, err)
			frames, err := was.Replay(run)
			require.NoError(t, err)
			assert.Equal(t, all[ply], frames[len(frames)-1], "ply %d at version %d", ply, was.Version)
			assert.Equal(t, all[ply].Move.Path, moves[0][ply-1].Path)
			assert.Equal(t, ply > game.CheckpointEvery, run[0].Checkpoint != nil)
		}
	}
}
