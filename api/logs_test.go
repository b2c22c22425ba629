package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestEachRequestIsLoggedUnderTheIDOfItsReply(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	game := ada.CreateGame(nil)
	idOf := func(r apitest.Reply) string { return r.Header.Get("X-Request-Id") }
	made := idOf(ada.Get(gamePath(game.ID, "")))
	assert.Equal(t, "proxy-1", idOf(srv.Anonymous().Get("/v1/me", "X-Request-Id", "proxy-1")))
	replaced := idOf(ada.Get("/v1/nothing", "X-Request-Id", `" level=ERROR`))
	assert.NotContains(t, replaced, "ERROR")
	srv.Stop()

	type line struct {
		RequestID                        string `json:"request_id"`
		Method, Route, ID, Player, Error string
		Status                           int
	}
	var lines []line
	for text := range strings.Lines(srv.Logs()) {
		var l line
		require.NoError(t, json.Unmarshal([]byte(text), &l))
		lines = append(lines, l)
	}
	assert.Subset(t, lines, []line{
		{RequestID: made, Method: "GET", Route: "/v1/games/:id", ID: game.ID, Player: ada.ID, Status: 200},
		{RequestID: "proxy-1", Method: "GET", Route: "/v1/me", Error: "unauthenticated", Status: 401},
		{RequestID: replaced, Method: "GET", Error: "not_found", Status: 404},
	})
}

func TestTokensAndJoinCodesAreNeitherLoggedNorStored(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := apitest.JSON[client.Game](createWithKey(ada, "k", `{"visibility": "private"}`), 201)
	bo.Join(game.ID, client.Join{JoinCode: game.JoinCode})

	// A confused client puts its token everywhere.
	ada.Get("/v1/games?access_token=" + ada.Token).Want(422)
	ada.Get(gamePath(ada.Token, "")).Want(404)
	ada.Get("/v1/" + ada.Token).Want(404)
	ada.Get("/v1/me", "Authorization", "Token "+ada.Token).Want(401)
	ada.Post("/v1/games", map[string]int{ada.Token: 1}).Want(422)
	srv.Stop()

	logs, dump := srv.Logs(), srv.DB.Dump()
	require.Contains(t, logs, ada.ID)
	require.Contains(t, dump, ada.ID)
	for _, secret := range []string{ada.Token, bo.Token, *game.JoinCode} {
		assert.NotContains(t, logs, secret)
		assert.NotContains(t, dump, secret)
		assert.NotContains(t, dump, fmt.Sprintf("%x", secret))
	}
}

func TestABrokenDatabaseGivesAProblemWithoutItsError(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	srv.DB.Exec(`ALTER TABLE players ADD CONSTRAINT inner_workings CHECK (false) NOT VALID`)

	// No operation lists a 500, so this goes round the checked transport.
	resp, err := http.Post(srv.URL()+"/v1/players", "", strings.NewReader(`{"name": "Bo"}`))
	reply := ada.Read(resp, err)
	reply.Problem(500, "internal_error")
	assert.NotContains(t, string(reply.Body), "inner_workings")
	srv.Stop()
	assert.Contains(t, srv.Logs(), "inner_workings")
}
