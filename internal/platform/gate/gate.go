// Package gate bounds how much of one kind of work runs at once, and how much may wait. The rest is refused at once.
//
// Clients take turns, so one who sends a flood of work delays and loses only their own.
package gate

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/sternhalma/sternhalma/internal/fault"
)

// Client is whom work is done for.
type Client struct {
	Address netip.Addr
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

// Gate admits waiting clients in rotation, and each client's callers in the order of their arrival.
type Gate struct {
	// MaxWait is the longest that anyone waits for a turn. It is 5 seconds, unless it is set before the gate is used.
	MaxWait time.Duration

	busy error

	mu         sync.Mutex
	free, room int // places to run, and to wait
	queues     map[netip.Addr][]waiter
	rotation   []netip.Addr // the keys of queues
}

// A waiter receives nil when it may run, or a refusal.
type waiter chan error

// New returns a gate that lets atOnce callers run and waiting more queue. Refusals say that the server is busy with
// the work, which is a phrase such as "checking passwords".
func New(work string, atOnce, waiting int) *Gate {
	return &Gate{
		MaxWait: 5 * time.Second, free: atOnce, room: waiting, queues: map[netip.Addr][]waiter{},
		busy: fault.New(fault.Unavailable,
			"The server is busy %s. Wait for Retry-After seconds, then send the same request again.", work),
	}
}

// Enter waits for a turn. Unless it returns an error, the caller must call [Gate.Leave].
func (g *Gate) Enter(ctx context.Context) error {
	c, _ := ClientOf(ctx)
	client := c.Address
	w, err := g.arrive(client)
	if w == nil {
		return err
	}
	select {
	case err := <-w:
		return err
	case <-time.After(g.MaxWait):
		err = g.busy
	case <-ctx.Done():
		err = ctx.Err()
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	if i := slices.Index(g.queues[client], w); i >= 0 {
		g.remove(client, i) <- err
	}
	return <-w // which may be a turn that came at the last moment
}

// arrive returns a waiter if the caller must wait, and otherwise their answer.
func (g *Gate) arrive(client netip.Addr) (waiter, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.free > 0 {
		g.free--
		return nil, nil
	}
	if g.room == 0 && !g.makeRoom(len(g.queues[client])+1) {
		return nil, g.busy
	}
	if g.queues[client] == nil {
		g.rotation = append(g.rotation, client)
	}
	w := make(waiter, 1)
	g.queues[client] = append(g.queues[client], w)
	g.room--
	return w, nil
}

// makeRoom refuses the last caller in the longest queue, if that is longer than the given length.
func (g *Gate) makeRoom(longerThan int) bool {
	if len(g.rotation) == 0 {
		return false
	}
	longest := slices.MaxFunc(g.rotation, func(a, b netip.Addr) int { return len(g.queues[a]) - len(g.queues[b]) })
	n := len(g.queues[longest])
	if n > longerThan {
		g.remove(longest, n-1) <- g.busy
	}
	return n > longerThan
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
	if len(g.queues[next]) > 1 {
		g.rotation = append(g.rotation[1:], next)
	}
	g.remove(next, 0) <- nil
}

// remove takes a waiter out of a client's queue.
func (g *Gate) remove(client netip.Addr, i int) waiter {
	w := g.queues[client][i]
	if g.queues[client] = slices.Delete(g.queues[client], i, i+1); len(g.queues[client]) == 0 {
		delete(g.queues, client)
		at := slices.Index(g.rotation, client)
		g.rotation = slices.Delete(g.rotation, at, at+1)
	}
	g.room++
	return w
}
