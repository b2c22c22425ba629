package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func createWithKey(p *apitest.Player, key, body string) apitest.Reply {
	return p.Post("/v1/games", body, "Idempotency-Key", key)
}

func TestARepeatedCreationGivesTheSameGameAsItIsNow(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	first := createWithKey(ada, "k", `{"players": 2, "first_seat": 0}`)
	game := srv.Player("Bo").Join(apitest.JSON[client.Game](first, 201).ID, nil)
	srv.Restart()

	storesNothing(t, srv, func() {
		again := createWithKey(ada, "k", `{"first_seat":0,"rules":null,"players":2}`)
		assert.Equal(t, game, apitest.JSON[client.Game](again, 201))
		assert.Equal(t, first.Header.Get("Location"), again.Header.Get("Location"))
		createWithKey(ada, "k", `{"players": 3, "first_seat": 0}`).Invalid("Idempotency-Key")
	})
}

func TestARepeatedCreationShowsTheJoinCodeAgain(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	game := apitest.JSON[client.Game](createWithKey(ada, "k", `{"visibility": "private"}`), 201)
	require.NotNil(t, game.JoinCode)
	assert.Equal(t, game, apitest.JSON[client.Game](createWithKey(ada, "k", `{"visibility": "private"}`), 201))
}

func TestKeysBelongToOnePlayerAndAreNotSpentByARefusal(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	createWithKey(ada, "k", `{"first_seat": 5}`).Invalid("first_seat")
	createWithKey(ada, strings.Repeat("k", 256), `{}`).Invalid("Idempotency-Key")
	createWithKey(ada, "ключ", `{}`).Invalid("Idempotency-Key")

	createWithKey(ada, "k", `{}`).Want(201)
	createWithKey(ada, "K", `{}`).Want(201)
	assert.Equal(t, bo.ID, apitest.JSON[client.Game](createWithKey(bo, "k", `{}`), 201).CreatorID)
	assert.Equal(t, 3, srv.DB.Count("games"))
}

func TestEightCreationsWithOneKeyMakeOneGame(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada := replicas[0].Player("Ada")
	for round := range raceRounds {
		ids := apitest.Together(8, func(i int) string {
			return apitest.JSON[client.Game](createWithKey(ada.On(replicas[i%2]), fmt.Sprint("same ", round), `{}`), 201).ID
		})
		assert.Len(t, slices.Compact(ids), 1)

		replies := apitest.Together(8, func(i int) apitest.Reply {
			return createWithKey(ada.On(replicas[i%2]), fmt.Sprint("mixed ", round), fmt.Sprintf(`{"first_seat": %d}`, i%2))
		})
		assert.Equal(t, map[string]int{"201": 4, "invalid_request": 4}, outcomes(replies))
	}
	assert.Equal(t, 2*raceRounds, replicas[0].DB.Count("games"))
}
