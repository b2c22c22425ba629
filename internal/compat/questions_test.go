//go:build long

package compat

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestOldGamesAreOrderedByTheirEndsAndGiveBestsAndRatings(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		u := r.upgrade(t, shortOutage)
		ada := u.as("Ada")
		u.awaitExplorer(t)
		require.Eventually(t, func() bool { return u.DB.Count("jobs WHERE kind = 'bests_backfill'") == 0 }, apitest.Timeout, 20*time.Millisecond)

		list := func(query string) []client.Game {
			return apitest.JSON[client.GameList](ada.Get("/v1/games?limit=200&status=finished&"+query), http.StatusOK).Items
		}
		for _, whose := range []string{"rated=true", "player=me"} {
			byEnd := list("order=finished&" + whose)
			assert.ElementsMatch(t, list(whose), byEnd, r.name)
			assert.True(t, slices.IsSortedFunc(byEnd, func(a, b client.Game) int { return b.FinishedAt.Compare(*a.FinishedAt) }), r.name)
		}

		best := apitest.JSON[client.PlayerStats](ada.Get("/v1/players/"+ada.ID+"/stats"), http.StatusOK).LongestJump
		require.NotNil(t, best, r.name)
		assert.Equal(t, 1, u.DB.Count("moves WHERE game_id = $1 AND ply = $2 AND cardinality(path) = $3", best.GameID, best.Ply, best.Jumps+1), r.name)
		assert.Zero(t, u.DB.Count("participants WHERE rank IS NOT NULL AND jumps IS NULL"), r.name)

		var rated []string
		for _, seat := range []string{"0", "1"} {
			for _, item := range apitest.JSON[client.ExploredGameList](ada.Get("/v1/explorer/games?min_rating=0&seat="+seat), http.StatusOK).Items {
				rated = append(rated, item.Game.ID)
			}
		}
		assert.Equal(t, []string{r.Games["rated"]}, rated, r.name)
	}
}

func TestTheUpgradeGivesAVeryPopularPositionItsWeeklyTotals(t *testing.T) {
	t.Parallel()
	db, _ := releases(t)[1].restore(t, shortOutage)
	db.Exec(`UPDATE position_totals SET games = 3000`)
	u := upgrade{Server: db.Serve()}
	u.awaitExplorer(t)
	anyone := u.Anonymous()
	require.NotZero(t, db.Count("weekly_totals"))
	fromTotals := apitest.JSON[client.Exploration](anyone.Get("/v1/explorer?since=2020-01-01"), http.StatusOK)
	db.Exec(`DELETE FROM weekly_totals`)
	assert.Equal(t, apitest.JSON[client.Exploration](anyone.Get("/v1/explorer?since=2020-01-01"), http.StatusOK), fromTotals)
}
