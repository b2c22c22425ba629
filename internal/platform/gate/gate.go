// Package gate is a semaphore with a bounded, fair queue. It limits how much of one kind of work runs at once, and how
// much may wait. The rest is refused.
//
// The queue is served round robin, by address and then by account. So a flood delays only its sender, and only its
// sender's work is refused.
package gate

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// Client identifies who asked for a piece of work.
type Client struct {
	Address netip.Addr
	Account uuid.UUID // zero if the request has no token
	// Urgent is set for a move, which may use the database connections that are reserved for moves. A gate ignores it.
	Urgent bool
}

type clientKey struct{}

// ForClient returns a context that carries the client. A gate treats all contexts without one as a single client.
func ForClient(ctx context.Context, c Client) context.Context {
	return context.WithValue(ctx, clientKey{}, c)
}

// ClientOf returns what [ForClient] was given, if it was called.
func ClientOf(ctx context.Context) (c Client, ok bool) {
	c, ok = ctx.Value(clientKey{}).(Client)
	return c, ok
}

// Gate admits waiting callers by round robin: among addresses, and at each address among accounts.
type Gate struct {
	// MaxWait is the longest that anyone waits in the queue. It is 5 seconds, unless it is set before the gate is used.
	MaxWait time.Duration

	busy error

	mu        sync.Mutex
	freeSlots int // how many more may run
	freeQueue int // how many more may wait
	queues    map[netip.Addr]*queue
	rotation  []netip.Addr // the keys of queues
}

// queue is the callers at one address, sorted by round. An account has one caller in each round.
type queue struct {
	waiters []*waiter
	round   int               // of the last caller admitted
	counts  map[uuid.UUID]int // of each account's waiters
}

type waiter struct {
	Client

	round  int
	result chan error // nil when it may run, or a refusal
}

// New returns a gate that lets atOnce callers run and waiting more queue. Refusals say that the server is busy with
// the work, which is a phrase such as "checking passwords".
func New(work string, atOnce, waiting int) *Gate {
	return &Gate{
		MaxWait: 5 * time.Second, freeSlots: atOnce, freeQueue: waiting, queues: map[netip.Addr]*queue{},
		busy: fault.New(fault.Unavailable,
			"The server is busy %s. Wait for Retry-After seconds, then send the same request again.", work),
	}
}

// Enter waits for a slot. Unless it returns an error, the caller must call [Gate.Leave].
func (g *Gate) Enter(ctx context.Context) error {
	client, _ := ClientOf(ctx)
	w := g.enqueue(client)
	if w == nil {
		return nil
	}
	var err error
	select {
	case err := <-w.result:
		return err
	case <-time.After(g.MaxWait):
		err = g.busy
	case <-ctx.Done():
		err = ctx.Err()
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	if len(w.result) == 0 {
		g.dequeue(w.Address, slices.Index(g.queues[w.Address].waiters, w), err)
	}
	return <-w.result // nil if a slot came free just in time
}

// enqueue returns nil if the caller may run at once, and otherwise its waiter.
func (g *Gate) enqueue(client Client) *waiter {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.freeSlots > 0 {
		g.freeSlots--
		return nil
	}
	q := g.queues[client.Address]
	if q == nil {
		q = &queue{counts: map[uuid.UUID]int{}}
		g.queues[client.Address], g.rotation = q, append(g.rotation, client.Address)
	}
	q.counts[client.Account]++
	w := &waiter{Client: client, round: q.round + q.counts[client.Account], result: make(chan error, 1)}
	endOfRound, _ := slices.BinarySearchFunc(q.waiters, w.round+1, func(other *waiter, round int) int { return other.round - round })
	q.waiters = slices.Insert(q.waiters, endOfRound, w)

	if g.freeQueue--; g.freeQueue < 0 { // refuse the last waiter of the longest queue; in a tie, of this caller's
		longest := client.Address
		for address, other := range g.queues {
			if len(other.waiters) > len(q.waiters) {
				longest, q = address, other
			}
		}
		g.dequeue(longest, len(q.waiters)-1, g.busy)
	}
	return w
}

// Leave frees a slot, for the next waiter if there is one.
func (g *Gate) Leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.rotation) == 0 {
		g.freeSlots++
		return
	}
	next := g.rotation[0]
	q := g.queues[next]
	if q.round = q.waiters[0].round; len(q.waiters) > 1 {
		g.rotation = append(g.rotation[1:], next)
	}
	g.dequeue(next, 0, nil)
}

// dequeue removes a waiter from an address's queue, and sends it its result.
func (g *Gate) dequeue(address netip.Addr, i int, result error) {
	q := g.queues[address]
	w := q.waiters[i]
	if q.counts[w.Account]--; q.counts[w.Account] == 0 {
		delete(q.counts, w.Account)
	}
	if q.waiters = slices.Delete(q.waiters, i, i+1); len(q.waiters) == 0 {
		delete(g.queues, address)
		at := slices.Index(g.rotation, address)
		g.rotation = slices.Delete(g.rotation, at, at+1)
	}
	g.freeQueue++
	w.result <- result
}
