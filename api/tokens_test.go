package api_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func trySignIn(srv *apitest.Server, username, password string) apitest.Reply {
	return srv.Anonymous().Post("/v1/tokens", client.SignIn{Username: username, Password: password})
}

// signIn signs in with adasPassword on a device.
func signIn(srv *apitest.Server, username, device string) *apitest.Player {
	body := client.SignIn{Username: username, Password: adasPassword, Device: &device}
	return srv.As(apitest.JSON[client.Session](srv.Anonymous().Post("/v1/tokens", body), 201))
}

func revoke(p *apitest.Player, id string) apitest.Reply {
	return p.Do(http.MethodDelete, "/v1/tokens/"+id, nil)
}

func tokensOf(p *apitest.Player) []client.Token {
	return apitest.JSON[client.TokenList](p.Get("/v1/tokens"), 200).Items
}

func awaitRevocation(t *testing.T, p *apitest.Player) {
	t.Helper()
	waitUntil(t, "the token is refused", func() bool { return p.Get("/v1/me").Status == http.StatusUnauthorized })
}

func TestAWrongPasswordAndAnUnknownUsernameAreRefusedAlike(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	signUp(srv, "ada")
	storesNothing(t, srv, func() {
		wrong := trySignIn(srv, "ada", strings.ToUpper(adasPassword)).Problem(401, "unauthenticated")
		assert.Equal(t, wrong, trySignIn(srv, "eve", adasPassword).Problem(401, "unauthenticated"))
		assert.Equal(t, wrong, trySignIn(srv, "ada\x00", adasPassword).Problem(401, "unauthenticated"))
	})
}

func TestTokensSurviveARestartAndAreListedNewestFirst(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	signUp(srv, "ada")
	tablet := signIn(srv, "ada", "Tablet")
	signIn(srv, "ada", "Laptop")
	srv.Player("Bo")
	srv.Restart()

	tokens := tokensOf(tablet)
	require.Len(t, tokens, 3)
	for i, device := range []*string{new("Laptop"), new("Tablet"), new("Go-http-client")} {
		assert.Equal(t, device, tokens[i].Device)
		assert.Equal(t, i == 1, tokens[i].Current)
	}
	assert.Equal(t, [][]client.Token{tokens[:2], tokens[2:]}, allPages[client.Token](t, tablet, "/v1/tokens?limit=2"))
}

func TestARevokedTokenFailsAtOnceHereAndSoonOnTheOtherReplica(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	phone, tablet, eve := signUp(replicas[0], "ada"), signIn(replicas[0], "ada", "Tablet"), replicas[0].Player("Eve")
	id := tokensOf(phone)[0].ID
	revoke(eve, id).Problem(404, "not_found")
	revoke(phone, "nonsense").Problem(404, "not_found")
	for _, srv := range replicas {
		tablet.On(srv).Get("/v1/me").Want(200)
	}

	revoke(phone, id).Want(204)
	tablet.Get("/v1/me").Problem(401, "unauthenticated")
	awaitRevocation(t, tablet.On(replicas[1]))
	revoke(phone, id).Problem(404, "not_found")

	revoke(phone, "current").Want(204)
	revoke(phone, "current").Problem(401, "unauthenticated")
}

func TestRequestsThatWaitWithARevokedTokenEndWithoutAChangeToWakeThem(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	ada, bo := replicas[0].Player("Ada"), replicas[1].Player("Bo")
	game := ada.StartGame(`{"first_seat": 0, "visibility": "private"}`, bo)
	stream := streamFromNow(t, bo, game)
	poll, inbox := pollInBackground(t, bo, game), waitingInbox(t, bo)

	revoke(bo.On(replicas[0]), "current").Want(204)

	poll().Problem(401, "unauthenticated")
	inbox().Problem(401, "unauthenticated")
	assert.Empty(t, stream.rest())
	bo.Get(gamePath(game.ID, "/stream")).Problem(401, "unauthenticated")
}

func TestOneTokenTooManyRevokesTheOldest(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	oldest := signUp(srv, "ada")
	srv.DB.Exec(`
		INSERT INTO tokens (id, player_id, hash, created_at)
		SELECT gen_random_uuid(), $1, int4send(n), now() FROM generate_series(1, 999) n`, oldest.ID)

	signIn(srv, "ada", "Tablet").Get("/v1/me").Want(200)
	assert.Equal(t, 1000, srv.DB.Count("tokens"))
	awaitRevocation(t, oldest)
}

func TestANewPasswordRevokesTheOtherTokensButARepeatDoesNot(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	phone, bo := signUp(replicas[0], "ada"), replicas[0].Player("Bo")
	stolen := signIn(replicas[1], "ada", "Stolen")
	patchMe(phone, client.PlayerUpdate{Name: new("Countess"), Username: new("countess"), CurrentPassword: new(adasPassword)}).Want(200)
	require.Len(t, tokensOf(stolen), 2)

	change := client.PlayerUpdate{Password: new("a better one"), CurrentPassword: new(adasPassword)}
	patchMe(phone, change).Want(200)
	awaitRevocation(t, stolen)
	trySignIn(replicas[1], "countess", "a better one").Want(201)
	patchMe(phone, change).Want(200)
	assert.Len(t, tokensOf(phone), 2)
	assert.Len(t, tokensOf(bo), 1)
}

func TestOfTwoDevicesThatSignEachOtherOutOneStaysSignedIn(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t)
	bo := replicas[0].Player("Bo")
	for range raceRounds {
		ada := replicas[0].Player("Ada")
		devices := []*apitest.Player{ada, lendToken(replicas[0], ada).On(replicas[1])}
		require.Len(t, tokensOf(devices[1]), 2)
		replies := apitest.Together(2, func(i int) apitest.Reply { return devices[i].Do(http.MethodDelete, "/v1/tokens", nil) })
		require.Equal(t, map[string]int{"204": 1, "unauthenticated": 1}, outcomes(replies))
		left := devices[slices.IndexFunc(replies, func(r apitest.Reply) bool { return r.Status == 204 })]
		left.Do(http.MethodDelete, "/v1/tokens", nil).Want(204)
		assert.Len(t, tokensOf(left), 1)
	}
	assert.Len(t, tokensOf(bo), 1)
}

func TestADeviceThatGivesNoNameIsNamedAfterItsUserAgent(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	srv := apitest.Start(t, i.configure)
	signUp(srv, "ada")
	deviceAfter := func(path string, body any, agent string) *string {
		return tokensOf(srv.As(apitest.JSON[client.Session](srv.Anonymous().Post(path, body, "User-Agent", agent), 201)))[0].Device
	}
	const firefox = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0"
	for agent, want := range map[string]*string{
		firefox: new("Firefox (Windows)"),
		"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1": new("Safari (iPhone)"),
		"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Mobile Safari/537.36":                         new("Chrome (Android)"),
		"okhttp/4.12.0": new("okhttp"), strings.Repeat("a", 9000): new(strings.Repeat("a", 40)), "a\u202eb": nil, "": nil,
	} {
		assert.Equal(t, want, deviceAfter("/v1/players", `{"name": "Bo"}`, agent), agent)
	}
	assert.Equal(t, new("Firefox (Windows)"), deviceAfter("/v1/tokens", client.SignIn{Username: "ada", Password: adasPassword}, firefox))
	assert.Equal(t, new("Firefox (Windows)"), deviceAfter("/v1/tokens/oidc", client.IdentitySignIn{IDToken: i.Token("cy", nil)}, firefox))
	assert.Equal(t, new("Desk"), deviceAfter("/v1/players", `{"name": "Bo", "device": "Desk"}`, firefox))
}
