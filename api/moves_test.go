package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestAMoveIsDescribedInFullHoweverItsHolesAreWritten(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	moves := gamePath(ada.StartGame(seatZeroFirst, bo).ID, "/moves")

	for i, c := range []struct {
		player *apitest.Player
		body   string
		want   client.Move
	}{
		{ada, `{"from": " C5", "to": "E5 "}`, client.Move{Seat: 0, Corner: "n", Kind: "jump", Path: []string{"c5", "e5"}, Over: []string{"d5"}}},
		{bo, `{"path": ["N10", " m9 "]}`, client.Move{Seat: 1, Corner: "s", Kind: "step", Path: []string{"n10", "m9"}, Over: []string{}}},
		{ada, `{"from": "a5", "to": "e7"}`, client.Move{Seat: 0, Corner: "n", Kind: "jump", Path: []string{"a5", "c5", "e7"}, Over: []string{"b5", "d6"}}},
	} {
		played, want := apitest.JSON[client.PlayedMove](c.player.Post(moves, c.body), 201), c.want
		want.Ply, want.From, want.To, want.PlayedAt = i+1, want.Path[0], want.Path[len(want.Path)-1], played.Move.PlayedAt
		assert.Equal(t, want, played.Move)
		assert.Equal(t, new(1-want.Seat), played.Game.Turn)
		assert.Equal(t, &want.PlayedAt, played.Game.TurnStartedAt)
	}
}

func TestLegalMovesCanBeNarrowedAndSentBackAsTheyCame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := ada.CreateGame(seatZeroFirst).ID
	assert.Equal(t, client.LegalMoves{Version: 1, NextPly: 1, Moves: []client.LegalMove{}}, ada.LegalMoves(id))
	bo.Join(id, nil)
	assert.Len(t, bo.LegalMoves(id).Moves, 14)

	narrowed := apitest.JSON[client.LegalMoves](ada.Get(gamePath(id, "/legal-moves?from=D5")), 200)
	require.Equal(t, client.LegalMoves{Version: 3, NextPly: 1, Seat: new(0), Moves: []client.LegalMove{
		{From: "d5", To: "e5", Path: []string{"d5", "e5"}}, {From: "d5", To: "e6", Path: []string{"d5", "e6"}},
	}}, narrowed)
	assert.Empty(t, apitest.JSON[client.LegalMoves](ada.Get(gamePath(id, "/legal-moves?from=i9")), 200).Moves)
	ada.Get(gamePath(id, "/legal-moves?from=z1")).Invalid("from")
	ada.Post(gamePath(id, "/moves"), narrowed.Moves[1]).Want(201)

	bo.Resign(id)
	assert.Equal(t, client.LegalMoves{Version: 6, NextPly: 2, Moves: []client.LegalMove{}}, ada.LegalMoves(id))
}

func TestARepeatedMoveGetsTheStoredOneEvenAfterTheEndAndARestart(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := ada.StartGame(seatZeroFirst, bo).ID
	first := ada.Play(id, 1, "c5", "e5")
	repeat := func(now client.Game) {
		t.Helper()
		storesNothing(t, srv, func() {
			for _, body := range []string{`{"path": ["c5", "e5"], "ply": 1}`, `{"from": "C5", "to": "e5", "ply": 1}`} {
				again := apitest.JSON[client.PlayedMove](ada.Post(gamePath(id, "/moves"), body), 200)
				assert.Equal(t, client.PlayedMove{Move: first.Move, Game: now}, again)
			}
		})
	}

	repeat(first.Game)
	repeat(bo.PlayAny(id).Game)
	finished := bo.Resign(id)
	srv.Restart()
	repeat(finished)
}

func TestARefusedMoveChangesNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	waiting, finished := ada.CreateGame(seatZeroFirst).ID, bo.Resign(ada.StartGame(seatZeroFirst, bo).ID).ID
	moves := gamePath(ada.Play(ada.StartGame(seatZeroFirst, bo).ID, 1, "c5", "e5").Game.ID, "/moves")

	storesNothing(t, srv, func() {
		ada.Post(gamePath(waiting, "/moves"), `{"from": "d5", "to": "e5"}`).Problem(409, "game_not_active")
		ada.Post(gamePath(finished, "/moves"), `{"from": "d5", "to": "e5", "ply": 1}`).Problem(409, "game_not_active")
		ada.Post(moves, `{"from": "e5", "to": "f5"}`).Problem(409, "not_your_turn")
		ada.Post(moves, `{"from": "n10", "to": "m9", "ply": 2}`).Problem(409, "not_your_turn")
		cy.Post(moves, `{"from": "n10", "to": "m9"}`).Problem(403, "forbidden")
		cy.Post(moves, `{"from": "c5", "to": "e5", "ply": 1}`).Problem(403, "forbidden")

		ada.Post(moves, `{"from": "d5", "to": "e6", "ply": 1}`).Problem(409, "stale_ply")
		bo.Post(moves, `{"from": "c5", "to": "e5", "ply": 1}`).Problem(409, "stale_ply")
		for _, ply := range []int{0, 1, 3, 1_000_000} {
			bo.Post(moves, client.NewMove{From: new("n10"), To: new("m9"), Ply: &ply}).Problem(409, "stale_ply")
		}

		bo.Post(moves, nil).Invalid("from")
		bo.Post(moves, `{"from": "n10"}`).Invalid("to")
		bo.Post(moves, `{"path": ["n10"]}`).Invalid("path")
		bo.Post(moves, `{"path": ["n10", 9]}`).Invalid("path[1]")
		bo.Post(moves, `{"path": ["n10", "m9"], "to": "m10"}`).Invalid("to")
		bo.Post(moves, `{"from": "n10", "to": "m9", "ply": -1}`).Invalid("ply")
	})
}

func TestAnIllegalPathNamesItsHopCountingFromOne(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	moves := gamePath(ada.StartGame(seatZeroFirst, srv.Player("Bo")).ID, "/moves")
	for _, c := range []struct {
		body, reason string
		hop          *int
	}{
		{`{"path": ["c5", "d5"]}`, "hole_occupied", new(1)},
		{`{"path": ["c5", "e5", "f5"]}`, "step_in_chain", new(2)},
		{`{"path": ["c5", "e5", "\u0000"]}`, "unknown_hole", new(2)},
		{`{"from": "c5", "to": "i9"}`, "unreachable", nil},
	} {
		problem := ada.Post(moves, c.body).Problem(422, "illegal_move")
		assert.Equal(t, &c.reason, problem.Reason, c.body)
		assert.Equal(t, c.hop, problem.Hop, c.body)
	}
}

func TestTheReplayOfALiveGameCanBeNarrowed(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	id := ada.StartGame(`{"seats": [{"kind": "me"}, {"kind": "me"}, {"kind": "me"}], "first_seat": 0}`).ID
	ada.PlayAny(id)
	ada.PlayAny(id)
	ada.Post(gamePath(id, "/resign"), `{"seat": 0}`).Want(200)
	ada.PlayAny(id)
	ada.PlayAny(id)
	frames := func(query string) []client.Frame {
		return apitest.JSON[client.Replay](ada.Get(gamePath(id, "/replay"+query)), 200).Frames
	}

	all := frames("")
	require.Len(t, all, 6)
	assert.Nil(t, all[3].Move)
	assert.Equal(t, all[:1], frames("?to_ply=0"))
	assert.Equal(t, all[2:4], frames("?from_ply=2&to_ply=2"))
	assert.Equal(t, all[4:], frames("?from_ply=3&to_ply=99"))
	assert.Empty(t, frames("?from_ply=5"))
	ada.Get(gamePath(id, "/replay?from_ply=2&to_ply=1")).Invalid("from_ply")
}

func TestAWaitingGameHasOnlyItsStartToReplay(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	game := ada.CreateGame(nil)
	start := client.Frame{Position: game.StartPosition, Distances: []int{120, 120}, States: []string{"playing", "open"}}
	assert.Equal(t, []client.Frame{start}, apitest.JSON[client.Replay](ada.Get(gamePath(game.ID, "/replay")), 200).Frames)
	assert.Equal(t, start, apitest.JSON[client.Frame](ada.Get(gamePath(game.ID, "/positions/0")), 200))
	assert.JSONEq(t, `{"items": [], "next_cursor": null}`, string(ada.Get(gamePath(game.ID, "/moves")).Body))
}
