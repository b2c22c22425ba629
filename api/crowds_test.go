package api_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestIdleStreamsFromEveryoneAtOneAddressDoNotBlockMovesOrOtherPlayersStreams(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	ada := srv.Player("Ada")
	watched, game := ada.CreateGame(`{"visibility": "public"}`), ada.CreateGame(passAndPlay)

	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	for range 500 {
		resp, err := srv.Anonymous().Open(ctx, http.MethodGet, gamePath(watched.ID, "/stream"), nil)
		require.NoError(t, err)
		context.AfterFunc(ctx, func() { _ = resp.Body.Close() })
	}
	assert.Contains(t, srv.Anonymous().Get(gamePath(watched.ID, "/events?wait=1")).Problem(429, "rate_limited").Detail, "500")

	srv.Anonymous().Get("/v1/tournaments").Want(200)

	stream := streamFromNow(t, ada, game)
	assert.Len(t, stream.eventsThrough(ada.PlayAny(game.ID).Game.Version), 1)
}

func TestAnAccountsTokensShareItsAllowance(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	ada := signUp(srv, "ada")
	phone := srv.As(apitest.JSON[client.Session](srv.Anonymous().Post("/v1/tokens", map[string]string{"username": "ada", "password": adasPassword}), 201))
	for sent := 0; ada.Post(gamePath(absentID, "/review"), nil).Status != http.StatusTooManyRequests; sent++ {
		require.Less(t, sent, 100, "there is no limit")
	}
	phone.Post(gamePath(absentID, "/review"), nil).Problem(429, "rate_limited")
}

func TestRequestsThatAnAccountIsRefusedCostItsAddressNothing(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	for range 300 { // more than the address may send
		ada.Post(gamePath(absentID, "/review"), nil)
	}
	bo.Post(gamePath(absentID, "/review"), nil).Problem(404, "not_found")
}
