package api_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

const absentID = "00000000-0000-4000-8000-000000000000"

// fillPath gives a route's path an id, and 0 for any other parameter.
func fillPath(route apitest.Route, id string) string {
	return regexp.MustCompile(`\{\w+\}`).ReplaceAllString(strings.Replace(route.Path, "{id}", id, 1), "0")
}

// exampleBody returns the example of a route's JSON request, or nil.
func exampleBody(route apitest.Route) any {
	if route.RequestBody == nil || route.RequestBody.Value.Content["application/json"] == nil {
		return nil
	}
	return exampleOf(route.RequestBody.Value.Content["application/json"])
}

func TestAPrivateGameLooksAbsentToStrangersOnEveryRoute(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, leaver := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Leaver")
	const private = `{"visibility": "private", "first_seat": 0}`
	waiting := ada.CreateGame(`{"visibility": "private", "players": 3}`)
	leaver.Leave(leaver.Join(waiting.ID, client.Join{JoinCode: waiting.JoinCode}).ID)
	active, finished := ada.PlayAny(ada.StartGame(private, bo).ID).Game, bo.Resign(ada.StartGame(private, bo).ID)
	strangers := []*apitest.Player{srv.Player("Cy"), leaver, srv.Anonymous()}

	routes := slices.DeleteFunc(apitest.Routes(), func(r apitest.Route) bool { return !strings.HasPrefix(r.Path, "/v1/games/{id}") })
	require.NotEmpty(t, routes)
	storesNothing(t, srv, func() {
		for _, route := range routes {
			for _, p := range strangers {
				ask := func(id string) apitest.Reply {
					return p.Do(route.Method, fillPath(route, id), exampleBody(route), "If-None-Match", "*")
				}
				absent := ask(absentID)
				if p.Token == "" && needsToken(route) {
					absent.Problem(401, "unauthenticated")
				} else {
					absent.Problem(404, "not_found")
				}
				for _, id := range []string{waiting.ID, active.ID, finished.ID, "not-an-id"} {
					assert.Equal(t, string(absent.Body), string(ask(id).Body), route.OperationID)
				}
			}
		}
	})
}

func TestBadRequestsDoNotGiveAPrivateGameAway(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, cy := srv.Player("Ada"), srv.Player("Cy")
	id := ada.CreateGame(`{"visibility": "private"}`).ID
	for _, below := range []string{"/events?after=99", "/events?after=1&wait=60", "/legal-moves?from=z1", "/positions/99", "/moves?cursor=x"} {
		assert.Equal(t, string(cy.Get(gamePath(absentID, below)).Body), string(cy.Get(gamePath(id, below)).Body), below)
	}
	cy.Post(gamePath(id, "/join"), `{"seat": 5}`).Problem(404, "not_found")
}

func TestOnlyItsOwnCodeOpensAPrivateGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	game, other := ada.CreateGame(`{"visibility": "private", "players": 3}`), ada.CreateGame(`{"visibility": "private"}`)
	require.NotNil(t, game.JoinCode)
	for _, code := range []*string{nil, new(""), new("-"), other.JoinCode} {
		bo.Post(gamePath(game.ID, "/join"), client.Join{JoinCode: code}).Problem(404, "not_found")
	}

	joined := bo.Join(game.ID, client.Join{JoinCode: new(" " + strings.ToLower(*game.JoinCode) + "-")})
	assert.Nil(t, joined.JoinCode, "only the creator sees the code")
	assert.Equal(t, joined, bo.Game(game.ID))

	adas := ada.Get(gamePath(game.ID, ""), "If-None-Match", bo.Get(gamePath(game.ID, "")).Header.Get("ETag"))
	assert.Equal(t, game.JoinCode, apitest.JSON[client.Game](adas, 200).JoinCode)
	cy.Join(game.ID, client.Join{JoinCode: game.JoinCode})
	assert.Nil(t, ada.Game(game.ID).JoinCode, "the game has started")
}
