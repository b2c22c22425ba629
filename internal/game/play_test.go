package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

func TestAMoveGivenByItsEndsIsRecordedWithItsPath(t *testing.T) {
	g := create(t, full(engine.Two))
	play(t, g, "c5-e5", t0)
	play(t, g, "o13-m13", t0)
	require.NoError(t, g.Play(id(0), game.Attempt{Ply: 3, Ends: engine.Path(holes("a5-e7")).Move()}, at(9)))

	want := &game.Move{Ply: 3, Seat: 0, Corner: engine.North, Path: holes("a5-c5-e7"), PlayedAt: at(9)}
	assert.Equal(t, want, g.LastMove)
	assert.Equal(t, game.Event{Version: 5, Type: game.Moved, At: at(9), Seat: 0, Move: want}, last(g))
}

func TestARefusedMoveSaysWhyAndChangesNothing(t *testing.T) {
	g := create(t, lobby(engine.Two))
	refused(t, g, fault.GameNotActive, func() error { return g.Play(id(0), attempt("c5-e5"), t0) })
	require.NoError(t, join(g, 1, 1))

	refused(t, g, fault.Forbidden, func() error { return g.Play(id(2), attempt("c5-e5"), t0) })
	refused(t, g, fault.NotYourTurn, func() error { return g.Play(id(1), attempt("o13-m13"), t0) })
	for _, ply := range []int{0, 2} {
		refused(t, g, fault.StalePly, func() error { return g.Play(id(0), game.Attempt{Ply: ply, Path: holes("c5-e5")}, t0) })
	}
	illegal := refused(t, g, fault.IllegalMove, func() error { return g.Play(id(0), attempt("c5-e5-f5"), t0) })
	assert.Equal(t, "step_in_chain", illegal.Reason)
	assert.Equal(t, 2, illegal.Hop)
}

func TestARepeatIsTheSameMoveAtTheSamePlyByTheSamePlayer(t *testing.T) {
	g := create(t, full(engine.Two))
	play(t, g, "c5-e5", t0)
	played := *g.LastMove

	assert.True(t, g.Repeats(id(0), game.Attempt{Ply: 1, Path: played.Path}, played))
	assert.True(t, g.Repeats(id(0), game.Attempt{Ply: 1, Ends: played.Path.Move()}, played))
	assert.False(t, g.Repeats(id(1), game.Attempt{Ply: 1, Path: played.Path}, played))
	assert.False(t, g.Repeats(id(0), game.Attempt{Ply: 2, Path: played.Path}, played))
	assert.False(t, g.Repeats(id(0), game.Attempt{Ply: 1, Path: holes("c5-e7-e5")}, played))
	assert.False(t, g.Repeats(id(0), game.Attempt{Ply: 1, Ends: engine.Path(holes("d5-e5")).Move()}, played))
}

func TestComingHomeFinishesTheGame(t *testing.T) {
	p := full(engine.Two)
	p.Start = nearlyHome(t)
	g := create(t, p)
	events := news(t, g, func() error { return g.Play(id(0), attempt("m10-n10"), at(3)) })

	assert.Equal(t, []game.EventType{game.Moved, game.SeatHome, game.GameFinished}, types(events))
	assert.Equal(t, game.Home, g.SeatState(0))
	assert.Equal(t, []int{1, 2}, g.Ranks())
	assert.Equal(t, at(3), g.FinishedAt)
	assert.NoError(t, g.Verify(g.Unsaved))
	refused(t, g, fault.GameNotActive, func() error { return g.Resign(id(1), engine.NoSeat, at(4)) })
}

func TestAResignationThatEndsTheGameLeavesTheBoardAlone(t *testing.T) {
	g := create(t, full(engine.Two))
	events := news(t, g, func() error { return g.Resign(id(1), engine.NoSeat, t0) })

	require.Equal(t, []game.EventType{game.SeatOut, game.GameFinished}, types(events))
	assert.Equal(t, []engine.Hole{}, events[0].Holes)
	assert.Equal(t, engine.Two.Start(), g.State.Position)
	assert.Equal(t, []int{1, 2}, g.Ranks())
	ignored(t, g, func() error { return g.Resign(id(1), engine.NoSeat, at(1)) })
}

func TestOnlyASeatOfOnesOwnCanBeResigned(t *testing.T) {
	p := full(engine.Three)
	p.Seats[2].Player = player(0)
	g := create(t, p)

	refused(t, g, fault.Forbidden, func() error { return g.Resign(id(2), engine.NoSeat, t0) })
	refused(t, g, fault.Forbidden, func() error { return g.Resign(id(0), 1, t0) })
	refused(t, g, fault.InvalidRequest, func() error { return g.Resign(id(0), engine.NoSeat, t0) })
	require.NoError(t, g.Resign(id(0), 2, t0))
	assert.Equal(t, game.Playing, g.SeatState(0))
	assert.Equal(t, game.Out, g.SeatState(2))
}

func TestATeamGoesOutTogetherAndEachSeatReportsItsOwnHoles(t *testing.T) {
	g := create(t, full(engine.SixTeams))
	play(t, g, "c5-e5", t0)
	events := news(t, g, func() error { return g.Resign(id(3), engine.NoSeat, t0) })

	assert.Equal(t, []game.Event{
		{Version: 4, Type: game.SeatOut, At: t0, Seat: 3, Reason: "resigned", Holes: holes("n10-n11-n12-n13-o11-o12-o13-p12-p13-q13")},
		{Version: 5, Type: game.SeatOut, At: t0, Seat: 0, Reason: "resigned", Holes: holes("a5-b5-b6-c6-c7-d5-d6-d7-d8-e5")},
	}, events)
	assert.Equal(t, game.Active, g.Status)
}

func TestASeatThatStallsOutReportsItsHolesAsTheyWereAfterTheMove(t *testing.T) {
	p := full(engine.Three)
	p.Rules.StallLimit = 3
	g := create(t, p)
	for _, path := range []string{"d5-e5", "e5-e4", "e4-e3"} {
		play(t, g, path, t0)
		advance(t, g, t0)
		advance(t, g, t0)
	}
	events := news(t, g, func() error { return g.Play(id(0), attempt("e3-e2"), t0) })

	require.Equal(t, []game.EventType{game.Moved, game.SeatOut}, types(events))
	assert.Equal(t, "stalled", events[1].Reason)
	assert.Equal(t, holes("a5-b5-b6-c5-c6-c7-d6-d7-d8-e2"), events[1].Holes)
	refused(t, g, fault.SeatNotRacing, func() error { return g.Resign(id(0), engine.NoSeat, t0) })
}
