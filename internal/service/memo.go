package service

import (
	"sync"
	"time"
)

// maxMemoEntries bounds a memo's memory. Beyond it, callers read the database.
const maxMemoEntries = 10_000

// memo remembers what was read from the database a moment ago. It is emptied all at once, every lifetime,
// so nothing in it is older than that.
type memo[K comparable, V any] struct {
	lifetime time.Duration

	mu      sync.Mutex
	era     time.Time // when it was last emptied
	entries map[K]V
}

func (m *memo[K, V]) get(key K) (value V, era time.Time, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.era) > m.lifetime {
		m.era, m.entries = time.Now(), map[K]V{}
	}
	value, ok = m.entries[key]
	return value, m.era, ok
}

// put keeps a value that was read during the era that get returned. If that era is over, so is the value's life.
func (m *memo[K, V]) put(key K, value V, era time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, has := m.entries[key]; era.Equal(m.era) && (has || len(m.entries) < maxMemoEntries) {
		m.entries[key] = value
	}
}

func (m *memo[K, V]) drop(key K) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.entries, key)
}

func (m *memo[K, V]) empty() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.era = time.Time{}
}
