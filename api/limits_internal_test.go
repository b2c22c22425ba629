package api

import (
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

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/player"
)

// These tests run on synctest's clock, so they count exactly however slow the machine is.

// pace is a burst, and then so many a minute.
type pace struct{ burst, perMinute int }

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
	{"Changes of account", []string{"updateMe"}, pace{30, 20}, pace{400, 60}},
	{"New games", []string{"createGame", "findMatch", "rematchGame"}, pace{300, 60}, pace{1000, 300}},
	{"Renewals", []string{"renewSeat", "replaceJoinCode"}, pace{200, 120}, pace{2000, 6000}},
	{"Offers", []string{"makeOffer", "acceptOffer", "closeOffer"}, pace{200, 120}, pace{1000, 600}},
	{"Imports", []string{"importGame"}, pace{100, 60}, pace{200, 120}},
	{"Exports", []string{"exportGames"}, pace{20, 12}, pace{120, 30}},
	{"Legal moves", []string{"analyzeLegalMoves"}, pace{}, pace{1500, 6000}},
	{"Hints", []string{"analyzeBestMove"}, pace{30, 60}, pace{600, 1200}},
	{"Asking for reviews", []string{"requestReview"}, pace{30, 2}, pace{200, 6}},
	{"Sign-ins with an identity", []string{"createTokenWithIdentity"}, pace{}, pace{200, 20}},
	{"New tournaments", []string{"createTournament"}, pace{50, 1}, pace{100, 3}},
	{"Joining and leaving tournaments", []string{"joinTournament", "leaveTournament"}, pace{300, 60}, pace{1000, 300}},
	{"Blocks", []string{"blockPlayer"}, pace{200, 60}, pace{1000, 300}},
	{"Reports", []string{"createReport"}, pace{}, pace{100, 1}},
}

// doorway is the API without a database, for requests that are answered before they would need one.
type doorway struct {
	http.Handler

	routes map[string]route // by operationId
}

func newDoorway(t *testing.T, cfg Config) doorway {
	t.Helper()
	cfg.Logger = slog.New(slog.DiscardHandler)
	handler, err := New(Services{Database: new(localClock), Players: new(player.Players)}, cfg)
	require.NoError(t, err)
	operations, err := loadOperations()
	require.NoError(t, err)
	d := doorway{Handler: handler, routes: map[string]route{}}
	for r, op := range operations {
		d.routes[op.id] = r
	}
	return d
}

// knock sends a request with no body and no usable token.
func (d doorway) knock(operation, peer string, forwardedFor ...string) *httptest.ResponseRecorder {
	reply, r := httptest.NewRecorder(), d.routes[operation]
	req := httptest.NewRequest(r.method, r.path, nil)
	req.RemoteAddr, req.Header = peer+":1234", http.Header{"Authorization": {"none"}, "X-Forwarded-For": forwardedFor}
	d.ServeHTTP(reply, req)
	return reply
}

// admitAndLeave passes a request through the limits of its address and its account.
func admitAndLeave(l *limits, c gate.Client, id string) error {
	op := &operation{id: id, waits: slices.Contains(waiters, id)}
	leave, err := l.admitAddress(context.Background(), c.Address, op)
	if err != nil {
		return err
	}
	leave()
	if leave, err = l.admitAccount(c, op); err == nil {
		leave()
	}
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
	page, err := os.ReadFile("../docs/limits.md")
	require.NoError(t, err)
	var covered []string
	for _, want := range documentedRates {
		covered = append(covered, want.operations...)
		_, row, _ := strings.Cut(strings.ReplaceAll(string(page), ",", ""), "\n| "+want.row)
		row, _, _ = strings.Cut(row, "\n")
		nth := func(i int) string { return want.operations[i%len(want.operations)] }

		synctest.Test(t, func(t *testing.T) {
			d := newDoorway(t, Config{RateLimits: true})
			got := measurePace(want.address, func(i int) bool { return d.knock(nth(i), "192.0.2.1").Code != http.StatusTooManyRequests })
			assert.Equal(t, want.address, got, want.row)
			assert.Contains(t, row, fmt.Sprintf("Address: %d + %d a minute", got.burst, got.perMinute))
			if want.account == (pace{}) {
				assert.NotContains(t, row, "Account")
				return
			}
			l, client := newLimits(Config{RateLimits: true}), gate.Client{Account: uuid.New()}
			got = measurePace(want.account, func(i int) bool { return admitAndLeave(l, client, nth(i)) == nil })
			assert.Equal(t, want.account, got, want.row)
			assert.Contains(t, row, fmt.Sprintf("Account: %d + %d a minute", got.burst, got.perMinute))
		})
	}
	assert.Subset(t, covered, slices.Collect(maps.Keys(tighter)))
}

func TestARefusalSaysWhenTheSameRequestWillBeLetIn(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		d := newDoorway(t, Config{RateLimits: true})
		signIn := func(int) bool { return d.knock("createToken", "192.0.2.1").Code != http.StatusTooManyRequests }
		countAllowed(signIn)
		time.Sleep(500 * time.Millisecond)
		for left := 3; left > 0; left-- {
			refusal := d.knock("createToken", "192.0.2.1")
			assert.Equal(t, strconv.Itoa(left), refusal.Header().Get("Retry-After"))
			assert.Contains(t, refusal.Body.String(), "Too many sign-ins")
			assert.Equal(t, http.StatusOK, d.knock("listLayouts", "192.0.2.1").Code, "other routes stay open")
			time.Sleep(time.Second)
		}
		assert.Equal(t, 1, countAllowed(signIn))
	})
}

func TestOverTheRateForPollsAStreamIsToldToRetryAndMovesAndProbesGoOn(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		d := newDoorway(t, Config{RateLimits: true})
		countAllowed(func(int) bool { return d.knock("getInbox", "192.0.2.1").Code != http.StatusTooManyRequests })
		stream := d.knock("streamEvents", "192.0.2.1")
		assert.Equal(t, http.StatusOK, stream.Code)
		assert.Equal(t, "text/event-stream", stream.Header().Get("Content-Type"))
		assert.Equal(t, "retry: 1000\n\n", stream.Body.String())
		assert.Equal(t, http.StatusUnauthorized, d.knock("playMove", "192.0.2.1").Code)
		assert.Equal(t, http.StatusOK, d.knock("getLiveness", "192.0.2.1").Code)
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
			d := newDoorway(t, Config{RateLimits: true, TrustedProxies: c.trusted})
			refused := func(from []string) bool {
				return d.knock("createToken", from[0], from[1:]...).Code == http.StatusTooManyRequests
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
					if err := admitAndLeave(l, gate.Client{Account: uuid.UUID{1, player}}, id); err != nil {
						require.NoError(t, err, "after %d seconds", second)
					}
				}
			}
			time.Sleep(time.Second)
		}
	})
}

func requestFrom(peer string) netip.Addr { return netip.MustParseAddr(peer) }

func TestEachKindOfRequestHasItsOwnCapWithOrWithoutRateLimits(t *testing.T) {
	t.Parallel()
	for _, rateLimits := range []bool{false, true} {
		l := newLimits(Config{RateLimits: rateLimits})
		for op, want := range map[*operation]int{{waits: true}: 20_000, {id: "playMove"}: 2000, {}: 2000} {
			var refusal error
			enter := func(int) bool {
				refusal = l.laneOf(op).replica.Enter(t.Context())
				return refusal == nil
			}
			assert.Equal(t, want, countAllowed(enter))
			assert.True(t, fault.Is(refusal, fault.Unavailable), refusal)
			l.laneOf(op).replica.Leave()
			assert.Equal(t, 1, countAllowed(enter))
		}
	}
}

func TestAnAddressHasItsOwnCapOnEachKindOfRequestAndRefusedOnesDoNotCount(t *testing.T) {
	t.Parallel()
	l := newLimits(Config{RateLimits: true})
	for op, want := range map[*operation]int{{waits: true}: 2000, {id: "playMove"}: 500, {}: 500} {
		var leaves []func()
		enter := func(peer string) error {
			leave, err := l.admitAddress(t.Context(), requestFrom(peer), op)
			if err == nil {
				leaves = append(leaves, leave)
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
		d, start, closed := newDoorway(t, Config{}), time.Now(), make(chan struct{})
		for range maxOtherRequests {
			go d.ServeHTTP(unreadReply{httptest.NewRecorder(), closed}, httptest.NewRequest(http.MethodGet, "/v1/layouts", nil))
		}
		synctest.Wait()
		refusal := d.knock("getMe", "192.0.2.1")
		assert.Equal(t, http.StatusServiceUnavailable, refusal.Code)
		assert.Equal(t, "1", refusal.Header().Get("Retry-After"))
		assert.Equal(t, http.StatusOK, d.knock("getLiveness", "192.0.2.1").Code)
		assert.Equal(t, http.StatusUnauthorized, d.knock("playMove", "192.0.2.1").Code)
		assert.Zero(t, time.Since(start))

		close(closed)
		synctest.Wait()
		assert.Equal(t, http.StatusUnauthorized, d.knock("getMe", "192.0.2.1").Code)
	})
}

func TestAnAddressMayImport200000MovesAndThen120AMinute(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l, address := newLimits(Config{RateLimits: true}), requestFrom("192.0.2.1")
		importLongest := func(int) bool {
			leave, err := l.admitAddress(t.Context(), address, &operation{id: "importGame", takesRecord: true})
			if err == nil {
				l.chargeMoves(&operation{id: "importGame"}, address, 6000)
				leave()
			}
			return err == nil
		}
		assert.Equal(t, 200_000/6000+1, countAllowed(importLongest))
		time.Sleep(33 * time.Minute) // 4,000 moves are owed
		assert.Zero(t, countAllowed(importLongest))
		time.Sleep(time.Minute)
		assert.Equal(t, 1, countAllowed(importLongest))
	})
}

func TestAnAddressesFifthImportOrExportWaitsFiveSecondsForOneToEnd(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l, start := newLimits(Config{RateLimits: true}), time.Now()
		upload, export := &operation{takesRecord: true}, &operation{id: "exportGames"}
		var leave func()
		for _, op := range []*operation{upload, export, upload, export} {
			var err error
			leave, err = l.admitAddress(t.Context(), requestFrom("192.0.2.1"), op)
			require.NoError(t, err)
		}
		refusal := func(address string, op *operation) error {
			_, err := l.admitAddress(t.Context(), requestFrom(address), op)
			return err
		}
		assert.Equal(t, errTooManyTransfers, refusal("192.0.2.1", export))
		assert.NoError(t, refusal("192.0.2.1", &operation{id: "playMove"}))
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
				_, err := l.admitAddress(t.Context(), requestFrom(c.address), &operation{id: "exportGames"})
				return err == nil
			}))
		}
	})
}

// localClock stands in for the database where only its time is asked for.
type localClock struct{}

func (localClock) Now() time.Time             { return time.Now() }
func (localClock) Ping(context.Context) error { return nil }
