package api_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestAGameStartsWhenItsLastSeatIsTaken(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	id := ada.CreateGame(`{"seats": [{"kind": "me", "colors": ["green"]}, {"kind": "open"}, {"kind": "open"}]}`).ID

	game := bo.Join(id, `{"seat": 2, "colors": ["purple"]}`)
	assert.Equal(t, "waiting", game.Status)
	assert.Equal(t, []string{"green", "purple"}, seatColors(game))

	game = cy.Join(id, `{"colors": ["red"]}`)
	assert.Equal(t, "active", game.Status)
	assert.Equal(t, []string{"green", "red", "purple"}, seatColors(game))
	for seat, p := range []*apitest.Player{ada, cy, bo} {
		assert.Equal(t, p.ID, game.Seats[seat].Player.ID)
	}
	assert.NotNil(t, game.StartedAt)
	assert.Nil(t, game.ExpiresAt)
	assert.Equal(t, []string{"created", "joined", "joined", "started"}, ada.EventTypes(id))
}

func TestARefusedJoinChangesNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	join := gamePath(ada.CreateGame(`{"seats": [{"kind": "me", "colors": ["green"]}, {"kind": "open"}]}`).ID, "/join")
	full, aborted := ada.StartGame(nil, cy), ada.Leave(ada.CreateGame(nil).ID)

	storesNothing(t, srv, func() {
		bo.Post(join, `{"seat": 0}`).Problem(409, "seat_taken")
		bo.Post(join, `{"colors": ["green"]}`).Problem(409, "color_taken")
		bo.Post(join, `{"colors": ["red", "blue"]}`).Invalid("colors")
		bo.Post(join, `{"seat": 2}`).Invalid("seat")
		ada.Post(join, `{"seat": 1}`).Problem(409, "already_seated")
		bo.Post(gamePath(full.ID, "/join"), nil).Problem(409, "seat_taken")
		bo.Post(gamePath(aborted.ID, "/join"), nil).Problem(409, "game_not_active")
	})
}

func TestARepeatedJoinGivesThePresentState(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	const join = `{"seat": 1, "colors": ["blue"]}`
	waiting := ada.CreateGame(seatZeroFirst)
	assert.Equal(t, waiting, ada.Join(waiting.ID, nil), "the creator does not take the open seat too")

	game := bo.Join(waiting.ID, join)
	assert.Equal(t, game, bo.Join(game.ID, join))
	game = ada.PlayAny(game.ID).Game
	assert.Equal(t, game, bo.Join(game.ID, join))
	game = ada.Resign(game.ID)
	assert.Equal(t, game, bo.Join(game.ID, join))
}

func TestLeavingFreesTheSeatAndItsColour(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	created := ada.CreateGame(`{"players": 3}`)
	bo.Join(created.ID, `{"colors": ["blue"]}`)

	assert.Equal(t, created.Seats, bo.Leave(created.ID).Seats)
	storesNothing(t, srv, func() { bo.Post(gamePath(created.ID, "/leave"), nil).Problem(403, "forbidden") })
	assert.Equal(t, cy.ID, cy.Join(created.ID, `{"colors": ["blue"]}`).Seats[1].Player.ID)

	left := ada.Events(created.ID)[2]
	assert.Equal(t, client.Event{Version: 3, Type: "left", At: left.At, Seat: new(1), PlayerID: &bo.ID}, left)
}

func TestTheCreatorsLeavingAbortsTheGame(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	game := ada.Leave(ada.CreateGame(nil).ID)
	assert.Equal(t, "aborted", game.Status)
	assert.Nil(t, game.Result)
	assert.Equal(t, game, ada.Leave(game.ID))
	assert.Equal(t, []string{"created", "aborted"}, ada.EventTypes(game.ID))
	assert.Equal(t, new("creator_left"), ada.Events(game.ID)[1].Reason)
}

func TestAGameThatWaitsTooLongIsAborted(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	game := ada.CreateGame(nil)
	require.Equal(t, 1, srv.DB.Exec(`UPDATE games SET expires_at = now(), due_at = now() WHERE id = $1`, game.ID))

	page := apitest.JSON[client.EventPage](ada.Get(gamePath(game.ID, "/events?after=1&wait=60")), 200)
	require.Equal(t, "aborted", page.Game.Status)
	assert.Equal(t, new("expired"), page.Events[0].Reason)
}

func TestResigningOutOfTurnEndsAGameForTwoOnce(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := bo.Resign(ada.StartGame(seatZeroFirst, bo).ID)
	assert.Equal(t, &client.GameResult{Reason: "resigned", Winners: []int{0}, Ranks: []int{1, 2}}, game.Result)
	assert.Equal(t, game.StartPosition, game.Position, "the marbles stay when the game ends")
	assert.NotNil(t, game.FinishedAt)
	assert.Equal(t, []string{"created", "joined", "started", "seat_out", "finished"}, ada.EventTypes(game.ID))

	storesNothing(t, srv, func() {
		assert.Equal(t, game, bo.Resign(game.ID))
		ada.Post(gamePath(game.ID, "/resign"), nil).Problem(409, "game_not_active")
	})
}

func TestAPlayerWithSeveralSeatsNamesTheOneThatResigns(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := ada.StartGame(`{"seats": [{"kind": "me"}, {"kind": "me"}, {"kind": "open"}], "first_seat": 1}`, bo).ID
	resign := gamePath(id, "/resign")
	ada.Post(resign, nil).Invalid("seat")

	game := apitest.JSON[client.Game](ada.Post(resign, `{"seat": 1}`), 200)
	assert.Equal(t, new("resigned"), game.Seats[1].OutReason)
	assert.Equal(t, new(2), game.Turn)
	assert.Equal(t, 101, strings.Count(game.Position, "."), "the seat's marbles have left")
	assert.Equal(t, game, apitest.JSON[client.Game](ada.Post(resign, `{"seat": 1}`), 200))
}

func TestLeavingAndResigningAreRefusedToOthersAndAtTheWrongTime(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	waiting, active := ada.CreateGame(nil).ID, ada.StartGame(nil, bo).ID

	storesNothing(t, srv, func() {
		ada.Post(gamePath(waiting, "/resign"), nil).Problem(409, "game_not_active")
		cy.Post(gamePath(waiting, "/leave"), nil).Problem(403, "forbidden")
		ada.Post(gamePath(active, "/leave"), nil).Problem(409, "game_started")
		bo.Post(gamePath(active, "/leave"), nil).Problem(409, "game_started")
		bo.Post(gamePath(active, "/resign"), `{"seat": 0}`).Problem(403, "forbidden")
		bo.Post(gamePath(active, "/resign"), `{"seat": 5}`).Problem(403, "forbidden")
		cy.Post(gamePath(active, "/resign"), nil).Problem(403, "forbidden")
	})
}
