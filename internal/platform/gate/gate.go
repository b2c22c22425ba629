// Package gate bounds how much of one kind of work runs at once, and how much may wait. The rest is refused at once.
//
// Addresses take turns, and so do the accounts at an address. So a flood of work delays and loses only its sender's.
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

// Client is whom work is done for.
type Client struct {
	Address netip.Addr
	Account uuid.UUID // zero if the request has no token
	// Urgent work is a move, which never queues behind other kinds.
	Urgent bool
}

type clientKey struct{}

// ForClient says whom the work in a context is for. At a gate, all work that is for nobody counts as one client's.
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
	// MaxWait is the longest that anyone waits for a turn. It is 5 seconds, unless it is set before the gate is used.
	MaxWait time.Duration

	busy error

	mu         sync.Mutex
	free, room int // places to run, and to wait
	queues     map[netip.Addr]*queue
	rotation   []netip.Addr // the keys of queues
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
	answer chan error // nil when it may run, or a refusal
}

// New returns a gate that lets atOnce callers run and waiting more queue. Refusals say that the server is busy with
// the work, which is a phrase such as "checking passwords".
func New(work string, atOnce, waiting int) *Gate {
	return &Gate{
		MaxWait: 5 * time.Second, free: atOnce, room: waiting, queues: map[netip.Addr]*queue{},
		busy: fault.New(fault.Unavailable,
			"The server is busy %s. Wait for Retry-After seconds, then send the same request again.", work),
	}
}

// Enter waits for a turn. Unless it returns an error, the caller must call [Gate.Leave].
func (g *Gate) Enter(ctx context.Context) error {
	client, _ := ClientOf(ctx)
	w := g.arrive(client)
	if w == nil {
		return nil
	}
	var err error
	select {
	case err := <-w.answer:
		return err
	case <-time.After(g.MaxWait):
		err = g.busy
	case <-ctx.Done():
		err = ctx.Err()
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	if len(w.answer) == 0 {
		g.dismiss(w.Address, slices.Index(g.queues[w.Address].waiters, w), err)
	}
	return <-w.answer // which may be a turn that came at the last moment
}

// arrive returns nil if the caller may run at once.
func (g *Gate) arrive(client Client) *waiter {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.free > 0 {
		g.free--
		return nil
	}
	q := g.queues[client.Address]
	if q == nil {
		q = &queue{counts: map[uuid.UUID]int{}}
		g.queues[client.Address], g.rotation = q, append(g.rotation, client.Address)
	}
	q.counts[client.Account]++
	w := &waiter{Client: client, round: q.round + q.counts[client.Account], answer: make(chan error, 1)}
	endOfRound, _ := slices.BinarySearchFunc(q.waiters, w.round+1, func(other *waiter, round int) int { return other.round - round })
	q.waiters = slices.Insert(q.waiters, endOfRound, w)

	if g.room--; g.room < 0 { // refuse the last in the longest queue, and of equals in the newcomer's
		longest := client.Address
		for address, other := range g.queues {
			if len(other.waiters) > len(q.waiters) {
				longest, q = address, other
			}
		}
		g.dismiss(longest, len(q.waiters)-1, g.busy)
	}
	return w
}

// Leave ends a turn.
func (g *Gate) Leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.rotation) == 0 {
		g.free++
		return
	}
	next := g.rotation[0]
	q := g.queues[next]
	if q.round = q.waiters[0].round; len(q.waiters) > 1 {
		g.rotation = append(g.rotation[1:], next)
	}
	g.dismiss(next, 0, nil)
}

// dismiss takes a waiter out of an address's queue, and answers it.
func (g *Gate) dismiss(address netip.Addr, i int, answer error) {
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
	g.room++
	w.answer <- answer
}
