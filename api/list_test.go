package api_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// listedIDs returns the ids of all games that a query finds, read two at a time.
func listedIDs(t *testing.T, p *apitest.Player, query string) (ids []string) {
	t.Helper()
	for _, game := range slices.Concat(allPages[client.Game](t, p, "/v1/games?limit=2&"+query)...) {
		ids = append(ids, game.ID)
	}
	return ids
}

const publicPassAndPlay = `{"first_seat": 0, "visibility": "public", "seats": [{"kind": "me"}, {"kind": "me"}]}`

func TestTheListIsNewestFirstAndFiltersByPlayerAndStatus(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	finished := bo.Resign(ada.StartGame(nil, bo).ID).ID
	active := bo.StartGame(nil, cy).ID
	aborted := ada.Leave(ada.CreateGame(nil).ID).ID
	waiting := cy.CreateGame(`{"players": 3}`).ID
	solo := ada.StartGame(publicPassAndPlay).ID
	bo.Leave(bo.Join(waiting, nil).ID)

	for query, want := range map[string][]string{
		"":                                {solo, waiting, aborted, active, finished},
		"status=active":                   {solo, active},
		"status=waiting":                  {waiting},
		"status=aborted":                  {aborted},
		"status=finished":                 {finished},
		"player=" + ada.ID:                {solo, aborted, finished},
		"player=" + bo.ID:                 {active, finished},
		"status=finished&player=" + bo.ID: {finished},
		"status=finished&player=" + cy.ID: nil,
	} {
		assert.Equal(t, want, listedIDs(t, srv.Anonymous(), query), query)
		assert.Equal(t, want, listedIDs(t, ada, query), query)
	}
	ada.Get("/v1/games?player=%27%20OR%20true--").Invalid("player")
	assert.Equal(t, ada.Game(solo), apitest.JSON[client.GameList](ada.Get("/v1/games"), 200).Items[0])
}

func TestPagingNeitherSkipsNorRepeatsAGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	var ids []string
	for range 52 {
		ids = append(ids, ada.CreateGame(nil).ID)
	}
	first := apitest.JSON[client.GameList](ada.Get("/v1/games"), 200)
	require.Len(t, first.Items, 50)
	ids = append(ids, ada.CreateGame(nil).ID)

	rest := apitest.JSON[client.GameList](ada.Get("/v1/games?limit=2&cursor="+*first.NextCursor), 200)
	assert.Equal(t, client.GameList{Items: []client.Game{ada.Game(ids[1]), ada.Game(ids[0])}}, rest)

	// Games that were created at the same moment still have an order.
	now := time.Now()
	for _, table := range []string{"games", "listings", "participants"} {
		srv.DB.Exec(`UPDATE `+table+` SET created_at = $1`, now)
	}
	assert.ElementsMatch(t, ids, listedIDs(t, ada, ""))
	assert.ElementsMatch(t, ids, listedIDs(t, srv.Anonymous(), "player="+ada.ID))
}

func TestUnlistedAndPrivateGamesAreListedOnlyForTheirPlayers(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	public := ada.StartGame(nil, bo).ID
	unlisted := ada.StartGame(`{"visibility": "unlisted"}`, bo).ID
	private := ada.StartGame(`{"visibility": "private"}`, bo).ID

	for _, query := range []string{"", "status=active", "player=" + ada.ID, "player=" + bo.ID} {
		assert.Equal(t, []string{private, unlisted, public}, listedIDs(t, ada, query), query)
		assert.Equal(t, []string{private, unlisted, public}, listedIDs(t, bo, query), query)
		assert.Equal(t, []string{public}, listedIDs(t, cy, query), query)
		assert.Equal(t, []string{public}, listedIDs(t, srv.Anonymous(), query), query)
	}
	assert.Equal(t, "unlisted", srv.Anonymous().Game(unlisted).Visibility)
}

func TestAMistypedFilterIsRefusedButACacheBusterIsNot(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	assert.Contains(t, ada.Get("/v1/games?player_id="+ada.ID).Invalid("player_id").Detail, "takes player, ")
	ada.Get("/v1/games?_=1798189219250").Want(200)
}

func TestUnfinishedGamesAreFoundByLength(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	var byPly []string
	for ply := range 11 {
		byPly = append(byPly, ada.StartGame(publicPassAndPlay).ID)
		for range ply {
			ada.PlayAny(byPly[ply])
		}
	}
	finds := func() bool {
		for least := range byPly {
			for _, most := range []int{least, min(least+4, 10)} {
				found := listedIDs(t, srv.Anonymous(), fmt.Sprintf("min_ply=%d&max_ply=%d", least, most))
				if slices.Reverse(found); !slices.Equal(byPly[least:most+1], found) {
					return false
				}
			}
		}
		return true
	}
	assert.True(t, finds())
}
