package api_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// The evening takes seconds, so the class earns back almost nothing of its allowances.
// The test is not parallel, since others could keep its queues from moving.
func TestAClassOf40AtOneAddressMeetsNoLimitInAnEvening(t *testing.T) {
	const size = 40
	srv := apitest.Start(t, withRateLimits)
	// together has every pupil send a request at the same moment.
	together := func(status int, send func(i int) apitest.Reply) []apitest.Reply {
		t.Helper()
		replies := apitest.Together(size, send)
		for _, reply := range replies {
			reply.Want(status)
		}
		return replies
	}
	pupils := apitest.Together(size, func(i int) *apitest.Player { return srv.Player(fmt.Sprint("Pupil ", i)) })
	signIn := func(i int, password string) apitest.Reply {
		return srv.Anonymous().Post("/v1/tokens", map[string]string{"username": fmt.Sprint("pupil", i), "password": password})
	}
	together(200, func(i int) apitest.Reply {
		return patchMe(pupils[i], map[string]string{"username": fmt.Sprint("pupil", i), "password": adasPassword})
	})
	for range 3 {
		together(200, func(i int) apitest.Reply { return patchMe(pupils[i], `{"name": "A better name"}`) })
	}
	together(401, func(i int) apitest.Reply { return signIn(i, "a slip of the finger") })
	together(201, func(i int) apitest.Reply { return signIn(i, adasPassword) })

	start := engine.Two.Start().String()
	for range 10 { // the lessons
		together(200, func(i int) apitest.Reply {
			return pupils[i].Post("/v1/analysis/legal-moves", client.PositionQuery{Position: start})
		})
	}

	games := apitest.Together(size, func(i int) client.Game { return pupils[i].CreateGame(botFirst(1)) })
	for range 3 {
		together(200, func(i int) apitest.Reply {
			games[i] = awaitBots(t, pupils[i], games[i])
			return pupils[i].Post(hintPath, client.HintQuery{Position: games[i].Position, Seat: 1})
		})
		games = apitest.Together(size, func(i int) client.Game { return pupils[i].PlayAny(games[i].ID).Game })
	}

	tournament := openTournament(srv.Player("Teacher"), tournamentOf("swiss", ""))
	together(200, func(i int) apitest.Reply { return pupils[i].Post(tournamentPath(tournament, "/join"), nil) })

	record, _ := apitest.RandomRecord(t, engine.Two, 120)
	for range 3 {
		imported := together(201, func(i int) apitest.Reply { return importRecord(pupils[i], record) })
		together(200, func(i int) apitest.Reply { return pupils[i].Post(imported[i].Header.Get("Location")+"/review", nil) })
		together(200, func(i int) apitest.Reply { return pupils[i].Get(imported[i].Header.Get("Location") + "/replay") })
	}
	for range 2 {
		together(200, func(i int) apitest.Reply { return pupils[i].Get("/v1/exports/games?player=" + pupils[i].ID) })
	}
}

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
