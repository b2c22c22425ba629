package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestAnOrderRefusesUnfinishedGamesAndAnotherOrdersCursor(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	for range 2 {
		bo.Resign(ada.StartGame(nil, bo).ID)
	}
	ada.Get("/v1/games?order=longest").Invalid("order")
	ada.Get("/v1/games?order=finished&status=active").Invalid("order")
	orders := []string{"created", "finished", "shortest"}
	for _, from := range orders {
		cursor := *apitest.JSON[client.GameList](ada.Get("/v1/games?limit=1&order="+from), 200).NextCursor
		for _, to := range orders {
			if reply := ada.Get("/v1/games?order=" + to + "&cursor=" + cursor); to == from {
				assert.Len(t, apitest.JSON[client.GameList](reply, 200).Items, 1)
			} else {
				reply.Invalid("cursor")
			}
		}
	}
}
