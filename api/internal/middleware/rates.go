package middleware

import (
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/platform/ratelimit"
)

// allowance is a rate for each account, and one for each address. docs/limits.md lists them.
//
// The address's rate is there for whoever makes new accounts to get round the account's. It is enough for a class or a
// club, and always more than one account can use.
type allowance struct {
	what                   string         // for the 429's message
	perAccount, perAddress ratelimit.Rate // perAccount is zero if the operation takes no token
	countsMoves            bool           // not requests: see [Request.ChargeMoves]
}

// limit allows a burst, and then so many a minute.
func limit(burst, perMinute int) ratelimit.Rate {
	return ratelimit.Rate{Burst: burst, Every: time.Minute / time.Duration(perMinute)}
}

// Every request counts against one of these three.
var (
	waitingRate = &allowance{what: "long polls and streams", perAccount: limit(500, 3000), perAddress: limit(3000, 18_000)}
	movesRate   = &allowance{what: "moves", perAccount: limit(500, 3000), perAddress: limit(3000, 18_000)}
	othersRate  = &allowance{what: "requests", perAccount: limit(500, 3000), perAddress: limit(3000, 18_000)}
)

// Several operations share each of these.
var (
	newGamesRate = &allowance{what: "new games", perAccount: limit(300, 60), perAddress: limit(1000, 300)}
	offersRate   = &allowance{what: "offers, answers and gifts of time", perAccount: limit(200, 120), perAddress: limit(1000, 600)}
	entriesRate  = &allowance{what: "entries to tournaments", perAccount: limit(300, 60), perAddress: limit(1000, 300)}
	exportsRate  = &allowance{what: "exports", perAccount: limit(20, 12), perAddress: limit(120, 30)}
	holidaysRate = &allowance{what: "changes of holiday", perAccount: limit(30, 2), perAddress: limit(400, 60)}
	renewalsRate = &allowance{what: "renewals and new join codes", perAccount: limit(200, 120), perAddress: limit(2000, 6000)}
)

// operationRates holds the additional rates of the operations that cost more than most, or invite abuse.
var operationRates = map[string][]*allowance{
	"createPlayer":            {{what: "sign-ups", perAddress: limit(100, 20)}},
	"createToken":             {{what: "sign-ins", perAddress: limit(300, 20)}},
	"createTokenWithIdentity": {{what: "sign-ins with an identity", perAccount: limit(30, 10), perAddress: limit(200, 20)}},
	"requestPasswordReset":    {{what: "password resets", perAddress: limit(60, 2)}},
	"confirmPasswordReset":    {{what: "codes for password resets", perAddress: limit(100, 5)}},
	"updateMe":                {{what: "changes of account", perAccount: limit(30, 20), perAddress: limit(400, 60)}},
	"addFriend":               {{what: "requests to be friends", perAccount: limit(200, 60), perAddress: limit(2000, 300)}},
	"blockPlayer":             {{what: "blocks", perAccount: limit(200, 60), perAddress: limit(1000, 300)}},
	"createReport":            {{what: "reports", perAccount: limit(60, 1), perAddress: limit(120, 2)}},
	"createGame":              {newGamesRate},
	"findMatch":               {newGamesRate},
	"rematchGame":             {newGamesRate},
	"makeOffer":               {offersRate},
	"acceptOffer":             {offersRate},
	"closeOffer":              {offersRate},
	"sendMessage":             {{what: "messages", perAccount: limit(60, 60), perAddress: limit(1000, 1200)}},
	"giveTime":                {offersRate},
	"goAway":                  {holidaysRate},
	"comeBack":                {holidaysRate},
	"renewSeat":               {renewalsRate},
	"replaceJoinCode":         {renewalsRate},
	"createTournament":        {{what: "new tournaments", perAccount: limit(50, 1), perAddress: limit(100, 3)}},
	"updateTournament":        {{what: "edits of tournaments", perAccount: limit(60, 20), perAddress: limit(200, 60)}},
	"joinTournament":          {entriesRate},
	"leaveTournament":         {entriesRate},
	"setPushAddress":          {{what: "push addresses", perAccount: limit(60, 30), perAddress: limit(1000, 600)}},
	"exportGames":             {exportsRate},
	"exportGamesCSV":          {exportsRate},
	"exportMovesCSV":          {exportsRate},
	"getReplayGIF":            {{what: "animations", perAccount: limit(20, 10), perAddress: limit(100, 20)}},
	"getPicturePNG":           {{what: "PNG pictures", perAccount: limit(100, 60), perAddress: limit(200, 120)}},
	"analyzeLegalMoves":       {{what: "analyses", perAddress: limit(1500, 6000)}},
	"analyzeBestMove":         {{what: "hints", perAccount: limit(30, 60), perAddress: limit(600, 1200)}},
	"attemptPuzzle":           {{what: "attempts at puzzles", perAccount: limit(100, 20), perAddress: limit(1000, 300)}},
	"importGame": {
		{what: "imports", perAccount: limit(100, 60), perAddress: limit(200, 120)},
		{what: "imported moves", perAccount: limit(120_000, 80), perAddress: limit(200_000, 120), countsMoves: true},
	},
	"requestReview": {
		{what: "reviews", perAccount: limit(30, 2), perAddress: limit(200, 6)},
		// An account can overdraw its rate by five reviews at once, of 6,000 moves each. The address's rate allows for that.
		{what: "reviewed moves", perAccount: limit(10_000, 150), perAddress: limit(45_000, 300), countsMoves: true},
	},
}

// clientKey is whom a limit counts: an account, or an address.
type clientKey struct {
	account  uuid.UUID
	address  netip.Addr
	hasToken bool
}

// rates holds a replica's limiters for each allowance.
type rates struct {
	byAccount, byAddress map[*allowance]*ratelimit.Limiter[clientKey]
}

func newRates() rates {
	r := rates{map[*allowance]*ratelimit.Limiter[clientKey]{}, map[*allowance]*ratelimit.Limiter[clientKey]{}}
	all := slices.Concat(slices.Collect(maps.Values(operationRates))...)
	for _, a := range append(all, waitingRate, movesRate, othersRate) {
		r.byAccount[a], r.byAddress[a] = ratelimit.New[clientKey](a.perAccount), ratelimit.New[clientKey](a.perAddress)
	}
	return r
}

// bucket is one client's token bucket for one allowance. The zero bucket has no limit.
type bucket struct {
	limiter     *ratelimit.Limiter[clientKey]
	client      clientKey
	what, scope string // for the 429's message
}

func (r rates) ofAccount(a *allowance, account uuid.UUID) bucket {
	if account == uuid.Nil {
		return bucket{}
	}
	return bucket{r.byAccount[a], clientKey{account: account}, a.what, "account"}
}

func (r rates) ofAddress(a *allowance, address netip.Addr, hasToken bool) bucket {
	return bucket{r.byAddress[a], clientKey{address: address, hasToken: hasToken}, a.what, "address"}
}

// take takes one token from each bucket. If any is empty, it takes none and returns a 429.
func take(buckets ...bucket) error {
	for i, b := range buckets {
		if b.limiter == nil {
			continue
		}
		if wait := b.limiter.Take(b.client, time.Now()); wait > 0 {
			refund(buckets[:i]...)
			refusal := fault.New(fault.RateLimited,
				"Too many %s from this %s. Wait for Retry-After seconds, then send the same request again.", b.what, b.scope)
			refusal.RetryAfter = wait
			return refusal
		}
	}
	return nil
}

// refund undoes [take].
func refund(buckets ...bucket) { overdraw(-1, buckets...) }

// overdraw takes n tokens from each bucket, even if it has fewer.
func overdraw(n int, buckets ...bucket) {
	for _, b := range buckets {
		if b.limiter != nil {
			b.limiter.Charge(b.client, n, time.Now())
		}
	}
}
