package api_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// untilRateLimited repeats a request until it gets a 429, and returns that problem's detail.
func untilRateLimited(t *testing.T, send func() apitest.Reply) string {
	t.Helper()
	for sent := 0; ; sent++ {
		require.Less(t, sent, 500, "there is no limit")
		if reply := send(); reply.Status == http.StatusTooManyRequests {
			return reply.Problem(429, "rate_limited").Detail
		}
	}
}

func TestOneAccountCannotUseUpItsAddressesReports(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	for i := range 130 {
		report(ada, bo, fmt.Sprint(i%55)) // new ones, repeats, and some past the daily limit
	}
	report(bo, ada, "").Want(201)
}

func TestOneAccountCannotUseUpItsAddressesImportedMovesByRepeatingAnImport(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	record := longRecord(t)
	assert.Contains(t, untilRateLimited(t, func() apitest.Reply { return ada.Post("/v1/imports", record, "Idempotency-Key", "k") }),
		"imported moves from this account")
	importRecord(bo, "c5-e5").Want(201)
}

func TestOneAccountCannotUseUpItsAddressesReviewedMoves(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	review := func(p *apitest.Player, record string) apitest.Reply {
		return p.Post(importRecord(p, record).Want(201).Header.Get("Location")+"/review", nil)
	}
	record := longRecord(t)
	review(ada, record).Want(200)
	review(ada, record).Want(200)
	assert.Contains(t, review(ada, record).Problem(429, "rate_limited").Detail, "reviewed moves from this account")
	review(bo, "c5-e5").Want(200)
}

func TestRefusedRequestsDoNotUseUpAnAddressesAllowance(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	anyone, pupils := srv.Anonymous(), apitest.Together(3, func(i int) *apitest.Player { return srv.Player(fmt.Sprint("Pupil ", i)) })
	for i := range 120 {
		anyone.Post("/v1/tournaments", tournamentOf("swiss", "")).Problem(401, "unauthenticated")
		pupils[i%3].Post("/v1/tournaments", `{}`).Problem(422, "invalid_request")
		report(pupils[i%3], pupils[i%3], "").Invalid("player_id") // by the service, not the schema
		anyone.Post("/v1/players", `{"name": ""}`).Invalid("name")
	}
	teacher := srv.Player("Teacher")
	openTournament(teacher, tournamentOf("swiss", ""))
	report(teacher, pupils[0], "").Want(201)
}

func TestExportsWithoutATokenDoNotUseUpThoseOfThePlayersAtTheAddress(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	ada := srv.Player("Ada")
	untilRateLimited(t, func() apitest.Reply { return srv.Anonymous().Get("/v1/exports/games") })
	for range 5 {
		ada.Get("/v1/exports/games").Want(200)
	}
}

func TestAReadThatDoesNotWaitIsNotCountedAsAPoll(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, func(cfg *server.Config) { cfg.API.MaxWaiting = 1 })
	ada := srv.Player("Ada")
	game, tournament := ada.CreateGame(passAndPlay), openTournament(ada, tournamentOf("swiss", ""))
	streamFromNow(t, ada, game)
	for _, path := range []string{"/v1/tournaments", tournamentPath(tournament, ""), "/v1/me/inbox", gamePath(game.ID, "/events")} {
		for _, query := range []string{"", "?wait=", "?wait=0"} {
			ada.Get(path + query).Want(200)
		}
		ada.Get(path+"?wait=1").Problem(503, "unavailable")
	}
	ada.Get(gamePath(game.ID, "/review")).Problem(404, "not_found")
}

// longRecord returns a game of over 5,000 moves.
func longRecord(t *testing.T) string {
	t.Helper()
	record, _ := apitest.RandomRecord(t, engine.Six, 5500)
	return record
}
