package api_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// holding asks matchmaking for a game of four, with a seat that is held for so long.
func holding(p *apitest.Player, length time.Duration) client.Game {
	return findMatch(p, fmt.Sprintf(`{"players": 4, "expires_in": %d}`, length/time.Second))
}

func renew(p *apitest.Player, id string) apitest.Reply { return p.Post(gamePath(id, "/renew"), nil) }

// letHoldsAge is letTimePass for a game with held seats.
func letHoldsAge(db *apitest.Database, id string, d time.Duration) {
	db.Exec(`UPDATE seats SET `+apitest.Earlier("$2", "held_until")+` WHERE game_id = $1`, id, d)
	letTimePass(db, id, d)
}

func TestAHeldSeatLapsesAloneAndTheLastEndsTheGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	opened := holding(ada, time.Hour)
	assert.Equal(t, opened.CreatedAt.Add(time.Hour), *opened.Seats[0].HeldUntil)
	game := holding(bo, 48*time.Hour)
	require.Equal(t, opened.ID, game.ID)
	assert.Equal(t, game.Seats[1].HeldUntil, game.ExpiresAt)

	letHoldsAge(srv.DB, game.ID, time.Hour)
	waitUntil(t, "the seat lapses", func() bool { return srv.DB.Count(`participants WHERE player_id = $1`, ada.ID) == 0 })
	assert.Equal(t, []string{"open", "playing", "open", "open"}, statesOfSeats(bo.Game(game.ID)))
	left := bo.Events(game.ID)[2]
	assert.Equal(t, client.Event{Version: 3, Type: "left", At: left.At, Seat: new(0), PlayerID: &ada.ID, Reason: new("expired")}, left)
	assert.Equal(t, inboxIDs{}, idsInInbox(ada.Get("/v1/me/inbox")))
	storesNothing(t, srv, func() {
		renew(ada, game.ID).Problem(409, "seat_gone")
		ada.Post(gamePath(game.ID, "/leave"), nil).Problem(403, "forbidden")
		ada.Post(gamePath(game.ID, "/fill"), nil).Problem(403, "forbidden")
	})

	letHoldsAge(srv.DB, game.ID, 47*time.Hour)
	awaitStatus(t, srv.DB, game.ID, "aborted")
	assert.Equal(t, new("expired"), bo.Game(game.ID).AbortReason)
	assert.Zero(t, srv.DB.Count("participants"))
	renew(bo, game.ID).Problem(409, "seat_gone")
}

func TestTheOthersGoOnWaitingWhenAnOpenerWithAHeldSeatLeaves(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := holding(ada, 48*time.Hour).ID
	holding(bo, time.Hour)
	game := ada.Leave(id)
	assert.Equal(t, "waiting", game.Status)
	assert.Equal(t, game.Seats[1].HeldUntil, game.ExpiresAt)
	assert.Empty(t, listedIDs(t, ada, "player="+ada.ID))
	deleteMe(ada).Want(204)

	for _, name := range []string{"Cy", "Di", "Ed"} {
		game = holding(srv.Player(name), time.Hour)
	}
	assert.Equal(t, id, game.ID)
	assert.Equal(t, "active", game.Status)
	assert.Nil(t, game.Seats[1].HeldUntil)
	storesNothing(t, srv, func() { assert.Equal(t, game, apitest.JSON[client.Game](renew(bo, id), 200)) })

	alone := bo.Leave(holding(bo, time.Hour).ID)
	assert.Equal(t, new("abandoned"), alone.AbortReason)
	assert.Equal(t, []string{"created", "left", "aborted"}, bo.EventTypes(alone.ID))
	assert.Equal(t, []string{id}, listedIDs(t, bo, "player="+bo.ID))
}

func TestACallerWithoutAHoldWaitsTenMinutesAtMost(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	opened := holding(ada, 48*time.Hour)
	game := findMatch(bo, `{"players": 4}`)
	assert.Equal(t, bo.Events(game.ID)[1].At.Add(10*time.Minute), *game.ExpiresAt)
	storesNothing(t, srv, func() { renew(bo, game.ID).Want(200) })
	assert.Equal(t, opened.ExpiresAt, bo.Leave(game.ID).ExpiresAt)

	game = findMatch(bo, `{"players": 4}`)
	assert.Equal(t, game.ExpiresAt, apitest.JSON[client.Game](renew(ada, game.ID), 200).ExpiresAt)
	letHoldsAge(srv.DB, game.ID, 10*time.Minute)
	awaitStatus(t, srv.DB, game.ID, "aborted")
	renew(ada, game.ID).Problem(409, "seat_gone")
}

func TestARenewalHoldsTheSeatForAsLongAgainAndIsNoEvent(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada := replicas[0].Player("Ada")
	game := holding(ada, time.Hour)
	for _, again := range []func() client.Game{
		func() client.Game { return apitest.JSON[client.Game](renew(ada.On(replicas[1]), game.ID), 200) },
		func() client.Game { return holding(ada, time.Hour) },
	} {
		letHoldsAge(replicas[0].DB, game.ID, 50*time.Minute)
		renewed := again()
		assert.WithinRange(t, *renewed.Seats[0].HeldUntil, *game.ExpiresAt, game.ExpiresAt.Add(5*time.Minute))
		assert.Equal(t, renewed, ada.Game(game.ID))
		assert.Equal(t, 1, replicas[0].DB.Count(`games WHERE id = $1 AND version = 1 AND due_at = $2`, game.ID, renewed.ExpiresAt))
	}
}

func TestALapseThatWasDecidedBeforeARenewalIsNotStored(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, store := srv.Player("Ada"), openStore(t, srv.DB)
	g := holding(ada, time.Hour)
	stale, err := store.Games.Game(t.Context(), uuid.MustParse(g.ID))
	require.NoError(t, err)
	require.NoError(t, stale.ApplyDeadline(*g.ExpiresAt))
	require.Equal(t, game.Aborted, stale.Status)

	renew(ada, g.ID).Want(200)
	assert.ErrorIs(t, store.Games.Commit(t.Context(), play.Commit{Games: []*game.Game{stale}}), storage.ErrConflict)
}

func TestRenewalsAndJoinsAtOnceOnTwoReplicasLoseNeither(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	id := holding(ada, time.Hour).ID
	for range raceRounds {
		replies := apitest.Together(2, func(i int) apitest.Reply {
			if i == 0 {
				return renew(ada, id)
			}
			return bo.Post("/v1/matchmaking", `{"players": 4, "expires_in": 3600}`)
		})
		stored := ada.Game(id)
		for seat, reply := range replies {
			assert.Equal(t, apitest.JSON[client.Game](reply, 200).Seats[seat], stored.Seats[seat])
		}
		bo.Leave(id)
	}
}

func TestNobodyIsMatchedWithASeatThatHasLapsed(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := holding(ada, time.Hour).ID
	holding(bo, time.Hour)
	// The due time stays, so the requests find the lapse before the background work does.
	srv.DB.Exec(`UPDATE seats SET held_until = '2020-01-01Z' WHERE game_id = $1 AND seat = 0`, id)
	cy := srv.Player("Cy")
	assert.Equal(t, cy.ID, holding(cy, time.Hour).Seats[0].Player.ID)

	srv.DB.Exec(`UPDATE seats SET held_until = '2020-01-01Z' WHERE game_id = $1 AND seat = 1`, id)
	renew(bo, id).Problem(409, "seat_gone")
}

func TestAGameWaitsAsLongAsItsCreatorAsksAndRenews(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := ada.CreateGame(`{"players": 3, "expires_in": 2592000}`)
	assert.Equal(t, game.CreatedAt.Add(30*24*time.Hour), *game.ExpiresAt)
	letTimePass(srv.DB, game.ID, 29*24*time.Hour)
	bo.Join(game.ID, nil)
	storesNothing(t, srv, func() { renew(bo, game.ID).Want(200) })

	renewed := apitest.JSON[client.Game](renew(ada, game.ID), 200)
	assert.WithinRange(t, *renewed.ExpiresAt, *game.ExpiresAt, game.ExpiresAt.Add(5*time.Minute))
	letTimePass(srv.DB, game.ID, 30*24*time.Hour)
	awaitStatus(t, srv.DB, game.ID, "aborted")
	renew(ada, game.ID).Problem(409, "seat_gone")
}
