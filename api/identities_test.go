package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/platform/idtoken"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/internal/testkit/oidctest"
)

// issuer signs people in to the servers that it configures.
type issuer struct {
	*oidctest.Issuer

	t *testing.T
}

func newIssuer(t *testing.T) issuer {
	t.Helper()
	return issuer{oidctest.Start(t), t}
}

// configure is an [apitest.Option].
func (i issuer) configure(cfg *server.Config) {
	var err error
	cfg.Service.Issuers, err = idtoken.New([]string{i.Spec()})
	require.NoError(i.t, err)
}

func (i issuer) try(p *apitest.Player, subject string, body client.IdentitySignIn) apitest.Reply {
	body.IDToken = i.Token(subject, map[string]any{"email": subject + "@example.com"})
	return p.Post("/v1/tokens/oidc", body)
}

func (i issuer) signIn(srv *apitest.Server, subject string) *apitest.Player {
	return srv.As(apitest.JSON[client.Session](i.try(srv.Anonymous(), subject, client.IdentitySignIn{}), 201))
}

func identitiesOf(p *apitest.Player) []client.Identity {
	return apitest.JSON[client.IdentityList](p.Get("/v1/me/identities"), 200).Items
}

func unlink(p *apitest.Player, id string) apitest.Reply {
	return p.Do(http.MethodDelete, "/v1/me/identities/"+id, nil)
}

func TestTheFirstUseOfAnIdentityMakesOnePlayerWhoKeepsTheirName(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	srv := apitest.Start(t, i.configure)
	replicas := []*apitest.Server{srv, srv.DB.Serve(i.configure)}
	sessions := apitest.Together(6, func(n int) client.Session {
		return apitest.JSON[client.Session](i.try(replicas[n%2].Anonymous(), "ada-1", client.IdentitySignIn{Name: new("Ada")}), 201)
	})
	later := apitest.JSON[client.Session](i.try(srv.Anonymous(), "ada-1", client.IdentitySignIn{Name: new("Other")}), 201)
	for _, s := range sessions {
		assert.Equal(t, later.Player, s.Player)
	}
	assert.Equal(t, "Ada", later.Player.Name)
	assert.Equal(t, 1, srv.DB.Count("players"))
	assert.Equal(t, "ada-1", identitiesOf(srv.As(later))[0].Subject)
	assert.NotContains(t, srv.DB.Dump()+srv.Logs(), "@example.com")

	for n, c := range []struct {
		name, want string
	}{{"Bo Li", "Bo Li"}, {"", "Player"}, {"a\u202eb", "Player"}, {strings.Repeat("é", 50), strings.Repeat("é", 40)}} {
		body := client.IdentitySignIn{IDToken: i.Token(fmt.Sprint(n), map[string]any{"name": "Roberta Li"}), Name: &c.name}
		assert.Equal(t, c.want, apitest.JSON[client.Session](srv.Anonymous().Post("/v1/tokens/oidc", body), 201).Player.Name)
	}
	assert.NotContains(t, srv.DB.Dump(), "Roberta")
}

func TestAnIDTokenThatCannotBeTrustedStoresNothing(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	i.SetDown(true)
	srv := apitest.Start(t, i.configure)
	storesNothing(t, srv, func() {
		i.try(srv.Anonymous(), "ada", client.IdentitySignIn{}).Problem(503, "unavailable")
		newIssuer(t).try(srv.Anonymous(), "ada", client.IdentitySignIn{}).Problem(401, "unauthenticated")
		i.try(srv.DB.Serve().Anonymous(), "ada", client.IdentitySignIn{}).Problem(401, "unauthenticated")
	})
	i.SetDown(false)
	waitUntil(t, "the issuer is asked again", func() bool { return i.try(srv.Anonymous(), "ada", client.IdentitySignIn{}).Status == 201 })
	storesNothing(t, srv, func() {
		body := client.IdentitySignIn{IDToken: i.Token("ada", map[string]any{"nonce": "one"}), Nonce: new("another")}
		srv.Anonymous().Post("/v1/tokens/oidc", body).Problem(401, "unauthenticated")
	})
}

func TestOnlyAFreshSignInWithAnIdentityReplacesAForgottenPassword(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	srv := apitest.Start(t, i.configure)
	ada, bo := signUp(srv, "ada"), i.signIn(srv, "bo")
	const newPassword = `{"password": "a new one to forget"}`
	storesNothing(t, srv, func() {
		i.try(ada, "ada", client.IdentitySignIn{}).Invalid("current_password")
		i.try(ada, "ada", client.IdentitySignIn{CurrentPassword: new("wrong")}).Problem(403, "wrong_password")
		i.try(ada, "bo", client.IdentitySignIn{CurrentPassword: new(adasPassword)}).Problem(409, "identity_taken")
	})
	for range 2 {
		linked := srv.As(apitest.JSON[client.Session](i.try(ada, "ada", client.IdentitySignIn{CurrentPassword: new(adasPassword)}), 201))
		assert.Equal(t, ada.ID, linked.ID)
		patchMe(linked, newPassword).Invalid("current_password")
	}
	late := i.signIn(srv, "ada")
	srv.DB.Exec("UPDATE tokens SET " + apitest.Earlier("'601 seconds'", "may_reset_until"))
	patchMe(late, newPassword).Invalid("current_password")

	fresh := i.signIn(srv, "ada")
	patchMe(fresh, `{"username": "eve"}`).Invalid("current_password")
	patchMe(fresh, newPassword).Want(200)
	trySignIn(srv, "ada", "a new one to forget").Want(201)
	ada.Get("/v1/me").Problem(401, "unauthenticated")
	unlink(bo, identitiesOf(fresh)[0].ID).Problem(404, "not_found")
	unlink(fresh, identitiesOf(fresh)[0].ID).Want(204)
	patchMe(fresh, `{"password": "after the unlinking"}`).Invalid("current_password")
	assert.NotEqual(t, ada.ID, i.signIn(srv, "ada").ID)
}

func TestAPlayerHasAtMostTenIdentitiesAndKeepsTheirLastWayToSignIn(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	srv := apitest.Start(t, i.configure)
	guest := srv.Player("Ada")
	linked := apitest.Together(12, func(n int) apitest.Reply { return i.try(guest, fmt.Sprint(n), client.IdentitySignIn{}) })
	require.Equal(t, map[string]int{"201": 10, "too_many_identities": 2}, outcomes(linked))
	all := identitiesOf(guest)
	assert.Equal(t, map[string]int{"204": 9, "last_sign_in": 1}, outcomes(apitest.Together(10, func(n int) apitest.Reply { return unlink(guest, all[n].ID) })))
	assert.Equal(t, guest.ID, i.signIn(srv, identitiesOf(guest)[0].Subject).ID)
}

func TestWrongCredentialsBesideABearerTokenAreNever401(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	srv := apitest.Start(t, i.configure)
	signUp(srv, "ada")
	guest := srv.Player("Bo")
	for _, c := range []struct {
		path, code string
		body       any
	}{
		{"/v1/tokens/oidc", "wrong_nonce", client.IdentitySignIn{IDToken: i.Token("bo", map[string]any{"nonce": "one"}), Nonce: new("another")}},
		{"/v1/tokens/oidc", "invalid_id_token", client.IdentitySignIn{IDToken: i.Token("bo", map[string]any{"exp": 1})}},
		{"/v1/tokens/oidc", "invalid_id_token", client.IdentitySignIn{IDToken: i.TokenOfType("at+jwt", "bo", nil)}},
		{"/v1/tokens", "wrong_password", client.SignIn{Username: "ada", Password: "a wrong guess"}},
		{"/v1/tokens", "wrong_password", client.SignIn{Username: "nobody", Password: "a wrong guess"}},
	} {
		storesNothing(t, srv, func() {
			guest.Post(c.path, c.body).Problem(403, c.code)
			srv.Anonymous().Post(c.path, c.body).Problem(401, "unauthenticated")
		})
	}
}

func TestAnIDTokenWorksForTwoMinutesFromItsFirstUseOnAnyReplica(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	srv := apitest.Start(t, i.configure)
	other := srv.DB.Serve(i.configure)
	pass := func(interval string) {
		srv.DB.Exec("UPDATE used_id_tokens SET "+apitest.Earlier("$1", "first_used_at"), interval)
	}
	signIn, link := client.IdentitySignIn{IDToken: i.Token("ada", nil)}, client.IdentitySignIn{IDToken: i.Token("bo", nil)}
	ada, bo := srv.As(apitest.JSON[client.Session](srv.Anonymous().Post("/v1/tokens/oidc", signIn), 201)), srv.Player("Bo")
	bo.Post("/v1/tokens/oidc", link).Want(201)

	pass("90 seconds")
	other.Anonymous().Post("/v1/tokens/oidc", signIn).Want(201)
	bo.On(other).Post("/v1/tokens/oidc", link).Want(201)

	pass("31 seconds")
	deleteMe(ada).Want(204)
	storesNothing(t, srv, func() {
		other.Anonymous().Post("/v1/tokens/oidc", signIn).Problem(401, "unauthenticated")
		other.Anonymous().Post("/v1/tokens/oidc", link).Problem(401, "unauthenticated")
		bo.Post("/v1/tokens/oidc", signIn).Problem(403, "invalid_id_token")
	})

	srv.DB.Exec("INSERT INTO used_id_tokens VALUES ('expired', now(), now() - interval '25 hours')")
	srv.Restart()
	waitUntil(t, "the expired one is forgotten", func() bool { return srv.DB.Count("used_id_tokens WHERE digest = 'expired'") == 0 })
	assert.Equal(t, 2, srv.DB.Count("used_id_tokens"))
}

func TestALinkThatIsRefusedLeavesTheIDTokenUnused(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	srv := apitest.Start(t, i.configure)
	i.signIn(srv, "bo")
	guest := srv.Player("Bo")
	ada, body := signUp(srv, "ada"), client.IdentitySignIn{IDToken: i.Token("bo", map[string]any{"jti": "2"}), CurrentPassword: new("a typo")}
	storesNothing(t, srv, func() {
		ada.Post("/v1/tokens/oidc", body).Problem(403, "wrong_password")
		guest.Post("/v1/tokens/oidc", body).Problem(409, "identity_taken")
	})
}

func TestOnlyAnIDTokenIssuedInTheLastTenMinutesReplacesAPassword(t *testing.T) {
	t.Parallel()
	i := newIssuer(t)
	srv := apitest.Start(t, i.configure)
	i.try(signUp(srv, "ada"), "ada", client.IdentitySignIn{CurrentPassword: new(adasPassword)}).Want(201)
	reset := func(issuedAt any) apitest.Reply {
		body := client.IdentitySignIn{IDToken: i.Token("ada", map[string]any{"iat": issuedAt})}
		return patchMe(srv.As(apitest.JSON[client.Session](srv.Anonymous().Post("/v1/tokens/oidc", body), 201)), `{"password": "a new one to forget"}`)
	}
	reset(nil).Invalid("current_password")
	reset(time.Now().Add(-22 * time.Hour).Unix()).Invalid("current_password")
	reset(time.Now().Add(-11 * time.Minute).Unix()).Invalid("current_password")
	reset(time.Now().Add(-8 * time.Minute).Unix()).Want(200)
	reset(time.Now().Add(time.Hour).Unix()).Want(200)
	assert.Zero(t, srv.DB.Count("tokens WHERE may_reset_until > created_at + interval '10 minutes'"))
}
