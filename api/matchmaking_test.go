package api_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func findMatch(p *apitest.Player, body any, headers ...string) client.Game {
	return apitest.JSON[client.Game](p.Post("/v1/matchmaking", body, headers...), 200)
}

func TestMatchmakingPairsEqualResolvedSettingsAndNoOthers(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	ada.CreateGame(nil) // matchmaking leaves this alone
	game := findMatch(ada, nil)
	assert.Equal(t, game.CreatedAt.Add(10*time.Minute), *game.ExpiresAt)
	assert.Equal(t, game, findMatch(ada, nil), "nobody is matched with themselves")

	opened := []string{game.ID}
	for _, settings := range []string{
		`{"players": 3}`, `{"rules": {"extended_jumps": true}}`, `{"rules": {"target_lock": false}}`,
		`{"rules": {"anti_spoiling": true}}`, `{"rules": {"stall_limit": 20}}`, `{"rules": {"turn_limit": 300}}`,
		`{"players": 3, "rules": {"play_on": true}}`, `{"clock": {"turn_seconds": 600}}`, `{"clock": {"turn_seconds": 600}, "rated": true}`,
		`{"clock": {"initial_seconds": 600}}`, `{"clock": {"initial_seconds": 600, "increment_seconds": 5}}`,
	} {
		other := findMatch(bo, settings)
		assert.NotContains(t, opened, other.ID, settings)
		opened = append(opened, other.ID)
	}

	matched := findMatch(bo, map[string]any{"players": 2, "rules": game.Rules, "rated": false})
	assert.Equal(t, game.ID, matched.ID)
	assert.Equal(t, "active", matched.Status)
}

func TestCallersWhoArriveTogetherOnTwoReplicasFillEveryGame(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	var players []*apitest.Player
	for i := range 24 {
		players = append(players, replicas[i%2].Player("Ada"))
	}
	for _, size := range []int{2, 3, 6} {
		callers := map[string][]string{}
		for i, reply := range apitest.Together(len(players), func(i int) apitest.Reply {
			return players[i].Post("/v1/matchmaking", client.MatchRequest{Players: &size})
		}) {
			id := apitest.JSON[client.Game](reply, 200).ID
			callers[id] = append(callers[id], players[i].ID)
		}
		assert.Len(t, callers, len(players)/size)
		for id, want := range callers {
			game := players[0].Game(id)
			require.Equal(t, "active", game.Status)
			var seated []string
			for _, seat := range game.Seats {
				seated = append(seated, seat.Player.ID)
			}
			assert.ElementsMatch(t, want, seated)
		}
	}
}

func TestMatchmakingWithOneKeyGivesOneGameEvenAfterItStarts(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	id := findMatch(ada, nil).ID
	assert.Equal(t, id, findMatch(ada, nil, "Idempotency-Key", "k").ID)
	for _, reply := range apitest.Together(8, func(i int) apitest.Reply {
		return bo.On(replicas[i%2]).Post("/v1/matchmaking", nil, "Idempotency-Key", "k")
	}) {
		assert.Equal(t, id, apitest.JSON[client.Game](reply, 200).ID)
	}
	assert.Equal(t, ada.Game(id), findMatch(ada, nil, "Idempotency-Key", "k"))
	ada.Post("/v1/matchmaking", `{"players": 3}`, "Idempotency-Key", "k").Invalid("Idempotency-Key")
	assert.Equal(t, 1, replicas[0].DB.Count("games"))
}

func TestAWishForTheSameColourKeepsNobodyApart(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	findMatch(srv.Player("Ada"), `{"players": 3, "colors": ["green"]}`)
	findMatch(srv.Player("Bo"), `{"players": 3, "colors": ["red"]}`)
	game := findMatch(srv.Player("Cy"), `{"players": 3, "colors": ["green"]}`)
	require.Equal(t, "active", game.Status)
	colors := seatColors(game)
	assert.Equal(t, []string{"green", "red"}, colors[:2])
	assert.NotContains(t, colors[:2], colors[2])
}

func TestNobodyIsMatchedIntoAGameThatWasLeftOrHasExpired(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	left := ada.Leave(findMatch(ada, nil).ID)
	expired := findMatch(bo, nil)
	assert.NotEqual(t, left.ID, expired.ID)

	// The due time stays, so the request finds the game before the background work does.
	srv.DB.Exec(`UPDATE games SET expires_at = created_at WHERE id = $1`, expired.ID)
	assert.Equal(t, []string{"playing", "open"}, statesOfSeats(findMatch(ada, nil)))
	assert.Equal(t, []string{"created", "aborted"}, bo.EventTypes(expired.ID))
}

func TestABadMatchRequestOpensNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	storesNothing(t, srv, func() {
		ada.Post("/v1/matchmaking", `{"rated": true}`).Invalid("clock")
		ada.Post("/v1/matchmaking", `{"players": 3, "rules": {"layout": "two"}}`).Invalid("players")
		ada.Post("/v1/matchmaking", `{"colors": ["red", "green"]}`).Invalid("colors")
	})
}
