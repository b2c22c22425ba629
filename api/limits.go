package api

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/gate"
	"github.com/sternhalma/sternhalma/internal/ratelimit"
)

// The limits of one replica. docs/limits.md has them in one table.
const (
	defaultMaxWaiting      = 20_000 // long polls and streams
	maxUploads             = 16     // of records, which are large
	maxOtherRequests       = 2_000
	maxRequestsPerAddress  = 500
	maxTransfersPerAddress = 4 // imports and exports, which a slow client can drag out
)

// Probes meet no limit, and waiters share a room of their own.
var (
	probes  = []string{"getLiveness", "getReadiness"}
	waiters = []string{"listEvents", "streamEvents", "getInbox"}
)

// allowance is a rate for each token and one for each address. A zero rate is no limit.
type allowance struct {
	what                 string
	perToken, perAddress ratelimit.Rate
}

func every(d time.Duration, burst int) ratelimit.Rate { return ratelimit.Rate{Every: d, Burst: burst} }

var (
	anyRequest = allowance{"requests", every(time.Second/50, 500), every(time.Second/300, 3000)}

	signIns  = &allowance{what: "sign-ins and changes of account", perAddress: every(3*time.Second, 30)}
	newGames = &allowance{"new games", every(time.Second, 300), every(time.Second/5, 1000)}

	// tighter holds the operations that cost more than most, or invite abuse. These count as anyRequest too.
	tighter = map[string]*allowance{
		"createPlayer":      {what: "sign-ups", perAddress: every(3*time.Second, 100)},
		"createToken":       signIns,
		"updateMe":          signIns,
		"createGame":        newGames,
		"findMatch":         newGames,
		"rematchGame":       newGames,
		"importGame":        {"imports", every(time.Second, 100), every(time.Second/2, 200)},
		"exportGames":       {"exports", every(5*time.Second, 20), every(2*time.Second, 40)},
		"analyzeLegalMoves": {what: "analyses", perAddress: every(time.Second/20, 300)},
		"analyzeBestMove":   {"hints", every(time.Second, 30), every(time.Second/3, 90)},
	}
)

// limits is a replica's account of who is doing how much.
type limits struct {
	waiting, uploads, others *gate.Gate

	// These are nil while rate limits are off.
	underWay, transfers *ratelimit.Counter[netip.Addr]
	byToken             map[*allowance]*ratelimit.Limiter[uuid.UUID]
	byAddress           map[*allowance]*ratelimit.Limiter[netip.Addr]
}

func newLimits(cfg Config) *limits {
	l := &limits{
		waiting: gate.New("with long polls and streams", cmp.Or(cfg.MaxWaiting, defaultMaxWaiting), 0),
		uploads: gate.New("importing", maxUploads, 0),
		others:  gate.New("with other requests", maxOtherRequests, 0),
	}
	if !cfg.RateLimits {
		return l
	}
	l.underWay = ratelimit.NewCounter[netip.Addr](maxRequestsPerAddress)
	l.transfers = ratelimit.NewCounter[netip.Addr](maxTransfersPerAddress)
	l.byToken, l.byAddress = map[*allowance]*ratelimit.Limiter[uuid.UUID]{}, map[*allowance]*ratelimit.Limiter[netip.Addr]{}
	for _, a := range append(slices.Collect(maps.Values(tighter)), &anyRequest) {
		if a.perToken.Burst > 0 {
			l.byToken[a] = ratelimit.New[uuid.UUID](a.perToken)
		}
		l.byAddress[a] = ratelimit.New[netip.Addr](a.perAddress)
	}
	return l
}

// enter applies all the limits that need no token, so that a flood is refused before it costs a query.
// Unless it returns an error, the caller must call leave when the request is over.
func (l *limits) enter(c *gin.Context, op *operation) (leave func(), err error) {
	room := l.others
	if op.waits {
		room = l.waiting
	} else if op.takesRecord {
		room = l.uploads
	}
	if l.underWay == nil {
		return room.Leave, room.Enter(c.Request.Context())
	}

	address := addressOf(c)
	if err := charge(l.byAddress, address, op, "address"); err != nil {
		return nil, err
	}
	counter, refusal := l.underWay, errTooManyRequests
	if op.takesRecord || op.id == "exportGames" {
		counter, refusal = l.transfers, errTooManyTransfers
	}
	if !counter.Enter(address) {
		return nil, refusal
	}
	if err := room.Enter(c.Request.Context()); err != nil {
		counter.Leave(address)
		return nil, err
	}
	return func() {
		room.Leave()
		counter.Leave(address)
	}, nil
}

var (
	errTooManyRequests = fault.New(fault.RateLimited,
		"This address has %d requests under way. Close some; one poll of /v1/me/inbox covers all of a player's games.", maxRequestsPerAddress)
	errTooManyTransfers = fault.New(fault.RateLimited,
		"This address has %d imports and exports under way. Let one end first.", maxTransfersPerAddress)
)

// charge counts a request against a client's allowances.
func charge[K comparable](limiters map[*allowance]*ratelimit.Limiter[K], client K, op *operation, source string) error {
	for _, a := range [...]*allowance{&anyRequest, tighter[op.id]} {
		if limiter := limiters[a]; limiter != nil {
			if wait := limiter.Take(client, time.Now()); wait > 0 {
				refusal := fault.New(fault.RateLimited,
					"Too many %s from this %s. Wait for Retry-After seconds, then send the same request again.", a.what, source)
				refusal.RetryAfter = wait
				return refusal
			}
		}
	}
	return nil
}

// addressOf returns the client's address. For IPv6 that is its /64, as one household has all of those.
func addressOf(c *gin.Context) netip.Addr {
	address, _ := netip.ParseAddr(c.ClientIP())
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}
