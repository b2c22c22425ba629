package api_test

import (
	"net/http"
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
	for i, device := range []*string{new("Laptop"), new("Tablet"), nil} {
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
