package gate

import (
	"context"
	"sync"
)

// Keyed has a gate for each key, so that work on one never waits for work on another.
// It keeps a gate only while a caller holds it or waits for it.
type Keyed[K comparable] struct {
	newGate func() *Gate

	mu    sync.Mutex
	gates map[K]*sharedGate
}

type sharedGate struct {
	*Gate

	callers int
}

// NewKeyed returns gates that are each as [New] makes them.
func NewKeyed[K comparable](work string, atOnce, waiting int) *Keyed[K] {
	return &Keyed[K]{newGate: func() *Gate { return New(work, atOnce, waiting) }, gates: map[K]*sharedGate{}}
}

// Enter waits for a slot at a key's gate. Unless it returns an error, the caller must call leave.
func (k *Keyed[K]) Enter(ctx context.Context, key K) (leave func(), err error) {
	g := k.count(key, +1)
	if err := g.Enter(ctx); err != nil {
		k.count(key, -1)
		return nil, err
	}
	return func() {
		g.Leave()
		k.count(key, -1)
	}, nil
}

// count changes the number of callers at a key's gate, and returns the gate.
func (k *Keyed[K]) count(key K, change int) *Gate {
	k.mu.Lock()
	defer k.mu.Unlock()
	g := k.gates[key]
	if g == nil {
		g = &sharedGate{Gate: k.newGate()}
		k.gates[key] = g
	}
	if g.callers += change; g.callers == 0 {
		delete(k.gates, key)
	}
	return g.Gate
}
