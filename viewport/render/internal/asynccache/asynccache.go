// Package asynccache is a reference-counted cache whose values are built in the background.
package asynccache

import (
	"errors"
	"slices"
	"sync"
	"time"
)

var (
	// ErrTimeout is the outcome of an entry that was not built within the cache's deadline.
	ErrTimeout = errors.New("it was not made in time")
	errClosed  = errors.New("the renderer is closed")
)

// Priority orders the queue of builds.
type Priority uint8

const (
	// Idle entries are built when nothing else waits.
	Idle Priority = iota
	Normal
	// Immediate builds a new entry before Acquire returns.
	Immediate
)

// Cache is ready to use once its exported fields are set. Its methods may be called from any goroutine.
type Cache[K comparable, V any] struct {
	// Workers is how many builds may run at once, those that were abandoned included.
	Workers int
	// Keep is how many entries stay after their last release, in case they are acquired again.
	Keep int
	// Deadline, when set, bounds one build.
	Deadline time.Duration
	Free     func(V)
	// Settled, when set, receives the outcome of each background build.
	Settled func(error)

	mu          sync.Mutex
	entries     map[K]*Entry[V]
	queue, idle []*Entry[V]
	working     int
	workers     sync.WaitGroup
	closed      bool
}

// Entry is a value that is queued, being built, built or failed.
type Entry[V any] struct {
	done  chan struct{}
	value V
	err   error

	build           func() (V, error)
	release, forget func()
	priority        Priority
	refs            int
	started         bool
}

// Settled reports whether the entry is built or has failed.
func (e *Entry[V]) Settled() bool {
	select {
	case <-e.done:
		return true
	default:
		return false
	}
}

// Value returns the entry if it is built. It never waits.
func (e *Entry[V]) Value() (value V, made bool) {
	if e == nil || !e.Settled() {
		return value, false
	}
	return e.value, e.err == nil
}

// Err returns why the entry failed, if it has.
func (e *Entry[V]) Err() error {
	if e == nil || !e.Settled() {
		return nil
	}
	return e.err
}

// Wait returns the entry's outcome.
func (e *Entry[V]) Wait() (V, error) {
	<-e.done
	return e.value, e.err
}

// Release drops one reference. When the last goes, a build that has not started is cancelled.
func (e *Entry[V]) Release() {
	if e != nil {
		e.release()
	}
}

// Acquire returns the entry with a key, and queues build if the key is new.
func (c *Cache[K, V]) Acquire(key K, priority Priority, build func() (V, error)) *Entry[V] {
	entry, inline := c.find(key, priority, build)
	if inline {
		c.finish(entry)
	}
	return entry
}

func (c *Cache[K, V]) find(key K, priority Priority, build func() (V, error)) (entry *Entry[V], inline bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if entry = c.entries[key]; entry != nil {
		entry.refs, entry.priority = entry.refs+1, max(entry.priority, priority)
		c.idle = without(c.idle, entry)
		return entry, false
	}
	entry = &Entry[V]{done: make(chan struct{}), build: build, priority: priority, refs: 1, started: priority == Immediate}
	entry.forget = func() { delete(c.entries, key) }
	entry.release = func() { c.release(entry) }
	if c.entries == nil {
		c.entries = map[K]*Entry[V]{}
	}
	c.entries[key] = entry
	switch {
	case entry.started:
	case c.closed:
		entry.abandon(errClosed)
	default:
		c.queue = append(c.queue, entry)
		if c.working < c.Workers {
			c.working++
			c.workers.Go(c.work)
		}
	}
	return entry, entry.started
}

func without[V any](entries []*Entry[V], entry *Entry[V]) []*Entry[V] {
	return slices.DeleteFunc(entries, func(other *Entry[V]) bool { return other == entry })
}

func (e *Entry[V]) abandon(reason error) {
	e.err = reason
	close(e.done)
}

func (c *Cache[K, V]) work() {
	for entry := c.next(); entry != nil; entry = c.next() {
		stop := func() bool { return false }
		if c.Deadline > 0 {
			stop = time.AfterFunc(c.Deadline, func() { c.expire(entry) }).Stop
		}
		if inTime := c.finish(entry); inTime && c.Settled != nil {
			c.Settled(entry.err)
		}
		stop()
	}
}

func (c *Cache[K, V]) next() *Entry[V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.queue) == 0 {
		c.working--
		return nil
	}
	entry := c.queue[max(slices.IndexFunc(c.queue, func(e *Entry[V]) bool { return e.priority > Idle }), 0)]
	entry.started, c.queue = true, without(c.queue, entry)
	return entry
}

func (c *Cache[K, V]) finish(entry *Entry[V]) (inTime bool) {
	value, err := entry.build()
	c.mu.Lock()
	defer c.mu.Unlock()
	if entry.build = nil; entry.Settled() {
		if err == nil {
			c.Free(value)
		}
		return false
	}
	entry.value, entry.err = value, err
	close(entry.done)
	c.retire(entry)
	return true
}

func (c *Cache[K, V]) expire(entry *Entry[V]) {
	c.mu.Lock()
	late := !entry.Settled()
	if late {
		entry.abandon(ErrTimeout)
		c.retire(entry)
	}
	c.mu.Unlock()
	if late && c.Settled != nil {
		c.Settled(ErrTimeout)
	}
}

func (c *Cache[K, V]) release(entry *Entry[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry.refs--
	c.retire(entry)
}

// retire deals with an entry that may have lost its last reference. A failure is not kept, so it is tried afresh.
func (c *Cache[K, V]) retire(entry *Entry[V]) {
	switch {
	case entry.refs > 0 || entry.started && !entry.Settled():
	case !entry.Settled() || entry.err != nil:
		c.queue = without(c.queue, entry)
		entry.forget()
	default:
		c.idle = append(c.idle, entry)
		c.trim()
	}
}

func (c *Cache[K, V]) trim() {
	for len(c.idle) > c.Keep {
		c.idle[0].forget()
		c.Free(c.idle[0].value)
		c.idle = slices.Delete(c.idle, 0, 1)
	}
}

// Queued reports whether any entry waits for a worker.
func (c *Cache[K, V]) Queued() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.queue) > 0
}

// Close fails what is queued, waits for what has begun, and frees what is unreferenced.
func (c *Cache[K, V]) Close() {
	c.mu.Lock()
	for _, entry := range c.queue {
		entry.abandon(errClosed)
	}
	c.closed, c.queue, c.Keep = true, nil, 0
	c.trim()
	c.mu.Unlock()
	c.workers.Wait()
}
