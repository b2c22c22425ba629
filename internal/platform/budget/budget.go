// Package budget bounds the memory that slow clients tie up: bodies that they have not finished sending, and replies
// that they have not finished reading.
//
// Nobody is refused. When the budget is overdrawn, the client who holds most of it loses their oldest transfer.
package budget

import (
	"maps"
	"net/netip"
	"slices"
	"sync"
)

// Budget is a number of bytes that all clients share.
type Budget struct {
	mu      sync.Mutex
	left    int
	clients map[netip.Addr]*account
}

type account struct {
	bytes int
	holds []*Hold // oldest first
}

// Hold is one transfer's part of a budget.
type Hold struct {
	budget *Budget
	client netip.Addr
	bytes  int
	cut    func()
	wasCut bool
}

// New returns a budget of so many bytes.
func New(bytes int) *Budget { return &Budget{left: bytes, clients: map[netip.Addr]*account{}} }

// Hold counts bytes against a client until [Hold.Release]. Before that, and never after, any goroutine may call cut,
// which must make the transfer fail without blocking.
func (b *Budget) Hold(client netip.Addr, bytes int, cut func()) *Hold {
	h := &Hold{budget: b, client: client, bytes: bytes, cut: cut}
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.clients[client]
	if a == nil {
		a = &account{}
		b.clients[client] = a
	}
	a.bytes, a.holds, b.left = a.bytes+bytes, append(a.holds, h), b.left-bytes

	for b.left < 0 {
		largest := slices.MaxFunc(slices.Collect(maps.Values(b.clients)), func(x, y *account) int { return x.bytes - y.bytes })
		oldest := largest.holds[0]
		oldest.remove()
		oldest.wasCut = true
		oldest.cut()
	}
	return h
}

// Release gives the bytes back, and reports whether the transfer was cut. Call it once.
func (h *Hold) Release() (wasCut bool) {
	h.budget.mu.Lock()
	defer h.budget.mu.Unlock()
	if !h.wasCut {
		h.remove()
	}
	return h.wasCut
}

func (h *Hold) remove() {
	b := h.budget
	a := b.clients[h.client]
	a.bytes, b.left = a.bytes-h.bytes, b.left+h.bytes
	if a.holds = slices.DeleteFunc(a.holds, func(other *Hold) bool { return other == h }); len(a.holds) == 0 {
		delete(b.clients, h.client)
	}
}
