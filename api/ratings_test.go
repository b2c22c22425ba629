package api_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func ratingChanges(t *testing.T, viewer, p *apitest.Player) []client.RatingChange {
	t.Helper()
	return slices.Concat(allPages[client.RatingChange](t, viewer, "/v1/players/"+p.ID+"/ratings?limit=2")...)
}

// winRated has the host win a rated game, after some moves each.
func winRated(host, guest *apitest.Player, visibility string, moves int) client.Game {
	game := host.StartGame(fmt.Sprintf(`{"rated": true, "clock": {"turn_seconds": 3600}, "visibility": %q}`, visibility), guest)
	for range 2 * moves {
		game = []*apitest.Player{host, guest}[*game.Turn].PlayAny(game.ID).Game
	}
	return guest.Resign(game.ID)
}

func TestSeatsAndTheHistoryShowHowARatingMoved(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	var all []client.RatingChange
	for _, visibility := range []string{"public", "private", "public", "unlisted", "public"} {
		before := statsOf(ada, ada).Rating
		game := winRated(ada, bo, visibility, 1)
		require.Equal(t, game, bo.Game(game.ID), "the reply that ends the game has the change too")
		seat := game.Seats[0]
		if before != nil {
			assert.InDelta(t, before.Ordinal, *seat.RatingBefore, 1e-9)
		}
		assert.InDelta(t, statsOf(ada, ada).Rating.Ordinal, *seat.RatingAfter, 1e-9)
		all = slices.Insert(all, 0, client.RatingChange{GameID: game.ID, At: *game.FinishedAt, Before: *seat.RatingBefore, After: *seat.RatingAfter})
	}
	assert.Nil(t, winRated(ada, bo, "public", 0).Seats[0].RatingAfter, "nobody moved, so nobody is rated")
	assert.Equal(t, all, ratingChanges(t, ada, ada))
	assert.Equal(t, all, ratingChanges(t, bo, ada), "Bo played in them")
	hide(srv, all[0].GameID, true)
	all[0].GameID, all[1].GameID, all[3].GameID = "", "", ""
	assert.Equal(t, all, ratingChanges(t, srv.Anonymous(), ada))

	deleteMe(ada).Want(204)
	assert.Empty(t, ratingChanges(t, bo, ada))
	bo.Get("/v1/players/nobody/ratings").Problem(404, "not_found")
}

func leaderboard(t *testing.T, viewer *apitest.Player, query string) (names []string) {
	t.Helper()
	for _, s := range slices.Concat(allPages[client.Standing](t, viewer, "/v1/leaderboard?limit=1&"+query)...) {
		names = append(names, s.Player.Name)
	}
	return names
}

func TestPrivateWinsOverGuestsStopAtTheCeiling(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	cheat := srv.Player("Cheat")
	for range 20 {
		winRated(cheat, srv.Player("Guest"), "private", 1)
	}
	assert.InDelta(t, rating.Ceiling, statsOf(cheat, cheat).Rating.Ordinal, 1e-9)
}
