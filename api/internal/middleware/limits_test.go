package middleware

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// These tests run on synctest's clock, so they count exactly however slow the machine is.

// pace is a burst, and then so many a minute.
type pace struct{ burst, perMinute int }

func (p pace) String() string { return fmt.Sprintf("%d + %d", p.burst, p.perMinute) }

// documentedRates are the rates in docs/limits.md. Operations in one row share an allowance.
var documentedRates = []struct {
	row              string
	operations       []string
	account, address pace
}{
	{"Moves; polls", []string{"playMove"}, pace{500, 3000}, pace{3000, 18000}},
	{"Moves; polls", []string{"listEvents", "getInbox"}, pace{500, 3000}, pace{3000, 18000}},
	{"Moves; polls", []string{"getMe", "listLegalMoves"}, pace{500, 3000}, pace{3000, 18000}},
	{"Sign-ups", []string{"createPlayer"}, pace{}, pace{100, 20}},
	{"Sign-ins", []string{"createToken"}, pace{}, pace{300, 20}},
	{"Asking for password resets", []string{"requestPasswordReset"}, pace{}, pace{60, 2}},
	{"Confirming password resets", []string{"confirmPasswordReset"}, pace{}, pace{100, 5}},
	{"Changes of account", []string{"updateMe"}, pace{30, 20}, pace{400, 60}},
	{"New games", []string{"createGame", "findMatch", "rematchGame"}, pace{300, 60}, pace{1000, 300}},
	{"Renewals", []string{"renewSeat", "replaceJoinCode"}, pace{200, 120}, pace{2000, 6000}},
	{"Offers", []string{"makeOffer", "acceptOffer", "closeOffer", "giveTime"}, pace{200, 120}, pace{1000, 600}},
	{"Holidays", []string{"goAway", "comeBack"}, pace{30, 2}, pace{400, 60}},
	{"Imports", []string{"importGame"}, pace{100, 60}, pace{200, 120}},
	{"Push addresses", []string{"setPushAddress"}, pace{60, 30}, pace{1000, 600}},
	{"Exports", []string{"exportGames", "exportGamesCSV", "exportMovesCSV"}, pace{20, 12}, pace{120, 30}},
	{"Animations", []string{"getReplayGIF"}, pace{20, 10}, pace{100, 20}},
	{"Pictures as PNG", []string{"getPicturePNG"}, pace{100, 60}, pace{200, 120}},
	{"Legal moves", []string{"analyzeLegalMoves"}, pace{}, pace{1500, 6000}},
	{"Hints", []string{"analyzeBestMove"}, pace{30, 60}, pace{600, 1200}},
	{"Attempts at puzzles", []string{"attemptPuzzle"}, pace{100, 20}, pace{1000, 300}},
	{"Asking for reviews", []string{"requestReview"}, pace{30, 2}, pace{200, 6}},
	{"Sign-ins with an identity", []string{"createTokenWithIdentity"}, pace{30, 10}, pace{200, 20}},
	{"New tournaments", []string{"createTournament"}, pace{50, 1}, pace{100, 3}},
	{"Edits of tournaments", []string{"updateTournament"}, pace{60, 20}, pace{200, 60}},
	{"Joining and leaving tournaments", []string{"joinTournament", "leaveTournament"}, pace{300, 60}, pace{1000, 300}},
	{"Messages", []string{"sendMessage"}, pace{60, 60}, pace{1000, 1200}},
	{"Friend requests", []string{"addFriend"}, pace{200, 60}, pace{2000, 300}},
	{"Blocks", []string{"blockPlayer"}, pace{200, 60}, pace{1000, 300}},
	{"Reports", []string{"createReport"}, pace{60, 1}, pace{120, 2}},
}

// stubAPI is the middleware in front of handlers that need no database. Every password is wrong, and all else gets a 200.
type stubAPI struct {
	http.Handler

	routes map[string]route // by operationId
}

func newStubAPI(t *testing.T, cfg Config) stubAPI {
	t.Helper()
	cfg.Logger = cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler))
	router, err := NewRouter(cfg, Services{Now: time.Now})
	require.NoError(t, err)
	routes := map[string]route{}
	for r, op := range router.operations {
		if r.method == http.MethodHead {
			continue
		}
		routes[op.id] = r
		router.API.Handle(r.method, r.path, func(c *gin.Context) {
			if op.id == signInOperation {
				Fail(c, fault.New(fault.Unauthenticated, "Wrong password."))
			} else {
				c.String(http.StatusOK, "ok")
			}
		})
	}
	return stubAPI{router.Handler(), routes}
}

// send makes a request with no usable token. It is a long poll if its route can be, and its body is that of a sign-in.
func (s stubAPI) send(operation, peer string, forwardedFor ...string) *httptest.ResponseRecorder {
	reply, r := httptest.NewRecorder(), s.routes[operation]
	req := httptest.NewRequest(r.method, r.path+"?wait=1", strings.NewReader(`{"username": "ada", "password": "a wrong guess"}`))
	req.RemoteAddr, req.Header = peer+":1234", http.Header{"Authorization": {"none"}, "X-Forwarded-For": forwardedFor}
	s.ServeHTTP(reply, req)
	return reply
}

// newRequest returns an anonymous request for an operation. It is a long poll if it is for events or the inbox.
func newRequest(id, address string) *Request {
	op := &operation{id: id, isMove: id == moveOperation, takesRecord: id == "importGame", isExport: slices.Contains(exports, id)}
	return &Request{operation: op, address: netip.MustParseAddr(address), waits: id == "listEvents" || id == "getInbox"}
}

// succeed passes an account's request for so many moves through all the limits, as one that succeeds. All come from one address.
func succeed(l *limits, account uuid.UUID, id string, moves int) error {
	req := newRequest(id, "192.0.2.1")
	req.limits, req.Caller.ID = l, account
	defer req.release()
	if err := l.admitAddress(context.Background(), req); err != nil {
		return err
	}
	err := l.admitCaller(req)
	req.ChargeMoves(moves)
	return err
}

// countAllowed returns how many tries succeed before the first that does not.
func countAllowed(try func(i int) bool) (n int) {
	for n < 25_000 && try(n) {
		n++
	}
	return n
}

// measurePace spends an allowance, and then again after a rest that earns a tenth of the expected burst.
func measurePace(want pace, try func(i int) bool) pace {
	burst, earned := countAllowed(try), want.burst/10
	time.Sleep(time.Minute*time.Duration(earned)/time.Duration(want.perMinute) + time.Microsecond)
	return pace{burst, countAllowed(try) * want.perMinute / earned}
}

func TestEveryRateIsAsDocumented(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../../docs/limits.md")
	require.NoError(t, err)
	var covered []string
	for _, want := range documentedRates {
		covered = append(covered, want.operations...)
		_, row, _ := strings.Cut(strings.ReplaceAll(string(page), ",", ""), "\n| "+want.row)
		row, _, _ = strings.Cut(row, "\n")
		nth := func(i int) string { return want.operations[i%len(want.operations)] }

		synctest.Test(t, func(t *testing.T) {
			l, newAccount := newLimits(Config{RateLimits: true}), uuid.New
			if want.account == (pace{}) {
				newAccount = func() uuid.UUID { return uuid.Nil }
			}
			got := measurePace(want.address, func(i int) bool { return succeed(l, newAccount(), nth(i), 0) == nil })
			assert.Equal(t, want.address, got, want.row)
			if want.account == (pace{}) {
				assert.Contains(t, row, fmt.Sprintf("| | %v |", got))
				return
			}
			l, account := newLimits(Config{RateLimits: true}), uuid.New()
			got = measurePace(want.account, func(i int) bool { return succeed(l, account, nth(i), 0) == nil })
			assert.Equal(t, want.account, got, want.row)
			assert.Contains(t, row, fmt.Sprintf("| %v | %v |", got, want.address))
		})
	}
	assert.Subset(t, covered, slices.Collect(maps.Keys(operationRates)))
}

func TestEveryOperationThatTakesATokenLimitsAnAccountWellBeforeItsAddress(t *testing.T) {
	t.Parallel()
	operations, err := loadOperations()
	require.NoError(t, err)
	for _, op := range operations {
		for _, a := range operationRates[op.id] {
			if assert.Equal(t, op.takesToken, a.perAccount.Burst > 0, a.what) && op.takesToken {
				assert.LessOrEqual(t, a.perAccount.Burst*3, a.perAddress.Burst*2, a.what)
				assert.GreaterOrEqual(t, a.perAccount.Every*2, a.perAddress.Every*3, a.what)
			}
		}
	}
}

func TestARefusalSaysWhenTheSameRequestWillBeLetIn(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		stub := newStubAPI(t, Config{RateLimits: true})
		signIn := func(int) bool { return stub.send("createToken", "192.0.2.1").Code != http.StatusTooManyRequests }
		countAllowed(signIn)
		time.Sleep(500 * time.Millisecond)
		for left := 3; left > 0; left-- {
			refusal := stub.send("createToken", "192.0.2.1")
			assert.Equal(t, strconv.Itoa(left), refusal.Header().Get("Retry-After"))
			assert.Contains(t, refusal.Body.String(), "Too many sign-ins")
			assert.Equal(t, http.StatusOK, stub.send("listLayouts", "192.0.2.1").Code, "other routes stay open")
			time.Sleep(time.Second)
		}
		assert.Equal(t, 1, countAllowed(signIn))
	})
}

func TestOverTheRateForPollsAStreamIsToldToRetryAndMovesAndProbesGoOn(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		stub := newStubAPI(t, Config{RateLimits: true})
		countAllowed(func(int) bool { return stub.send("getInbox", "192.0.2.1").Code != http.StatusTooManyRequests })
		stream := stub.send("streamEvents", "192.0.2.1")
		assert.Equal(t, http.StatusOK, stream.Code)
		assert.Equal(t, "text/event-stream", stream.Header().Get("Content-Type"))
		assert.Equal(t, "retry: 1000\n\n", stream.Body.String())
		assert.Equal(t, http.StatusUnauthorized, stub.send("playMove", "192.0.2.1").Code)
		assert.Equal(t, http.StatusOK, stub.send("getLiveness", "192.0.2.1").Code)
	})
}

func TestWhichRequestsCountAsOneAddress(t *testing.T) {
	t.Parallel()
	proxies := []string{"10.0.0.0/8", "2001:db8:f::1"}
	for name, c := range map[string]struct {
		trusted       []string
		first, second []string // the peer, then each X-Forwarded-For header
		same          bool
	}{
		"two IPv4 addresses":          {nil, []string{"192.0.2.1"}, []string{"192.0.2.2"}, false},
		"IPv4, and it mapped to IPv6": {nil, []string{"192.0.2.1"}, []string{"[::ffff:192.0.2.1]"}, true},
		"two mapped addresses":        {proxies, []string{"10.0.0.1", "::ffff:192.0.2.1"}, []string{"10.0.0.1", "::ffff:192.0.2.2"}, false},
		"one /64":                     {nil, []string{"[2001:db8:0:2::1]"}, []string{"[2001:db8:0:2:ffff::2]"}, true},
		"neighbouring /64s":           {nil, []string{"[2001:db8:0:2::1]"}, []string{"[2001:db8:0:3::1]"}, false},
		"no proxy is trusted":         {nil, []string{"10.0.0.1", "192.0.2.1"}, []string{"10.0.0.1", "192.0.2.2"}, true},
		"a peer that is no proxy":     {proxies, []string{"192.0.2.1"}, []string{"192.0.2.1", "192.0.2.2"}, true},
		"two clients of a proxy":      {proxies, []string{"10.0.0.1", "192.0.2.1"}, []string{"10.0.0.1", "192.0.2.2"}, false},
		"one client of two proxies":   {proxies, []string{"10.0.0.1", "192.0.2.1"}, []string{"[2001:db8:f::1]", "192.0.2.1"}, true},
		"a chain of proxies":          {proxies, []string{"192.0.2.1"}, []string{"10.0.0.1", "192.0.2.1, 10.0.0.2"}, true},
		"a forwarded /64":             {proxies, []string{"[2001:db8::1]"}, []string{"10.0.0.1", "2001:db8::2"}, true},
		"a client's own entry":        {proxies, []string{"192.0.2.1"}, []string{"10.0.0.1", "192.0.2.9, 192.0.2.1"}, true},
		"a client's own header":       {proxies, []string{"192.0.2.1"}, []string{"10.0.0.1", "192.0.2.9", "192.0.2.1"}, true},
		"a client's own nonsense":     {proxies, []string{"192.0.2.1"}, []string{"10.0.0.1", "nonsense, 192.0.2.1"}, true},
		"a proxy's nonsense":          {proxies, []string{"10.0.0.1"}, []string{"10.0.0.1", "unknown"}, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			stub := newStubAPI(t, Config{RateLimits: true, TrustedProxies: c.trusted})
			refused := func(from []string) bool {
				return stub.send("createToken", from[0], from[1:]...).Code == http.StatusTooManyRequests
			}
			countAllowed(func(int) bool { return !refused(c.first) })
			assert.Equal(t, c.same, refused(c.second), name)
		})
	}
}

func TestFortyPlayersAtOneAddressMayEachMoveTwiceASecondForAnHour(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLimits(Config{RateLimits: true})
		for second := range 3600 {
			ids := []string{"listLegalMoves", "playMove", "listEvents", "getInbox", "listLegalMoves", "playMove", "listEvents", "getInbox", "analyzeLegalMoves"}
			if second%10 == 0 {
				ids = append(ids, "analyzeBestMove", "analyzeBestMove", "createGame", "makeOffer")
			}
			if second%600 == 0 {
				ids = append(ids, "createPlayer", "createToken", "createToken", "updateMe", "requestReview", "exportGames")
			}
			for player := range byte(40) {
				for _, id := range ids {
					account := uuid.UUID{1, player}
					if slices.Contains([]string{"createPlayer", "createToken", "analyzeLegalMoves"}, id) {
						account = uuid.Nil // these take no token
					}
					if err := succeed(l, account, id, 0); err != nil {
						require.NoError(t, err, "after %d seconds", second)
					}
				}
			}
			time.Sleep(time.Second)
		}
	})
}

func TestEachKindOfRequestHasItsOwnCapWithOrWithoutRateLimits(t *testing.T) {
	t.Parallel()
	for _, rateLimits := range []bool{false, true} {
		l := newLimits(Config{RateLimits: rateLimits})
		for id, want := range map[string]int{"getInbox": 20_000, "playMove": 2000, "getMe": 2000} {
			replica := l.laneOf(newRequest(id, "192.0.2.1")).replica
			var refusal error
			enter := func(int) bool {
				refusal = replica.Enter(t.Context())
				return refusal == nil
			}
			assert.Equal(t, want, countAllowed(enter))
			assert.True(t, fault.Is(refusal, fault.Unavailable), refusal)
			replica.Leave()
			assert.Equal(t, 1, countAllowed(enter))
		}
	}
}

func TestAnAddressHasItsOwnCapOnEachKindOfRequestAndRefusedOnesDoNotCount(t *testing.T) {
	t.Parallel()
	l := newLimits(Config{RateLimits: true})
	for id, want := range map[string]int{"getInbox": 2000, "playMove": 500, "getMe": 500} {
		var leaves []func()
		enter := func(peer string) error {
			req := newRequest(id, peer)
			err := l.admitAddress(t.Context(), req)
			if err == nil {
				leaves = append(leaves, req.release)
			}
			return err
		}
		assert.Equal(t, want, countAllowed(func(int) bool { return enter("192.0.2.1") == nil }))
		assert.True(t, fault.Is(enter("192.0.2.1"), fault.RateLimited))
		assert.NoError(t, enter("192.0.2.2"))
		leaves[0]()
		assert.NoError(t, enter("192.0.2.1"))
	}
}

// unreadReply is a client that takes no reply until it is closed.
type unreadReply struct {
	http.ResponseWriter

	closed chan struct{}
}

func (r unreadReply) Write(p []byte) (int, error) {
	<-r.closed
	return len(p), nil
}

func TestAFullReplicaRefusesAtOnceButAnswersProbesAndMoves(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		stub, start, closed := newStubAPI(t, Config{}), time.Now(), make(chan struct{})
		for range maxOtherRequests {
			go stub.ServeHTTP(unreadReply{httptest.NewRecorder(), closed}, httptest.NewRequest(http.MethodGet, "/v1/layouts", nil))
		}
		synctest.Wait()
		refusal := stub.send("getMe", "192.0.2.1")
		assert.Equal(t, http.StatusServiceUnavailable, refusal.Code)
		assert.Equal(t, "1", refusal.Header().Get("Retry-After"))
		assert.Equal(t, http.StatusOK, stub.send("getLiveness", "192.0.2.1").Code)
		assert.Equal(t, http.StatusUnauthorized, stub.send("playMove", "192.0.2.1").Code)
		assert.Zero(t, time.Since(start))

		close(closed)
		synctest.Wait()
		assert.Equal(t, http.StatusUnauthorized, stub.send("getMe", "192.0.2.1").Code)
	})
}

func TestImportedAndReviewedMovesHaveTheDocumentedRates(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../../docs/limits.md")
	require.NoError(t, err)
	const longestGame = 6000
	account := uuid.New()
	for _, c := range []struct {
		row, operation   string
		account, address pace
	}{
		{"Imported moves", "importGame", pace{120_000, 80}, pace{200_000, 120}},
		{"Reviewed moves", "requestReview", pace{10_000, 150}, pace{45_000, 300}},
	} {
		assert.Contains(t, strings.ReplaceAll(string(page), ",", ""), fmt.Sprintf("| %s | %v | %v |", c.row, c.account, c.address))
		for want, caller := range map[pace]func() uuid.UUID{c.account: func() uuid.UUID { return account }, c.address: uuid.New} {
			synctest.Test(t, func(t *testing.T) {
				l := newLimits(Config{RateLimits: true})
				try := func(int) bool { return succeed(l, caller(), c.operation, longestGame) == nil }
				games := countAllowed(try)
				assert.Equal(t, (want.burst+longestGame-1)/longestGame, games, c.row)
				overdrawn := games*longestGame - want.burst
				time.Sleep(time.Minute * time.Duration(overdrawn) / time.Duration(want.perMinute))
				assert.Zero(t, countAllowed(try), c.row)
				time.Sleep(time.Minute)
				assert.Equal(t, 1, countAllowed(try), c.row)
			})
		}
	}
}

func TestAnAddressesFifthImportOrExportWaitsFiveSecondsForOneToEnd(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l, start := newLimits(Config{RateLimits: true}), time.Now()
		const upload, export = "importGame", "exportGames"
		var leave func()
		for _, id := range []string{upload, export, upload, export} {
			req := newRequest(id, "192.0.2.1")
			require.NoError(t, l.admitAddress(t.Context(), req))
			leave = req.release
		}
		refusal := func(address, id string) error {
			return l.admitAddress(t.Context(), newRequest(id, address))
		}
		assert.Equal(t, errTooManyTransfers, refusal("192.0.2.1", export))
		assert.NoError(t, refusal("192.0.2.1", "playMove"))
		assert.NoError(t, refusal("192.0.2.2", export))
		assert.Equal(t, 5*time.Second, time.Since(start))
		time.AfterFunc(time.Second, leave)
		assert.NoError(t, refusal("192.0.2.1", upload))
	})
}

func TestTwoAddressesHoldAtMostFiveOfAReplicasExports(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLimits(Config{RateLimits: true})
		for _, c := range []struct {
			address string
			want    int
		}{{"192.0.2.1", 4}, {"192.0.2.2", 1}, {"192.0.2.3", 1}} {
			assert.Equal(t, c.want, countAllowed(func(int) bool {
				return l.admitAddress(t.Context(), newRequest("exportGames", c.address)) == nil
			}))
		}
	})
}
