// Package memo remembers the recent results of a pure function.
package memo

import "sync"

// Cache holds at least the last Limit results that were asked for, and at most twice as many. It is safe for goroutines.
type Cache[K comparable, V any] struct {
	Limit int

	mutex         sync.Mutex
	recent, older map[K]V
}

// Get returns the result for a key, and computes it if it is not held.
func (c *Cache[K, V]) Get(key K, compute func() V) V {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	value, known := c.recent[key]
	if known {
		return value
	}
	if value, known = c.older[key]; !known {
		c.mutex.Unlock()
		value = compute()
		c.mutex.Lock()
	}
	if c.recent == nil || len(c.recent) >= c.Limit {
		c.recent, c.older = map[K]V{}, c.recent
	}
	c.recent[key] = value
	return value
}
