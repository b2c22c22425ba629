//go:build long

package compat

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestDrawsThatAReleaseCountedAsWinsAreDraws(t *testing.T) {
	t.Parallel()
	r := releases(t)[1]
	db, _ := r.restore(t, shortOutage)
	db.Exec(`DELETE FROM position_totals`)
	db.Exec(`INSERT INTO position_totals (key, outcome, bots, games)
		SELECT key, outcome, bots, count(*) FROM (SELECT unnest(keys) AS key, unnest(outcomes) AS outcome, bots FROM explored_games) v
		WHERE outcome IS NOT NULL GROUP BY 1, 2, 3`)
	u := upgrade{Server: db.Serve(), players: r.Players}
	u.awaitExplorer(t)
	ada := u.as("Ada")

	var won, drawn int
	for _, g := range apitest.JSON[client.GameList](ada.Get("/v1/games?player=me&status=finished&limit=200"), http.StatusOK).Items {
		own := slices.DeleteFunc(g.Seats, func(s client.Seat) bool { return s.Player == nil || s.Player.ID != ada.ID })
		if len(own) == 1 && *own[0].Rank == 1 && g.Result.Drawn {
			drawn++
		} else if len(own) == 1 && *own[0].Rank == 1 {
			won++
		}
	}
	require.NotZero(t, drawn)
	stats := apitest.JSON[client.PlayerStats](ada.Get("/v1/players/"+ada.ID+"/stats"), http.StatusOK)
	assert.Equal(t, []int{won, drawn}, []int{stats.Won, stats.Drawn})

	game := ada.Game(r.Games["agreed"])
	query := "/v1/explorer?layout=" + game.Rules.Layout
	fromTotals := apitest.JSON[client.Exploration](ada.Get(query), http.StatusOK)
	assert.True(t, slices.ContainsFunc(fromTotals.Moves, func(m client.ExploredMove) bool { return m.Drawn > 0 }))
	db.Exec(`DELETE FROM position_totals`)
	assert.Equal(t, apitest.JSON[client.Exploration](ada.Get(query), http.StatusOK), fromTotals)
}

func TestOldRatingsAreListedAndEstablishedByTodaysRules(t *testing.T) {
	t.Parallel()
	r := releases(t)[1]
	db, _ := r.restore(t, shortOutage)
	db.Exec(`UPDATE ratings SET established = true`)
	db.Exec(`UPDATE games SET move_counts = '{10,9}' WHERE id = $1`, r.Games["rated"])
	u := upgrade{Server: db.Serve(), players: r.Players}

	progress := `SELECT concat_ws(' ', player_id, listed, established, full_games, days, last_day, opponents) FROM ratings ORDER BY player_id`
	migrated := column(t, db, progress)
	assert.Equal(t, 1, db.Count(`ratings WHERE full_games = 1 AND listed AND NOT established`))
	u.Admin().Post("/v1/admin/ratings/rebuild", nil).Want(http.StatusOK)
	assert.Equal(t, column(t, db, progress), migrated)
}

func TestAChallengeThatWaitsThroughTheUpgradeStaysClosedToStrangers(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		u := r.upgrade(t, shortOutage)
		assert.Equal(t, "aborted: declined", ending(u.as("Bo").Leave(r.Games["live_invited"])), r.name)
	}
}

func TestAnOfferThatTheFirstReleasePlayedPastStaysClosed(t *testing.T) {
	t.Parallel()
	r := releases(t)[1]
	db, _ := r.restore(t, shortOutage)
	db.Exec(`UPDATE games SET (offer_id, offer_kind, offer_seat) = (2, 'takeback', 0) WHERE id IN ($1, $2)`, r.Games["live_clock"], r.Games["home"])
	anyone := db.Serve().Anonymous()
	assert.Nil(t, anyone.Game(r.Games["live_clock"]).Offer)
	assert.Nil(t, anyone.Game(r.Games["home"]).Offer)
}

func TestEachOldGameIsFoundByAllItsAttributesTogether(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		u := r.upgrade(t, shortOutage)
		ada := u.as("Ada")
		for _, g := range apitest.JSON[client.GameList](ada.Get("/v1/games?limit=200"), http.StatusOK).Items {
			query := fmt.Sprintf("/v1/games?status=%s&layout=%s&extended_jumps=%t&rated=%t&imported=%t&bots=%t", g.Status, g.Rules.Layout,
				g.Rules.ExtendedJumps, g.Rated, g.Imported, slices.ContainsFunc(g.Seats, func(s client.Seat) bool { return s.BotLevel != nil }))
			if g.Result != nil {
				query += "&reason=" + g.Result.Reason
			}
			assert.Contains(t, string(ada.Get(query).Want(http.StatusOK).Body), `"id":"`+g.ID, query)
		}
		assert.Contains(t, string(u.Anonymous().Get("/v1/games?joinable=true").Body), r.Games["live_waiting"])
	}
}
