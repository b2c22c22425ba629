//go:build long && !race

// These requests go one at a time. Other tests call every route under the race detector.

package api_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

var (
	fuzzSeed     = flag.Uint64("spec.seed", 1, "the seed of the requests that are generated from openapi.yaml")
	fuzzRequests = flag.Int("spec.requests", 30, "how many requests to generate for each operation")
)

// fuzzer sends generated requests to a server that has players, and games in every state.
type fuzzer struct {
	generator

	t       *testing.T
	srv     *apitest.Server
	issuer  issuer
	mails   relay
	callers []*apitest.Player
}

// TestNoGeneratedRequestGetsAServerErrorOrAReplyOutsideTheSpec leaves the spec to the harness, which checks every reply.
// The server chooses ids and tosses coins, so a seed repeats a run only roughly; a failure prints its whole request.
// For a longer run: go test -tags long ./api -run TestNoGenerated -spec.seed 7 -spec.requests 600
func TestNoGeneratedRequestGetsAServerErrorOrAReplyOutsideTheSpec(t *testing.T) {
	t.Parallel()
	f := &fuzzer{t: t, issuer: newIssuer(t), generator: generator{Rand: rand.New(rand.NewPCG(*fuzzSeed, 0)), known: map[string][]string{}}}
	f.mails = newRelay(t)
	f.srv = apitest.Start(t, newFakeApple(f.issuer).configure, f.mails.configure)
	signUp(f.srv, "ada") // whom the spec's examples name
	f.learn("username", "ada")
	f.learn("password", adasPassword)

	// Reads come last, to meet what the writes have left behind.
	routes := apitest.Routes()
	reads := slices.DeleteFunc(slices.Clone(routes), func(r apitest.Route) bool { return r.Method != http.MethodGet })
	writes := slices.DeleteFunc(routes, func(r apitest.Route) bool { return r.Method == http.MethodGet })
	for _, route := range append(writes, reads...) {
		statuses, accepted := map[int]int{}, false
		for i := 0; i < *fuzzRequests || !accepted; i++ {
			require.Less(t, i, *fuzzRequests+2000, "%s accepted no request, so its handler is untested: %v", route.OperationID, statuses)
			if i%50 == 0 && (route.Method != http.MethodGet || route == reads[0]) {
				f.populate()
			}
			status := f.send(route)
			statuses[status]++
			accepted = accepted || status/100 == 2
		}
		t.Log(route.OperationID, statuses)
	}
	f.srv.Stop()
	assert.Zero(t, strings.Count(f.srv.Logs(), `"level":"ERROR"`), "errors in the log")
}

// populate makes new players and games, since writes use them up.
func (f *fuzzer) populate() {
	ada, bo, cy := f.srv.Player("Ada"), f.srv.Player("Bo"), f.srv.Player("Cy")
	f.callers = []*apitest.Player{ada, ada, ada, ada, bo, bo, cy, f.srv.Anonymous()}
	f.known["players"], f.known["tokens"] = []string{ada.ID, bo.ID, cy.ID}, []string{tokensOf(ada)[0].ID, tokensOf(bo)[0].ID}

	f.known["id_token"] = []string{f.issuer.Token(ada.ID, nil), f.issuer.Token(bo.ID, nil)}
	f.known["payload"] = []string{f.issuer.notice("email-enabled", ada.ID, time.Now()).Payload}
	f.known["identities"] = []string{accessTarget("identity", f.issuer, ada, bo)}
	f.known["tournaments"] = []string{accessTarget("tournament", f.issuer, ada, bo), accessTarget("tournament", f.issuer, ada, bo)}
	act(ada, f.known["tournaments"][0], "start")
	f.known["reports"] = []string{accessTarget("report", f.issuer, ada, bo)}
	f.known["puzzles"] = []string{accessTarget("puzzle", f.issuer, ada, bo)}

	played := ada.PlayAny(ada.StartGame(seatZeroFirst, bo).ID).Game
	private := ada.CreateGame(`{"visibility": "private", "players": 3}`)
	f.known["join_code"] = []string{*private.JoinCode}
	f.known["code"] = []string{*private.RoomCode}
	f.known["games"] = []string{
		played.ID,
		private.ID,
		bo.CreateGame(nil).ID,
		bo.CreateGame(inviting(ada)).ID,
		ada.CreateGame(passAndPlay).ID,
		ada.CreateGame(botFirst(1)).ID,
		ada.StartGame(hourATurn, bo).ID,
		bo.Offer(ada.StartGame(withTakebacks, bo), "draw").ID,
		cy.Resign(ada.StartGame(`{"players": 3, "first_seat": 0}`, bo, cy).ID).ID,
		bo.Resign(startRated("two", ada, bo).ID).ID,
		ada.Leave(ada.CreateGame(nil).ID).ID,
		importTwoMoves(ada).ID,
		accessTarget("reviewed", f.issuer, ada, bo),
	}
	f.learn("record", recordOf(ada, played.ID))
	for _, path := range []string{gamePath(played.ID, "/legal-moves"), "/v1/games?limit=1", "/v1/leaderboard?limit=1"} {
		f.learnFrom(ada.Get(path).Want(200))
	}
}

// learnFrom keeps the strings in a reply, for parameters and fields of the same name.
func (f *fuzzer) learnFrom(reply apitest.Reply) {
	f.learn("If-None-Match", reply.Header.Get("ETag"))
	if id, created := strings.CutPrefix(reply.Header.Get("Location"), "/v1/games/"); created {
		f.learn("created", id)
	}
	var body any
	if reply.Status < 300 && json.Unmarshal(reply.Body, &body) == nil {
		f.learnValue("", body)
	}
}

// send returns the reply's status, or 0 if it hung up on a long poll.
func (f *fuzzer) send(route apitest.Route) int {
	f.oddness = pick(f.Rand, 0, 0, 0.1, 0.3)
	path, headers := f.parameters(route)
	body := f.body(route)
	request := fmt.Sprintf("%s %s %q %.2000q", route.Method, path, headers, body)

	timeout := apitest.Timeout
	if strings.Contains(path, "wait=") {
		timeout = 300 * time.Millisecond
	}
	ctx, hangUp := context.WithTimeout(f.t.Context(), timeout)
	defer hangUp()
	caller, failed := pick(f.Rand, f.callers...), f.t.Failed()
	if isForAdmin(route) {
		caller = f.srv.Admin()
	}
	var content any = body
	if strings.HasSuffix(route.Path, "/confirm") && f.IntN(10) == 0 { // no generated code is right
		caller = f.srv.Player("Di")
		content = f.mails.mailedBody(route.OperationID, caller)
	}
	resp, err := caller.Open(ctx, route.Method, path, content, headers...)
	if errors.Is(err, context.DeadlineExceeded) && timeout < apitest.Timeout {
		return 0
	}
	require.NoError(f.t, err, request)
	defer resp.Body.Close()
	if resp.Header.Get("Content-Type") != "text/event-stream" {
		reply := caller.Read(resp, nil)
		assert.Less(f.t, reply.Status, 500, "%s\n%s", request, reply.Body)
		f.learnFrom(reply)
	}
	if !failed && f.t.Failed() {
		f.t.Log("the first failure came from", request)
	}
	return resp.StatusCode
}

func (f *fuzzer) parameters(route apitest.Route) (path string, headers []string) {
	// The segment before an id says what it names.
	collection, _, _ := strings.Cut(route.Path, "/{")
	collection = collection[strings.LastIndex(collection, "/")+1:]
	f.known["id"] = f.known[collection]
	if collection == "games" && route.Method == http.MethodGet {
		f.known["id"] = slices.Concat(f.known["id"], f.known["created"])
	}
	id, code := f.parameter("id", openapi3.NewStringSchema()), f.parameter("code", openapi3.NewStringSchema())
	other := f.parameter("player_id", openapi3.NewStringSchema())
	path, query := strings.NewReplacer("{id}", url.PathEscape(id), "{player_id}", url.PathEscape(other), "{code}", url.PathEscape(code)).Replace(route.Path), url.Values{}

	for _, ref := range route.Parameters {
		p := ref.Value
		if p.In != openapi3.ParameterInPath && !f.includes(p.Required, len(route.Parameters)) {
			continue
		}
		value := f.parameter(p.Name, p.Schema.Value)
		if p.Name == "offer" && f.IntN(2) == 0 {
			value = "4" // the first event after the start
		}
		switch p.In {
		case openapi3.ParameterInPath:
			path = strings.Replace(path, "{"+p.Name+"}", url.PathEscape(value), 1)
		case openapi3.ParameterInHeader: // HTTP itself forbids control characters there
			if !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r == 0x7f }) {
				headers = append(headers, p.Name, value)
			}
		default:
			query.Add(p.Name, value)
		}
	}
	path += "?" + query.Encode()
	if f.odd() && f.IntN(3) == 0 {
		path += pick(f.Rand, "&"+query.Encode(), "&%zz", ";a=b", "&=", "&unknown=1", "&limit[0]=1")
	}
	return strings.TrimSuffix(path, "?"), headers
}

func (f *fuzzer) body(route apitest.Route) string {
	if route.RequestBody == nil {
		return ""
	}
	media := route.RequestBody.Value.Content["application/json"]
	if media == nil {
		return f.record()
	}
	value := f.value("", media.Schema.Value)
	if fields, ok := value.(map[string]any); ok && f.IntN(3) == 0 {
		// The example's fields agree with each other, as random ones seldom do.
		example, _ := exampleOf(media).(map[string]any)
		clear(fields)
		for _, name := range sortedKeys(example) {
			if fields[name] = example[name]; f.odd() {
				fields[name] = f.value(name, media.Schema.Value.Properties[name].Value)
			}
		}
	}
	text, err := json.Marshal(value)
	require.NoError(f.t, err)
	if f.odd() && f.IntN(3) == 0 {
		return f.damage(string(text))
	}
	return string(text)
}
