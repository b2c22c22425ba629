package api_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

const adasPassword = "seven hops to home"

// signUp creates a player called Ada, who can sign in with adasPassword.
func signUp(srv *apitest.Server, username string) *apitest.Player {
	body := client.NewPlayer{Name: "Ada", Username: &username, Password: new(adasPassword)}
	return srv.As(apitest.JSON[client.Session](srv.Anonymous().Post("/v1/players", body), 201))
}

func patchMe(p *apitest.Player, body any) apitest.Reply {
	return p.Do(http.MethodPatch, "/v1/me", body)
}

func deleteMe(p *apitest.Player) apitest.Reply { return p.Do(http.MethodDelete, "/v1/me", nil) }

func TestAGuestWhoAddsCredentialsKeepsTheirGamesOnASecondDevice(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	phone := replicas[0].Player("Ada")
	game := phone.StartGame(`{"first_seat": 0, "visibility": "private"}`, replicas[0].Player("Bo"))

	upgrade := client.PlayerUpdate{Username: new("Ada_1"), Password: new(adasPassword)}
	me := apitest.JSON[client.Player](patchMe(phone, upgrade), 200)
	assert.Equal(t, client.Player{ID: phone.ID, Name: "Ada", Username: new("Ada_1"), CreatedAt: me.CreatedAt}, me)
	assert.Equal(t, me, apitest.JSON[client.Player](patchMe(phone, upgrade), 200), "a repeat")

	tablet := signIn(replicas[1], " aDA_1 ", "Tablet")
	assert.Equal(t, me, apitest.JSON[client.Player](tablet.Get("/v1/me"), 200))
	assert.Equal(t, tablet.PlayAny(game.ID).Game, phone.Game(game.ID))
}

func TestAPlayerIsFoundByTheirWholeUsernameInAnyCase(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	anyone := srv.Anonymous()
	ada := apitest.JSON[client.Player](anyone.Get("/v1/players/"+signUp(srv, "Ada").ID), 200)
	for query, want := range map[string][]client.Player{"aDA": {ada}, "ad": {}, "ad_": {}, "%25": {}, "ada%00": {}, "%FF": {}} {
		assert.Equal(t, want, apitest.JSON[client.PlayerList](anyone.Get("/v1/players?username="+query), 200).Items, query)
	}
	anyone.Get("/v1/players/"+absentID).Problem(404, "not_found")
}

func TestBadOrTakenCredentialsAreRefusedAndChangeNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	signUp(srv, "ada")
	bo := srv.Player("Bo")
	storesNothing(t, srv, func() {
		for method, path := range map[string]string{http.MethodPost: "/v1/players", http.MethodPatch: "/v1/me"} {
			send := func(fields string) apitest.Reply { return bo.Do(method, path, `{"name": "Bob", `+fields+`}`) }
			send(`"username": "bo"`).Invalid("password")
			send(`"password": "long enough"`).Invalid("username")
			send(`"username": "bo", "password": "short"`).Invalid("password")
			send(`"username": "bö", "password": "long enough"`).Invalid("username")
			send(`"username": "ADA", "password": "long enough"`).Problem(409, "username_taken")
		}
	})
}

func TestOfPlayersWhoAskForOneUsernameAtOnceOneGetsIt(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	replies := apitest.Together(4, func(i int) apitest.Reply {
		body := client.NewPlayer{Name: "Ada", Username: new([]string{"ada", "ADA"}[i/2]), Password: new(adasPassword)}
		return replicas[i%2].Anonymous().Post("/v1/players", body)
	})
	assert.Equal(t, map[string]int{"201": 1, "username_taken": 3}, outcomes(replies))
}

func TestChangingCredentialsTakesTheCurrentPasswordButChangingANameDoesNot(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := signUp(srv, "ada")
	storesNothing(t, srv, func() {
		patchMe(ada, `{"username": "eve"}`).Invalid("current_password")
		patchMe(ada, `{"password": "another one"}`).Invalid("current_password")
		patchMe(ada, `{"password": "another one", "current_password": "a guess"}`).Problem(403, "wrong_password")
	})
	patchMe(ada, `{"name": "Countess"}`).Want(200)
	assert.Equal(t, "Countess", ada.CreateGame(nil).Seats[0].Player.Name)

	change := client.PlayerUpdate{Username: new("countess"), Password: new("another one"), CurrentPassword: new(adasPassword)}
	patchMe(ada, change).Want(200)
	patchMe(ada, change).Want(200) // as after a lost reply
	trySignIn(srv, "countess", adasPassword).Want(401)
	trySignIn(srv, "ada", "another one").Want(401)
	trySignIn(srv, "countess", "another one").Want(201)
}

func TestNoSecretOfAnAccountIsLoggedOrStoredReadably(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, newReceiver(t).configure)
	phone := signUp(srv, "ada")
	tablet, bo := signIn(srv, "ada", "Tablet"), srv.Player("Bo")
	trySignIn(srv, "ada", "a wrong guess").Want(401)
	trySignIn(srv, adasPassword, "in the wrong field").Want(401)
	patchMe(phone, `{"password": "2 short"}`).Want(422)
	patchMe(phone, client.PlayerUpdate{Password: new("the next password"), CurrentPassword: new(adasPassword)}).Want(200)
	game := phone.CreateGame(`{"visibility": "private"}`)
	bo.Join(game.ID, client.Join{JoinCode: game.JoinCode})
	bo.Resign(game.ID)
	rematchCode := *rematchOf(phone, game.ID).JoinCode
	srv.Stop()

	logs, dump := srv.Logs(), srv.DB.Dump()
	require.Contains(t, logs, phone.ID)
	require.Contains(t, dump, "$argon2id$")
	for _, secret := range []string{
		adasPassword, "a wrong guess", "2 short", "the next password", phone.Token, tablet.Token, bo.Token, webhookKey,
		*game.JoinCode, strings.ReplaceAll(*game.JoinCode, "-", ""), rematchCode,
	} {
		for _, spelling := range []string{secret, fmt.Sprintf("%x", secret), base64.RawStdEncoding.EncodeToString([]byte(secret))} {
			assert.NotContains(t, logs, spelling)
			assert.NotContains(t, dump, spelling)
		}
	}
	assert.NotContains(t, logs, "argon2id")
}

func TestDeletingAnAccountEndsItsPartInEveryGameAndRemovesItsNames(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo, cy := signUp(replicas[0], "lovelace"), replicas[1].Player("Bo"), replicas[1].Player("Cy")
	tablet := signIn(replicas[1], "lovelace", "Analytical Engine")
	patchMe(ada, `{"name": "Augusta"}`).Want(200)
	duel := ada.PlayAny(ada.StartGame(seatZeroFirst, bo).ID).Game
	trio := ada.StartGame(`{"players": 3, "first_seat": 0}`, bo, cy)
	family := ada.StartGame(`{"seats": [{"kind": "me", "label": "Byron"}, {"kind": "me", "label": "Annabella"}]}`)
	created, invited := ada.CreateGame(nil), bo.CreateGame(inviting(ada))
	joined := ada.Join(bo.CreateGame(`{"players": 3}`).ID, nil)

	deleteMe(ada).Want(204)
	deleteMe(ada).Problem(401, "unauthenticated")
	awaitRevocation(t, tablet)
	trySignIn(replicas[1], "lovelace", adasPassword).Want(401)

	replay := apitest.JSON[client.Replay](bo.Get(gamePath(duel.ID, "/replay")), 200)
	assert.Equal(t, duel.Position, replay.Frames[1].Position)
	assert.Equal(t, &client.GameResult{Reason: "resigned", Winners: []int{1}, Ranks: []int{2, 1}}, replay.Game.Result)
	assert.Equal(t, &client.PlayerSummary{ID: ada.ID, Deleted: true}, replay.Game.Seats[0].Player)
	assert.Equal(t, []string{"out", "playing", "playing"}, statesOfSeats(bo.Game(trio.ID)))
	assert.Equal(t, "finished", bo.Game(family.ID).Status)
	assert.Equal(t, "aborted", bo.Game(created.ID).Status)
	assert.Equal(t, new("declined"), bo.Game(invited.ID).AbortReason)
	assert.Equal(t, []string{"playing", "open", "open"}, statesOfSeats(bo.Game(joined.ID)))
	assert.True(t, apitest.JSON[client.Player](bo.Get("/v1/players/"+ada.ID), 200).Deleted)

	dump := replicas[0].DB.Dump()
	for _, trace := range []string{"Augusta", "lovelace", "Analytical", "Byron", "Annabella", "argon2id"} {
		assert.NotContains(t, dump, trace)
	}
	bo.PlayAny(trio.ID)
	assert.NotEqual(t, ada.ID, signUp(replicas[1], "lovelace").ID, "the username is free again")
}

func TestADeletionThatRacesWithGettingGamesLeavesThePlayerInNone(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	bo := replicas[1].Player("Bo")
	for range 2 * raceRounds {
		ada := replicas[0].Player("Ada")
		tablet, bos, adas := ada.On(replicas[1]), bo.CreateGame(nil), ada.CreateGame(nil)
		racers := []struct {
			send    func() apitest.Reply
			allowed []int
		}{
			{func() apitest.Reply { return deleteMe(ada) }, []int{204}},
			{func() apitest.Reply { return tablet.Post(gamePath(bos.ID, "/join"), nil) }, []int{200, 401}},
			{func() apitest.Reply { return tablet.Post("/v1/games", nil) }, []int{201, 401}},
			{func() apitest.Reply { return bo.Post(gamePath(adas.ID, "/join"), nil) }, []int{200, 409}},
			{func() apitest.Reply { return bo.Post("/v1/games", inviting(ada)) }, []int{201, 422}},
		}
		for i, reply := range apitest.Together(len(racers), func(i int) apitest.Reply { return racers[i].send() }) {
			assert.Contains(t, racers[i].allowed, reply.Status, "racer %d: %s", i, reply.Body)
		}
		// This replica may still trust the token, so it is the database that refuses.
		tablet.Post("/v1/games", nil).Problem(401, "unauthenticated")
		assert.Zero(t, replicas[0].DB.Count(
			`seats s JOIN games g ON g.id = s.game_id WHERE s.player_id = $1 AND g.status IN ('waiting', 'active')`, ada.ID))
	}
}

func TestDeletingAnAccountRemovesTheLabelsThatItGaveToBotsAndImports(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	ada.CreateGame(`{"first_seat": 0, "seats": [{"kind": "me"}, {"kind": "bot", "label": "Lovelace's bot"}]}`)
	importRecord(ada, "[Seat0 \"Ada Lovelace\"]\nd5-e5").Want(201)
	require.Equal(t, 2, srv.DB.Count(`seats WHERE label LIKE '%Lovelace%'`))
	deleteMe(ada).Want(204)
	assert.NotContains(t, srv.DB.Dump(), "Lovelace")
}
