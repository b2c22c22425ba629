package api

import (
	"cmp"
	"context"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/budget"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/ratelimit"
)

// The limits of one replica. docs/limits.md lists them.
const (
	defaultMaxWaiting = 20_000 // long polls and streams
	maxMoves          = 2_000
	maxOtherRequests  = 2_000
	// Bodies over largeBodyBytes, which only records can be, are decoded one at a time, and few may wait with their memory.
	largeBodyBytes = 256 << 10
	maxLargeQueue  = maxBulkPerAddress - 1

	maxRequestsPerAddress = 500 // moves, and as many other requests
	maxWaitingPerAddress  = 2_000
	maxWaitingPerAccount  = 500
	maxBulkPerAddress     = 4 // imports and exports, which a slow client can drag out
	maxBulkQueue          = 100
	// maxFurtherExports is how many of a replica's exports may be for addresses that have one already.
	maxFurtherExports = 3
)

// Kinds of operation.
var (
	// probes meet no limit.
	probes = []string{"getLiveness", "getReadiness"}
	// waiters are the long polls and streams.
	waiters = []string{"listEvents", "streamEvents", "getInbox", "getReview", "getTournament", "listTournaments"}
	// moves have connections to the database that no other request can take.
	moves = []string{"playMove"}
	// largeReads cost more the longer a game or a list is, so clients take turns at them.
	largeReads = []string{
		"listGames", "getReplay", "getPosition", "getPicture", "getRecord", "getPlayerStats", "searchPlayers",
		"explorePosition", "listExploredGames", "listRatingChanges", "listTournamentStandings", "listPairings",
	}
)

// allowance is a rate for each account and one for each address. A zero rate is no limit.
// An address's rate only stops those who make more guests at will, so it leaves room for a class or a club.
type allowance struct {
	what                   string
	perAccount, perAddress ratelimit.Rate
}

func every(d time.Duration, burst int) ratelimit.Rate { return ratelimit.Rate{Every: d, Burst: burst} }

var (
	// byMoves holds the operations that are charged to an address by their moves.
	byMoves = map[string]allowance{
		"importGame":    {what: "imported moves", perAddress: every(time.Second/2, 200_000)},
		"requestReview": {what: "reviewed moves", perAddress: every(time.Second/5, 30_000)},
	}

	newGames = &allowance{"new games", every(time.Second, 300), every(time.Second/5, 1000)}
	offers   = &allowance{"offers and answers", every(time.Second/2, 200), every(time.Second/10, 1000)}
	entries  = &allowance{"entries to tournaments", every(time.Second, 300), every(time.Second/5, 1000)}
	renewals = &allowance{"renewals and new join codes", every(time.Second/2, 200), every(time.Second/100, 2000)}

	// tighter holds the operations that cost more than most, or invite abuse. These count against their lane's rate too.
	tighter = map[string]*allowance{
		"createPlayer":            {what: "sign-ups", perAddress: every(3*time.Second, 100)},
		"createToken":             {what: "sign-ins", perAddress: every(3*time.Second, 300)},
		"createTokenWithIdentity": {what: "sign-ins with an identity", perAddress: every(3*time.Second, 200)},
		"blockPlayer":             {"blocks", every(time.Second, 200), every(time.Second/5, 1000)},
		"createReport":            {what: "reports", perAddress: every(time.Minute, 100)},
		"updateMe":                {"changes of account", every(3*time.Second, 30), every(time.Second, 400)},
		"createGame":              newGames,
		"findMatch":               newGames,
		"rematchGame":             newGames,
		"makeOffer":               offers,
		"acceptOffer":             offers,
		"closeOffer":              offers,
		"renewSeat":               renewals,
		"replaceJoinCode":         renewals,
		"createTournament":        {"new tournaments", every(time.Minute, 50), every(20*time.Second, 100)},
		"joinTournament":          entries,
		"leaveTournament":         entries,
		"importGame":              {"imports", every(time.Second, 100), every(time.Second/2, 200)},
		"exportGames":             {"exports", every(5*time.Second, 20), every(2*time.Second, 120)},
		"analyzeLegalMoves":       {what: "analyses", perAddress: every(time.Second/100, 1500)},
		"requestReview":           {"reviews", every(30*time.Second, 30), every(10*time.Second, 200)},
		"analyzeBestMove":         {"hints", every(time.Second, 30), every(time.Second/20, 600)},
	}
)

// lane is one of the three kinds of request: moves, waiting requests and all others.
// Each has its own limits, so that no kind can use up another's.
type lane struct {
	allowance

	replica *gate.Gate
	// underWay counts each address's requests, up to perAddressAtOnce.
	underWay         *ratelimit.Counter[netip.Addr]
	perAddressAtOnce int
}

func newLane(what string, perReplica, perAddress int) *lane {
	return &lane{
		allowance: allowance{what, every(time.Second/50, 500), every(time.Second/300, 3000)},
		replica:   gate.New("with "+what, perReplica, 0),
		underWay:  ratelimit.NewCounter[netip.Addr](perAddress), perAddressAtOnce: perAddress,
	}
}

// limits is a replica's account of who is doing how much.
type limits struct {
	waiting, moves, others *lane
	largeBodies            *gate.Gate
	transfers              *budget.Budget

	// These are nil while rate limits are off.
	waitingByAccount *ratelimit.Counter[gate.Client]
	bulk             *gate.Keyed[netip.Addr]
	firstExports     *ratelimit.Counter[netip.Addr]
	furtherExports   *gate.Gate
	byMoves          map[string]*ratelimit.Limiter[netip.Addr]
	byAccount        map[*allowance]*ratelimit.Limiter[uuid.UUID]
	byAddress        map[*allowance]*ratelimit.Limiter[netip.Addr]
}

func newLimits(cfg Config) *limits {
	l := &limits{
		waiting:     newLane("long polls and streams", cmp.Or(cfg.MaxWaiting, defaultMaxWaiting), maxWaitingPerAddress),
		moves:       newLane("moves", maxMoves, maxRequestsPerAddress),
		others:      newLane("requests", maxOtherRequests, maxRequestsPerAddress),
		largeBodies: gate.New("with large records", 1, maxLargeQueue),
		transfers:   budget.New(transferBudget),
	}
	if !cfg.RateLimits {
		return l
	}
	l.waitingByAccount = ratelimit.NewCounter[gate.Client](maxWaitingPerAccount)
	l.bulk = gate.NewKeyed[netip.Addr]("with imports and exports", maxBulkPerAddress, maxBulkQueue)
	l.firstExports, l.furtherExports = ratelimit.NewCounter[netip.Addr](1), gate.New("exporting", maxFurtherExports, maxBulkQueue)
	l.byMoves = map[string]*ratelimit.Limiter[netip.Addr]{}
	for id, a := range byMoves {
		l.byMoves[id] = ratelimit.New[netip.Addr](a.perAddress)
	}
	l.byAccount, l.byAddress = map[*allowance]*ratelimit.Limiter[uuid.UUID]{}, map[*allowance]*ratelimit.Limiter[netip.Addr]{}
	for _, a := range append(slices.Collect(maps.Values(tighter)), &l.waiting.allowance, &l.moves.allowance, &l.others.allowance) {
		if a.perAccount.Burst > 0 {
			l.byAccount[a] = ratelimit.New[uuid.UUID](a.perAccount)
		}
		l.byAddress[a] = ratelimit.New[netip.Addr](a.perAddress)
	}
	return l
}

func (l *limits) laneOf(op *operation) *lane {
	switch {
	case op.waits:
		return l.waiting
	case slices.Contains(moves, op.id):
		return l.moves
	default:
		return l.others
	}
}

// allowancesOf returns the rates that a request counts against. The second may be nil.
func (l *limits) allowancesOf(op *operation) [2]*allowance {
	return [...]*allowance{&l.laneOf(op).allowance, tighter[op.id]}
}

// admitAddress applies the limits of an address, so that a flood is refused before it costs a query.
// Unless it returns an error, the caller must call leave when the request is over.
func (l *limits) admitAddress(ctx context.Context, address netip.Addr, op *operation) (leave func(), err error) {
	if l.byAddress == nil {
		return func() {}, nil
	}
	if err := charge(l.byAddress, address, l.allowancesOf(op), "address"); err != nil {
		return nil, err
	}
	if limiter := l.byMoves[op.id]; limiter != nil {
		if wait := limiter.Take(address, time.Now()); wait > 0 {
			return nil, tooMany(byMoves[op.id].what, "address", wait)
		}
	}
	if op.takesRecord || op.id == "exportGames" {
		return l.admitBulk(ctx, address, op)
	}
	lane := l.laneOf(op)
	if !lane.underWay.Enter(address) {
		return nil, fault.New(fault.RateLimited, "This address has %d %s under way. Let some end first.", lane.perAddressAtOnce, lane.what)
	}
	return func() { lane.underWay.Leave(address) }, nil
}

// admitBulk queues an address's imports and exports. A slow reader can make an export last,
// so most of the replica's exports are kept for addresses that have none.
func (l *limits) admitBulk(ctx context.Context, address netip.Addr, op *operation) (leave func(), err error) {
	leaveBulk, err := l.bulk.Enter(ctx, address)
	switch {
	case fault.Is(err, fault.Unavailable):
		return nil, errTooManyTransfers
	case err != nil || op.takesRecord:
		return leaveBulk, err
	case l.firstExports.Enter(address):
		return func() { l.firstExports.Leave(address); leaveBulk() }, nil
	}
	if err := l.furtherExports.Enter(ctx); err != nil {
		leaveBulk()
		return nil, err
	}
	return func() { l.furtherExports.Leave(); leaveBulk() }, nil
}

// admitAccount applies the limits of an account, after those of its address. What it refuses costs the address nothing,
// so one runaway program does not lock out its neighbours. The caller must call leave, as for [limits.admitAddress].
func (l *limits) admitAccount(c gate.Client, op *operation) (leave func(), err error) {
	leave = func() {}
	if l.byAccount == nil {
		return leave, nil
	}
	holder := gate.Client{Address: c.Address} // all at an address who have no token count as one
	if c.Account != uuid.Nil {
		holder = gate.Client{Account: c.Account}
		if err := charge(l.byAccount, c.Account, l.allowancesOf(op), "account"); err != nil {
			l.refund(c.Address, op)
			return nil, err
		}
	}
	if !op.waits {
		return leave, nil
	}
	if !l.waitingByAccount.Enter(holder) {
		l.refund(c.Address, op)
		return nil, errTooManyWaiting
	}
	return func() { l.waitingByAccount.Leave(holder) }, nil
}

func (l *limits) refund(address netip.Addr, op *operation) {
	rates := l.allowancesOf(op)
	for _, limiter := range [...]*ratelimit.Limiter[netip.Addr]{l.byAddress[rates[0]], l.byAddress[rates[1]], l.byMoves[op.id]} {
		if limiter != nil {
			limiter.Refund(address, time.Now())
		}
	}
}

// chargeMoves counts the moves of an import or a review, which are known only once it is stored.
func (l *limits) chargeMoves(op *operation, address netip.Addr, moves int) {
	if limiter := l.byMoves[op.id]; limiter != nil {
		limiter.Owe(address, moves, time.Now())
	}
}

var (
	errTooManyWaiting = fault.New(fault.RateLimited, "This account, or this address without a token, has %d long polls and streams open. "+
		"Close some; one poll of /v1/me/inbox covers all of a player's games.", maxWaitingPerAccount)
	errTooManyTransfers = fault.New(fault.RateLimited,
		"This address has %d imports and exports under way. Let one end first.", maxBulkPerAddress)
)

// charge counts a request against a client's allowances.
func charge[K comparable](limiters map[*allowance]*ratelimit.Limiter[K], client K, allowances [2]*allowance, source string) error {
	for _, a := range allowances {
		if limiter := limiters[a]; limiter != nil {
			if wait := limiter.Take(client, time.Now()); wait > 0 {
				return tooMany(a.what, source, wait)
			}
		}
	}
	return nil
}

func tooMany(what, source string, wait time.Duration) error {
	refusal := fault.New(fault.RateLimited,
		"Too many %s from this %s. Wait for Retry-After seconds, then send the same request again.", what, source)
	refusal.RetryAfter = wait
	return refusal
}

// addressOf returns the client's address. For IPv6 that is its /64, as one household has all of those.
func addressOf(c *gin.Context) netip.Addr {
	address, _ := netip.ParseAddr(c.ClientIP())
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}
