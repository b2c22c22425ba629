// Package cache is a short-lived, bounded cache of database reads.
package cache

import (
	"sync"
	"time"
)

// maxEntries bounds a cache's memory. Beyond it, callers read the database.
const maxEntries = 10_000

// Cache is cleared all at once, every Lifetime, so nothing in it is older than that.
type Cache[K comparable, V any] struct {
	Lifetime time.Duration

	mu         sync.Mutex
	generation Generation
	clearedAt  time.Time
	entries    map[K]V
}

// Generation counts the times that a cache has been cleared.
type Generation uint64

// Get returns an entry, and the generation to pass to [Cache.Put] after a miss.
func (c *Cache[K, V]) Get(key K) (value V, generation Generation, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.clearedAt) > c.Lifetime {
		c.generation, c.clearedAt, c.entries = c.generation+1, time.Now(), map[K]V{}
	}
	value, ok = c.entries[key]
	return value, c.generation, ok
}

// Put stores a value, unless the cache has been cleared since that generation, in which case it may be stale.
func (c *Cache[K, V]) Put(key K, value V, generation Generation) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, has := c.entries[key]; generation == c.generation && (has || len(c.entries) < maxEntries) {
		c.entries[key] = value
	}
}

// Delete removes one entry.
func (c *Cache[K, V]) Delete(key K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries, key)
}

// Clear removes every entry.
func (c *Cache[K, V]) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clearedAt = time.Time{}
}
