package middleware

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/ratelimit"
)

// How much may be under way at once on one replica. docs/limits.md has the main ones, and rates.go has the rates.
const (
	defaultMaxWaiting = 20_000 // long polls and streams
	maxMoves          = 2_000
	maxOtherRequests  = 2_000
	// Bodies over largeBodyBytes, which only records can be, are decoded one at a time.
	// Their queue is short, because each one in it holds its body in memory.
	largeBodyBytes = 256 << 10
	maxLargeQueue  = maxBulkPerAddress - 1

	maxRequestsPerAddress = 500 // moves, and as many other requests
	maxWaitingPerAddress  = 2_000
	maxWaitingPerAccount  = 500
	maxBulkPerAddress     = 4 // imports and exports, which a slow client can drag out
	maxBulkQueue          = 100
	// maxExtraExports is how many of a replica's exports may be for addresses that have one already.
	maxExtraExports = 3
)

var (
	errTooManyWaiting = fault.New(fault.RateLimited, "This account, or this address without a token, has %d long polls and streams open. "+
		"Close some; one POST /v1/sync covers all of a player's games.", maxWaitingPerAccount)
	errTooManyTransfers = fault.New(fault.RateLimited,
		"This address has %d imports and exports under way. Let one end first.", maxBulkPerAddress)
)

// lane holds the limits of one of the three kinds of request: moves, long polls and streams, and all others.
// They are separate so that a flood of one kind cannot shut out another.
type lane struct {
	rate          *allowance
	replica       *gate.Gate
	byAddress     *ratelimit.Counter[netip.Addr] // requests under way
	maxPerAddress int
}

func newLane(rate *allowance, maxPerReplica, maxPerAddress int) *lane {
	return &lane{
		rate: rate, replica: gate.New("with "+rate.what, maxPerReplica, 0),
		byAddress: ratelimit.NewCounter[netip.Addr](maxPerAddress), maxPerAddress: maxPerAddress,
	}
}

// limits is the state of all of a replica's limits.
type limits struct {
	// The replica's capacity is always limited.
	waiting, moves, others *lane
	largeBodies            *gate.Gate
	transfers              *budget

	// The rest apply only if perClient is set.
	perClient       bool
	rates           rates
	waitingByCaller *ratelimit.Counter[clientKey]
	bulk            *gate.Keyed[netip.Addr]
	firstExports    *ratelimit.Counter[netip.Addr]
	extraExports    *gate.Gate
}

func newLimits(cfg Config) *limits {
	return &limits{
		waiting:     newLane(waitingRate, cmp.Or(cfg.MaxWaiting, defaultMaxWaiting), maxWaitingPerAddress),
		moves:       newLane(movesRate, maxMoves, maxRequestsPerAddress),
		others:      newLane(othersRate, maxOtherRequests, maxRequestsPerAddress),
		largeBodies: gate.New("with large records", 1, maxLargeQueue),
		transfers:   newBudget(transferBudget),

		perClient:       cfg.RateLimits,
		rates:           newRates(),
		waitingByCaller: ratelimit.NewCounter[clientKey](maxWaitingPerAccount),
		bulk:            gate.NewKeyed[netip.Addr]("with imports and exports", maxBulkPerAddress, maxBulkQueue),
		firstExports:    ratelimit.NewCounter[netip.Addr](1),
		extraExports:    gate.New("exporting", maxExtraExports, maxBulkQueue),
	}
}

func (l *limits) laneOf(req *Request) *lane {
	switch {
	case req.waits:
		return l.waiting
	case req.operation.isMove:
		return l.moves
	default:
		return l.others
	}
}

// laneBucket returns the address's rate for the request's lane, which is the same with or without a token.
func (l *limits) laneBucket(req *Request) bucket {
	return l.rates.ofAddress(l.laneOf(req).rate, req.address, false)
}

// admitAddress applies the limits that come before authentication, so that a flood is refused before it costs a query.
func (l *limits) admitAddress(ctx context.Context, req *Request) error {
	if !l.perClient {
		return nil
	}
	if err := take(l.laneBucket(req)); err != nil {
		return err
	}
	if req.operation.takesRecord || req.operation.isExport {
		return l.admitBulk(ctx, req)
	}
	lane := l.laneOf(req)
	if !lane.byAddress.Enter(req.address) {
		return fault.New(fault.RateLimited, "This address has %d %s under way. Let some end first.", lane.maxPerAddress, lane.rate.what)
	}
	req.hold(func() { lane.byAddress.Leave(req.address) })
	return nil
}

// admitBulk queues an address's imports and exports. A slow reader can make an export last,
// so most of the replica's exports are kept for addresses that have none.
func (l *limits) admitBulk(ctx context.Context, req *Request) error {
	leave, err := l.bulk.Enter(ctx, req.address)
	if fault.Is(err, fault.Unavailable) {
		return errTooManyTransfers
	} else if err != nil {
		return err
	}
	req.hold(leave)
	switch {
	case req.operation.takesRecord:
	case l.firstExports.Enter(req.address):
		req.hold(func() { l.firstExports.Leave(req.address) })
	default:
		if err = l.extraExports.Enter(ctx); err == nil {
			req.hold(l.extraExports.Leave)
		}
	}
	return err
}

// admitCaller applies the limits that come after authentication: the account's, and the operation's own rates.
// A request that it refuses costs the address nothing, so one runaway program does not lock out its neighbours.
func (l *limits) admitCaller(req *Request) error {
	if !l.perClient {
		return nil
	}
	account := req.Caller.ID
	if req.waits {
		caller := clientKey{account: account}
		if account == uuid.Nil {
			caller.address = req.address // all at an address who have no token count as one account
		}
		if !l.waitingByCaller.Enter(caller) {
			refund(l.laneBucket(req))
			return errTooManyWaiting
		}
		req.hold(func() { l.waitingByCaller.Leave(caller) })
	}

	buckets := []bucket{l.rates.ofAccount(l.laneOf(req).rate, account)}
	for _, a := range operationRates[req.operation.id] {
		buckets = append(buckets, l.rates.ofAccount(a, account), l.operationBucket(a, req))
	}
	if err := take(buckets...); err != nil {
		refund(l.laneBucket(req))
		return err
	}
	req.charged = true
	return nil
}

// operationBucket returns the address's part of an operation's own rate.
// Callers without a token have no account to limit them, so they are counted apart from those with one.
func (l *limits) operationBucket(a *allowance, req *Request) bucket {
	return l.rates.ofAddress(a, req.address, req.Caller.ID != uuid.Nil)
}

// refundIfRefused gives back what a refused request took from its address's part of the operation's own rates.
// The account stays charged, which limits how often it can be refused.
func (l *limits) refundIfRefused(req *Request, status int) {
	switch {
	case !req.charged || status < http.StatusBadRequest:
	case status == statusClientClosed || status == http.StatusInternalServerError: // it may have taken effect
	case (req.operation.id == signInOperation || req.operation.id == resetOperation) && (status == http.StatusUnauthorized || status == http.StatusForbidden):
		// A wrong password or code is what this rate is there to limit.
	default:
		for _, a := range operationRates[req.operation.id] {
			refund(l.operationBucket(a, req))
		}
	}
}

// ChargeMoves counts the moves of an import or a review against the caller's rates. Only the handler learns how many
// there are, so this may overdraw a rate, and it is the next request that is refused.
func (req *Request) ChargeMoves(moves int) {
	for _, a := range operationRates[req.operation.id] {
		if req.charged && a.countsMoves {
			overdraw(moves, req.limits.rates.ofAccount(a, req.Caller.ID), req.limits.operationBucket(a, req))
		}
	}
}
