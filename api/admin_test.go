package api_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func override(srv *apitest.Server, p *apitest.Player, body string) client.AdminPlayer {
	return apitest.JSON[client.AdminPlayer](srv.Admin().Do(http.MethodPatch, "/v1/admin/players/"+p.ID, body), 200)
}

func hide(srv *apitest.Server, id string, hidden bool) client.AdminGame {
	return apitest.JSON[client.AdminGame](srv.Admin().Do(http.MethodPatch, "/v1/admin/games/"+id, client.AdminGameUpdate{Hidden: hidden}), 200)
}

// loggedActions returns the log, oldest first.
func loggedActions(t *testing.T, srv *apitest.Server) (actions []string) {
	t.Helper()
	for _, a := range slices.Backward(slices.Concat(allPages[client.AdminAction](t, srv.Admin(), "/v1/admin/log?limit=2")...)) {
		actions = append(actions, a.Action)
	}
	return actions
}

func TestWithoutAnAdminKeyTheAdminRoutesAreAbsent(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, func(cfg *server.Config) { cfg.API.AdminKey = "" })
	for _, route := range slices.DeleteFunc(apitest.Routes(), func(r apitest.Route) bool { return !isForAdmin(r) }) {
		for _, header := range []string{"", "Bearer ", "Bearer " + apitest.AdminKey} {
			srv.Anonymous().Do(route.Method, fillPath(route, absentID), "not JSON", "Authorization", header).Problem(404, "not_found")
		}
	}
}

func TestABanEndsAPlayersGamesAndReachesTheirPollsAndStreamsOnAnotherReplica(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	srv := replicas[0]
	ada, bo := signUp(replicas[1], "ada"), srv.Player("Bo")
	rated := winRated(ada, bo, "public", 1)
	active, waiting, watched := ada.StartGame(nil, bo), ada.CreateGame(nil), bo.CreateGame(nil)
	poll, stream := pollInBackground(t, ada, watched), streamFromNow(t, ada, watched)

	assert.True(t, override(srv, ada, `{"banned": true}`).Banned)
	poll().Problem(403, "banned")
	_, open := stream.next()
	assert.False(t, open)
	assert.Equal(t, []int{1}, bo.Game(active.ID).Result.Winners)
	assert.Equal(t, "aborted", bo.Game(waiting.ID).Status)
	assert.Len(t, apitest.JSON[client.StandingList](bo.Get("/v1/leaderboard"), 200).Items, 1)
	assert.Empty(t, apitest.JSON[client.PlayerList](bo.Get("/v1/players?username=ada"), 200).Items)
	storesNothing(t, srv, func() {
		trySignIn(srv, "ada", adasPassword).Problem(403, "banned")
		trySignIn(srv, "ada", "a wrong one").Problem(401, "unauthenticated")
		srv.Admin().Post("/v1/admin/tokens", client.AdminSignIn{PlayerID: &ada.ID}).Problem(403, "banned")
		bo.Post("/v1/games", inviting(ada)).Problem(403, "forbidden")
		bo.Post(gamePath(rated.ID, "/rematch"), nil).Problem(403, "forbidden")
	})

	override(srv, ada, `{"banned": false}`)
	ada.On(srv).Get("/v1/me").Want(200)
	assert.Len(t, apitest.JSON[client.StandingList](bo.Get("/v1/leaderboard"), 200).Items, 2)
	assert.Equal(t, []string{"ban", "unban"}, loggedActions(t, srv))
}

func TestABannedPlayerGainsNoGameThroughAReplicaThatHasYetToHearOfIt(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada := replicas[1].Player("Ada")
	apitest.Together(12, func(i int) any {
		if i == 6 {
			return override(replicas[0], ada, `{"banned": true}`)
		}
		return ada.Post("/v1/games", passAndPlay)
	})
	ada.Post("/v1/games", nil).Problem(403, "banned")
	assert.Zero(t, replicas[0].DB.Count("participants WHERE unfinished"))
}

func TestALockedNameStaysAndANewPasswordShutsOutWhoeverHadGotIn(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	srv := apitest.Start(t, i.configure)
	ada := signUp(srv, "rude")
	override(srv, ada, `{"name": "Player", "username": "player1", "name_locked": true}`)
	patchMe(ada, `{"name": "Rude"}`).Problem(403, "forbidden")
	patchMe(ada, client.PlayerUpdate{Username: new("rude"), CurrentPassword: new(adasPassword)}).Problem(403, "forbidden")
	patchMe(ada, `{"name": "Player"}`).Want(200)

	i.try(ada, "thief", client.IdentitySignIn{CurrentPassword: new(adasPassword)}).Want(201)
	thief := i.signIn(srv, "thief").On(srv.DB.Serve())
	thief.Get("/v1/me").Want(200)
	seen := override(srv, ada, `{"password": "given by the operator", "name_locked": false}`)
	assert.Empty(t, seen.Tokens)
	assert.Empty(t, seen.Identities)
	assert.NotEqual(t, 200, patchMe(thief, `{"password": "taken back again"}`).Status)
	ada.Get("/v1/me").Problem(401, "unauthenticated")
	back := srv.As(apitest.JSON[client.Session](trySignIn(srv, "player1", "given by the operator"), 201))
	patchMe(back, `{"name": "Ada"}`).Want(200)
	srv.Admin().Do(http.MethodPatch, "/v1/admin/players/"+srv.Player("Guest").ID, `{"password": "needs a username"}`).Invalid("username")

	assert.Equal(t, []string{"rename", "set_username", "lock_name", "set_password", "unlock_name"}, loggedActions(t, srv))
	for _, secret := range []string{"given by the operator", apitest.AdminKey} {
		assert.NotContains(t, srv.DB.Dump()+srv.Logs(), secret)
	}
}

func TestABackendsOwnIDAlwaysLeadsToTheSamePlayer(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	tokenFor := func(body string) apitest.Reply { return srv.Admin().Post("/v1/admin/tokens", body) }
	const external = `{"external_id": "user-1", "name": "Ada"}`
	sessions := apitest.Together(4, func(int) client.Session { return apitest.JSON[client.Session](tokenFor(external), 201) })
	ada := srv.As(sessions[0])
	assert.Len(t, tokensOf(ada), 4)
	assert.Empty(t, identitiesOf(ada))
	link := override(srv, ada, `{"username": "ada", "password": "given by the operator"}`).Identities[0]
	for _, body := range []string{external, `{"player_id": "` + ada.ID + `"}`} {
		again := srv.As(apitest.JSON[client.Session](tokenFor(body), 201))
		assert.Equal(t, ada.ID, again.ID)
		unlink(again, link.ID).Problem(404, "not_found")
	}
	storesNothing(t, srv, func() {
		tokenFor(`{}`).Invalid("player_id")
		tokenFor(`{"external_id": "user-2"}`).Invalid("name")
		tokenFor(`{"external_id": "user-2", "player_id": "1"}`).Invalid("player_id")
		tokenFor(`{"player_id": "1"}`).Problem(404, "not_found")
	})
}

func TestAHiddenGameIsInNoPublicListOrTheExplorerUntilItIsShownAgain(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, anyone := srv.Player("Ada"), srv.Player("Bo"), srv.Anonymous()
	finished := bo.Resign(ada.PlayAny(ada.StartGame(seatZeroFirst, bo).ID).Game.ID)
	live := ada.StartGame(seatZeroFirst, bo)
	awaitExplorer(t, srv.DB)
	srv.DB.Exec("INSERT INTO position_totals (key, outcome, bots, games) SELECT keys[1], outcomes[1], bots, 1 FROM explored_games")
	shows := func(ids ...string) {
		t.Helper()
		awaitExplorer(t, srv.DB)
		for _, query := range []string{"", "min_ply=1", "player=" + ada.ID, "opponent=" + bo.ID} {
			assert.Equal(t, ids, listedIDs(t, anyone, query), query)
		}
		assert.Equal(t, len(ids), explore(anyone, "").Games)
		assert.Len(t, apitest.JSON[client.ExploredGameList](anyone.Get("/v1/explorer/games"), 200).Items, len(ids))
		assert.Equal(t, len(ids), statsOf(anyone, ada).Played)
	}
	for _, game := range []client.Game{finished, finished, live} {
		assert.Equal(t, client.AdminGame{Game: game, Hidden: true}, hide(srv, game.ID, true))
	}
	ada.PlayAny(live.ID)
	shows()
	bo.Resign(live.ID)
	shows()
	assert.Equal(t, []string{live.ID, finished.ID}, listedIDs(t, ada, ""))
	assert.Equal(t, finished, anyone.Game(finished.ID))

	hide(srv, live.ID, false)
	hide(srv, finished.ID, false)
	shows(live.ID, finished.ID)
}
