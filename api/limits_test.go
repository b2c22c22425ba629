package api_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
	"github.com/sternhalma/sternhalma/repository"
)

func withRateLimits(cfg *server.Config) { cfg.API.RateLimits = true }

func openStore(t *testing.T, db *apitest.Database) *repository.DB {
	t.Helper()
	store, err := repository.Open(t.Context(), db.URL)
	require.NoError(t, err)
	t.Cleanup(store.Close)
	return store
}

// lockKeys blocks every statement on the table of idempotency keys, which background work hardly touches.
func lockKeys(t *testing.T, db *apitest.Database) (unlock func()) {
	t.Helper()
	_, unlock = lockTable(t, db, "idempotency_keys")
	return unlock
}

func TestAnAccountOverItsRateIsRefusedWhileOthersAtItsAddressAreNot(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	reply := ada.Get("/v1/exports/games")
	for sent := 1; reply.Status == http.StatusOK; sent++ {
		require.Less(t, sent, 200, "there is no limit")
		reply = ada.Get("/v1/exports/games")
	}
	assert.Contains(t, reply.Problem(429, "rate_limited").Detail, "exports from this account")
	assert.Contains(t, []string{"1", "2", "3", "4", "5"}, reply.Header.Get("Retry-After"))
	bo.Get("/v1/exports/games").Want(200)
	ada.Get("/v1/me").Want(200)
}

func TestAHouseholdSignsUpAndPlaysAsFastAsItCanWithoutMeetingALimit(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, withRateLimits)
	var household []*apitest.Player
	for i := range 6 {
		household = append(household, srv.Player(fmt.Sprint("Player ", i)))
	}
	game := household[0].StartGame(`{"players": 6, "first_seat": 0}`, household[1:]...)
	var streams []*streamReader
	for _, p := range household {
		streams = append(streams, streamFromNow(t, p, game))
	}
	for ply := range 30 {
		game = household[ply%6].PlayAny(game.ID).Game
		household[(ply+1)%6].Get("/v1/me/inbox").Want(200)
	}
	for _, stream := range streams {
		assert.Len(t, stream.eventsThrough(game.Version), 30)
	}
}

func TestBeyondMaxWaitingPollsAndStreamsAreTurnedAwayWhileMovesGoOn(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t, func(cfg *server.Config) { cfg.API.MaxWaiting = 2 })
	ada := srv.Player("Ada")
	game := ada.CreateGame(passAndPlay)
	first, second := streamFromNow(t, ada, game), streamFromNow(t, ada, game)

	for _, path := range []string{gamePath(game.ID, "/events?wait=60"), "/v1/me/inbox?wait=60"} {
		assert.Contains(t, ada.Get(path).Problem(503, "unavailable").Detail, "long polls and streams")
	}
	assert.Equal(t, "retry: 1000\n\n", string(ada.Get(gamePath(game.ID, "/stream")).Want(200).Body))
	assert.Len(t, second.eventsThrough(ada.PlayAny(game.ID).Game.Version), 1)

	first.hangUp()
	waitUntil(t, "another may wait", func() bool { return ada.Get("/v1/me/inbox?wait=1").Status == http.StatusOK })
}

func TestEveryOperationThatALimitCanRefuseListsTheRefusal(t *testing.T) {
	t.Parallel()
	for _, route := range apitest.Routes() {
		if strings.HasPrefix(route.Path, "/v1/") && route.OperationID != "streamEvents" {
			assert.NotNil(t, route.Responses.Status(429), "%s has a rate", route.OperationID)
			assert.NotNil(t, route.Responses.Status(503), "%s counts towards a replica's cap", route.OperationID)
		}
	}
}

// crowd makes n calls at once, and counts those refused as busy. At the first refusal, the others give up.
func crowd(t *testing.T, n int, onRefusal func(), call func(context.Context) error) (refused int) {
	t.Helper()
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	results := make(chan error)
	for range n {
		go func() { results <- call(ctx) }()
	}
	for range n {
		if err := <-results; fault.Is(err, fault.Unavailable) {
			assert.ErrorContains(t, err, "The server is busy")
			refused++
			giveUp()
			onRefusal()
		} else if !errors.Is(err, context.Canceled) {
			assert.NoError(t, err)
		}
	}
	return refused
}

func TestACrowdOfPasswordsIsRefusedOnlyBeyondItsQueue(t *testing.T) {
	t.Parallel()
	const callers, capacity = 2000, 2 + 100
	hasher := player.NewHasher()
	refused := crowd(t, callers, func() {}, func(ctx context.Context) error {
		_, err := hasher.Hash(ctx, adasPassword)
		return err
	})
	assert.Positive(t, refused)
	assert.LessOrEqual(t, refused, callers-capacity)
}

func TestAThousandCallersMayQueueForMatchmaking(t *testing.T) {
	t.Parallel()
	db := apitest.Start(t).DB
	svc := server.NewService(openStore(t, db), server.ServiceConfig{Logger: slog.New(slog.DiscardHandler)})
	assert.Equal(t, 1, crowd(t, 64+1000+1, lockKeys(t, db), func(ctx context.Context) error {
		_, err := svc.Lobby.FindMatch(ctx, player.Caller{}, game.Plan{}, play.Key{Value: "k"})
		return err
	}))
}

func TestAWriteThatKeepsLosingRacesGivesUp(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	game := ada.CreateGame(nil)
	srv.DB.Trigger("BEFORE UPDATE ON games", "RAISE serialization_failure")
	assert.Contains(t, bo.Post(gamePath(game.ID, "/join"), nil).Problem(503, "unavailable").Detail, "changing this at once")
}

func TestAnIdempotencyKeyIsKeptFor24Hours(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada := srv.Player("Ada")
	create := func(key string) string { return apitest.JSON[client.Game](createWithKey(ada, key, `{}`), 201).ID }
	kept, forgotten := create("23:50"), create("24:01")
	for _, age := range []string{"23:50", "24:01"} {
		srv.DB.Exec("UPDATE idempotency_keys SET created_at = now() - $1::text::interval WHERE key = $1", age)
	}
	require.NoError(t, openStore(t, srv.DB).Games.PruneIdempotencyRecords(t.Context()))
	assert.Equal(t, kept, create("23:50"))
	assert.NotEqual(t, forgotten, create("24:01"))
}

func TestABodyMayBeAsLargeAsItsLimitWhetherOrNotItsLengthIsDeclared(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	for _, c := range []struct {
		path, body string
		limit      int
	}{{"/v1/games", "{}", 64 << 10}, {"/v1/imports", "c5-e5 #", 4 << 20}} {
		body := c.body + strings.Repeat(" ", c.limit-len(c.body))
		ada.Post(c.path, body).Want(201)
		ada.Post(c.path, io.MultiReader(strings.NewReader(body))).Want(201)
		ada.Post(c.path, io.MultiReader(strings.NewReader(body+" "))).Problem(413, "too_large")
	}
}

func TestARequestIDOfUpTo64CharactersIsKept(t *testing.T) {
	t.Parallel()
	anyone, id := apitest.Start(t).Anonymous(), strings.Repeat("a", 64)
	assert.Equal(t, id, anyone.Get("/healthz", "X-Request-Id", id).Header.Get("X-Request-Id"))
	assert.NotContains(t, anyone.Get("/healthz", "X-Request-Id", id+"a").Header.Get("X-Request-Id"), id)
}

func TestEachPartOfARecordHasALimit(t *testing.T) {
	t.Parallel()
	ada := apitest.Start(t).Player("Ada")
	for _, c := range []struct {
		before, unit, after string
		most                int
		detail              string
	}{
		{"", "\n", "c5-e5", 50_000 - 1, "at most 50000 lines"},
		{"", "[Note \"x\"]\n", "c5-e5", 200, "at most 200 tags"},
		{"", "Here is our game from last night\n", "c5-e5", 100, "more than 100 lines"},
		{`[Note "`, "x", "\"]\nc5-e5", 2000 - len(`[Note ""]`), "at most 2000 bytes"},
		{"", "c5-e5 ", "", 7000, "at most 7000 moves"},
		{"c5-e5", " $1", "", 100_000 - 1, "at most 100000 moves, numbers and words"},
		{"c5", "-e5", "", 199, "cannot read"},
	} {
		with := func(n int) apitest.Reply { return importRecord(ada, c.before+strings.Repeat(c.unit, n)+c.after) }
		assert.NotContains(t, string(with(c.most).Body), c.detail)
		assert.Contains(t, apitest.JSON[client.Problem](with(c.most+1), 422).Detail, c.detail)
	}
}

// justBeyond calls visit with a value that is one past each bound in a schema, and the name of the field that it breaks.
func justBeyond(s *openapi3.Schema, field string, visit func(field string, value any)) {
	if s.Min != nil {
		visit(field, int64(*s.Min)-1)
	}
	if s.Max != nil {
		visit(field, int64(*s.Max)+1)
	}
	if s.MinLength > 1 {
		visit(field, strings.Repeat("a", int(s.MinLength)-1))
	}
	if s.MaxLength != nil {
		visit(field, strings.Repeat("a", int(*s.MaxLength)+1))
	}
	if s.MaxItems != nil {
		visit(field, make([]bool, *s.MaxItems+1))
	}
	if s.Items != nil {
		justBeyond(s.Items.Value, field+"[0]", func(field string, value any) { visit(field, []any{value}) })
	}
	for name, property := range s.Properties {
		justBeyond(property.Value, strings.TrimPrefix(field+"."+name, "."), func(field string, value any) {
			visit(field, map[string]any{name: value})
		})
	}
}

func TestEveryBoundInTheSpecIsEnforcedAndNamesItsField(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	callers, bounds := map[bool]*apitest.Player{false: srv.Player("Ada"), true: srv.Admin()}, 0
	for _, route := range apitest.Routes() {
		path := fillPath(route, absentID)
		refuses := func(field, path string, body any, headers ...string) {
			bounds++
			reply := callers[isForAdmin(route)].Do(route.Method, path, body, headers...)
			reply.Problem(422, "invalid_request")
			assert.Contains(t, string(reply.Body), `"field":`+strconv.Quote(field), route.OperationID)
		}
		for _, ref := range route.Parameters {
			justBeyond(ref.Value.Schema.Value, ref.Value.Name, func(name string, value any) {
				switch text := fmt.Sprint(value); ref.Value.In {
				case openapi3.ParameterInQuery:
					refuses(name, path+"?"+url.Values{name: {text}}.Encode(), nil)
				case openapi3.ParameterInHeader:
					refuses(name, path, nil, name, text)
				default:
					refuses(name, strings.NewReplacer("{"+name+"}", text, "{id}", absentID).Replace(route.Path), nil)
				}
			})
		}
		if exampleBody(route) != nil {
			schema := route.RequestBody.Value.Content["application/json"].Schema.Value
			justBeyond(schema, "", func(field string, body any) { refuses(field, path, body) })
		}
	}
	assert.Greater(t, bounds, 100)
}
