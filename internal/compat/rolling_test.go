//go:build rolling

package compat

import (
	"flag"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

var previous = flag.String("previous", "", "the sternhalma command of the last release")

func TestInARollingUpgradeBothReleasesPlayTheSameGames(t *testing.T) {
	require.NotEmpty(t, *previous, "run .ci/run rolling")
	db, endpoint := apitest.NewDatabase(t), newReceiver(t, http.StatusNoContent)
	old := db.SpawnOther(*previous, endpoint.flags...)
	players := []*apitest.Player{old.Player("Ada"), old.Player("Bo")}
	ada, bo := players[0], players[1]
	game := ada.StartGame(`{"rated": true, "clock": {"initial_seconds": 3600}}`, bo)
	game = players[*game.Turn].PlayAny(game.ID).Game // so that the old replica has prepared its statements
	replicas := []*apitest.Server{old, db.Serve(endpoint.configure)}

	// Each move goes to one release, and its repeat and its poll to the other.
	const plies = 30
	for game.Ply < plies {
		here, there := replicas[game.Ply/3%2], replicas[1-game.Ply/3%2]
		mover := players[*game.Turn]
		played := mover.On(here).PlayAny(game.ID)
		mover.On(there).Post("/v1/games/"+game.ID+"/moves", client.NewMove{Path: &played.Move.Path, Ply: &played.Move.Ply}).Want(http.StatusOK)
		page := apitest.JSON[client.EventPage](bo.On(there).Get(fmt.Sprintf("/v1/games/%s/events?after=%d&wait=60", game.ID, game.Version)), 200)
		require.Equal(t, played.Game.Position, page.Game.Position)
		game = played.Game
	}
	bo.On(replicas[1]).Resign(game.ID)

	told := map[string]bool{}
	for len(told) < 1+plies+2 { // of the start, each move, and the end
		told[fmt.Sprint(endpoint.next(t))] = true
	}
	for i, first := range replicas {
		second := replicas[1-i]
		rematch := apitest.JSON[client.Game](ada.On(first).Post("/v1/games/"+game.ID+"/rematch", nil), http.StatusOK)
		game = bo.On(second).Join(rematch.ID, nil)
		for _, replica := range replicas {
			game = players[*game.Turn].On(replica).PlayAny(game.ID).Game
		}
		bo.On(first).Resign(game.ID)
		assert.Equal(t, 2+i, apitest.JSON[client.PlayerStats](ada.On(second).Get("/v1/players/"+ada.ID+"/stats"), 200).Rating.Games)

		assert.Equal(t, matchmake(ada.On(first)).ID, matchmake(bo.On(second)).ID)
		withBot := ada.On(first).CreateGame(`{"first_seat": 1, "seats": [{"kind": "me"}, {"kind": "bot", "level": 2}]}`)
		await(t, ada.On(second), withBot.ID, func(g client.Game) bool { return g.Ply == 1 })
	}

	output, err := apitest.Command(t, "verify", "--database-url", db.URL).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.NotContains(t, old.Logs(), `"level":"ERROR"`)
}
