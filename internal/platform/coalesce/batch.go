package coalesce

import (
	"runtime"
	"slices"
	"sync"
)

// Batch reads many keys with one query. The keys that callers ask for during one read make up the next.
// The zero Batch is ready to use.
type Batch[K comparable, V any] struct {
	mu            sync.Mutex
	started, next *batch[K, V] // the latest to have started, and the one after it
}

type batch[K comparable, V any] struct {
	keys   []K
	done   chan struct{}
	values map[K]V
	err    error
}

// Get returns a key's value from a read that starts after this call. It may use another caller's read function.
// A read needs its own timeout, since callers cannot cancel.
func (b *Batch[K, V]) Get(key K, read func([]K) (map[K]V, error)) (value V, found bool, err error) {
	mine, previous, first := b.join(key)
	if first {
		if previous != nil {
			<-previous.done
		}
		b.run(mine, read)
	}
	<-mine.done
	value, found = mine.values[key]
	return value, found, mine.err
}

func (b *Batch[K, V]) join(key K) (next, previous *batch[K, V], first bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if first = b.next == nil; first {
		b.next = &batch[K, V]{done: make(chan struct{}), err: errPanicked}
	}
	if !slices.Contains(b.next.keys, key) {
		b.next.keys = append(b.next.keys, key)
	}
	return b.next, b.started, first
}

func (b *Batch[K, V]) run(next *batch[K, V], read func([]K) (map[K]V, error)) {
	defer close(next.done)
	runtime.Gosched() // callers that were started together get to join

	b.mu.Lock()
	b.started, b.next = next, nil
	b.mu.Unlock()
	next.values, next.err = read(next.keys)
}
