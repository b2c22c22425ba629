package middleware

import (
	"maps"
	"net/netip"
	"slices"
	"sync"
)

// budget bounds the memory that slow clients tie up: bodies that they have not finished sending, and replies that they
// have not finished reading. It refuses nobody. When it is overdrawn, it evicts the oldest transfer of the address that uses most.
type budget struct {
	mu        sync.Mutex
	free      int // bytes
	byAddress map[netip.Addr]*usage
}

// usage is one address's part of a budget.
type usage struct {
	bytes        int
	reservations []*reservation // oldest first
}

// reservation is one transfer's part of a budget.
type reservation struct {
	budget  *budget
	address netip.Addr
	bytes   int
	abort   func()
	evicted bool
}

func newBudget(bytes int) *budget { return &budget{free: bytes, byAddress: map[netip.Addr]*usage{}} }

// reserve counts bytes against an address until [reservation.release]. Until then any goroutine may call abort,
// which must make the transfer fail without blocking.
func (b *budget) reserve(address netip.Addr, bytes int, abort func()) *reservation {
	r := &reservation{budget: b, address: address, bytes: bytes, abort: abort}
	b.mu.Lock()
	defer b.mu.Unlock()
	u := b.byAddress[address]
	if u == nil {
		u = &usage{}
		b.byAddress[address] = u
	}
	u.bytes, u.reservations, b.free = u.bytes+bytes, append(u.reservations, r), b.free-bytes

	for b.free < 0 {
		largest := slices.MaxFunc(slices.Collect(maps.Values(b.byAddress)), func(x, y *usage) int { return x.bytes - y.bytes })
		oldest := largest.reservations[0]
		oldest.remove()
		oldest.evicted = true
		oldest.abort()
	}
	return r
}

// release gives the bytes back, and reports whether the transfer was evicted. Call it once.
func (r *reservation) release() (evicted bool) {
	r.budget.mu.Lock()
	defer r.budget.mu.Unlock()
	if !r.evicted {
		r.remove()
	}
	return r.evicted
}

func (r *reservation) remove() {
	b := r.budget
	u := b.byAddress[r.address]
	u.bytes, b.free = u.bytes-r.bytes, b.free+r.bytes
	u.reservations = slices.DeleteFunc(u.reservations, func(other *reservation) bool { return other == r })
	if len(u.reservations) == 0 {
		delete(b.byAddress, r.address)
	}
}
