package game_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

func TestJoinersGetTheSeatTheyAskForOrTheFirstOpenOne(t *testing.T) {
	g := create(t, lobby(engine.Four))
	require.NoError(t, join(g, 1, 2, "orange"))
	require.NoError(t, join(g, 2, engine.NoSeat))
	assert.Equal(t, []engine.Seat{2}, g.SeatsOf(id(1)))
	assert.Equal(t, []engine.Seat{1}, g.SeatsOf(id(2)))
	assert.Equal(t, game.Open, g.SeatState(3))
	assert.Empty(t, g.LegalPaths())

	events := news(t, g, func() error { return join(g, 3, engine.NoSeat) })
	assert.Equal(t, []game.EventType{game.PlayerJoined, game.GameStarted}, types(events))
	assert.Equal(t, []game.Color{"orange"}, g.Seats[2].Colors)
	assert.Zero(t, g.ExpiresAt)
}

func TestAJoinThatCannotBeGrantedChangesNothing(t *testing.T) {
	g := create(t, lobby(engine.Three))
	require.NoError(t, join(g, 1, 1, "green"))

	refused(t, g, fault.InvalidRequest, func() error { return join(g, 2, 3) })
	refused(t, g, fault.InvalidRequest, func() error { return join(g, 2, 2, "red", "blue") })
	refused(t, g, fault.ColorTaken, func() error { return join(g, 2, 2, "green") })
	refused(t, g, fault.SeatTaken, func() error { return join(g, 2, 1) })
	refused(t, g, fault.AlreadySeated, func() error { return join(g, 1, 2) })
	require.NoError(t, join(g, 2, 2))
	refused(t, g, fault.SeatTaken, func() error { return join(g, 3, engine.NoSeat) })
}

func TestARepeatedJoinIsHarmlessEvenAfterTheStart(t *testing.T) {
	g := create(t, lobby(engine.Two))
	require.NoError(t, join(g, 1, 1))
	ignored(t, g, func() error { return join(g, 1, 1) })
	ignored(t, g, func() error { return join(g, 1, engine.NoSeat, "purple") })
}

func TestAnInvitationKeepsItsSeatsUntilItIsAccepted(t *testing.T) {
	p := lobby(engine.Four)
	p.Seats[1] = game.Seat{Player: player(1), Invited: true}
	p.Seats[3] = p.Seats[1]
	g := create(t, p)

	refused(t, g, fault.SeatTaken, func() error { return join(g, 2, 1) })
	refused(t, g, fault.AlreadySeated, func() error { return join(g, 1, 2) })
	require.NoError(t, join(g, 2, engine.NoSeat))
	assert.Equal(t, game.Waiting, g.Status)
	assert.Equal(t, game.Invited, g.SeatState(1))

	require.NoError(t, join(g, 1, engine.NoSeat))
	assert.Equal(t, []engine.Seat{1, 3}, g.SeatsOf(id(1)))
	assert.Equal(t, game.Active, g.Status)
}

func TestDecliningAnInvitationOpensTheSeatAndHidesAPrivateGame(t *testing.T) {
	p := lobby(engine.Two)
	p.Visibility, p.Seats[1] = game.Private, game.Seat{Player: player(1), Invited: true}
	g := create(t, p)
	assert.True(t, g.VisibleTo(id(1)))
	assert.False(t, g.VisibleTo(id(2)))
	assert.False(t, g.VisibleTo(uuid.Nil))

	require.NoError(t, g.Leave(id(1), t0))
	assert.Equal(t, game.Open, g.SeatState(1))
	assert.False(t, g.VisibleTo(id(1)))
	assert.True(t, g.VisibleTo(id(0)))
}

func TestLeavingFreesTheSeatAndItsColour(t *testing.T) {
	g := create(t, lobby(engine.Three))
	require.NoError(t, join(g, 1, 1, "green"))
	require.NoError(t, g.Leave(id(1), at(5)))
	assert.Equal(t, game.Event{Version: 3, Type: game.PlayerLeft, At: at(5), Seat: 1, PlayerID: id(1)}, last(g))
	refused(t, g, fault.Forbidden, func() error { return g.Leave(id(1), at(6)) })

	require.NoError(t, join(g, 2, 2, "green"))
	require.NoError(t, join(g, 3, 1))
	refused(t, g, fault.GameStarted, func() error { return g.Leave(id(2), at(7)) })
}

func TestTheCreatorsLeavingAbortsTheGameEvenIfTheyHaveNoSeat(t *testing.T) {
	for _, seat := range []game.Seat{{Player: player(0)}, {}} {
		p := lobby(engine.Two)
		p.Seats[0] = seat
		g := create(t, p)
		require.NoError(t, g.Leave(id(0), at(5)))

		assert.Equal(t, game.Aborted, g.Status)
		assert.Equal(t, "creator_left", last(g).Reason)
		ignored(t, g, func() error { return g.Leave(id(0), at(6)) })
		refused(t, g, fault.GameNotActive, func() error { return join(g, 1, 1) })
	}
}
