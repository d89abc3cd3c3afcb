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
func (i *Entry[V]) Settled() bool {
	select {
	case <-i.done:
		return true
	default:
		return false
	}
}

// Value returns the entry if it is built. It never waits.
func (i *Entry[V]) Value() (value V, made bool) {
	if i == nil || !i.Settled() {
		return value, false
	}
	return i.value, i.err == nil
}

// Err returns why the entry failed, if it has.
func (i *Entry[V]) Err() error {
	if i == nil || !i.Settled() {
		return nil
	}
	return i.err
}

// Wait returns the entry's outcome.
func (i *Entry[V]) Wait() (V, error) {
	<-i.done
	return i.value, i.err
}

// Release drops one reference. When the last goes, a build that has not started is cancelled.
func (i *Entry[V]) Release() {
	if i != nil {
		i.release()
	}
}

// Acquire returns the entry with a key, and queues build if the key is new.
func (s *Cache[K, V]) Acquire(key K, priority Priority, build func() (V, error)) *Entry[V] {
	entry, inline := s.find(key, priority, build)
	if inline {
		s.finish(entry)
	}
	return entry
}

func (s *Cache[K, V]) find(key K, priority Priority, build func() (V, error)) (entry *Entry[V], inline bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if entry = s.entries[key]; entry != nil {
		entry.refs, entry.priority = entry.refs+1, max(entry.priority, priority)
		s.idle = without(s.idle, entry)
		return entry, false
	}
	entry = &Entry[V]{done: make(chan struct{}), build: build, priority: priority, refs: 1, started: priority == Immediate}
	entry.forget = func() { delete(s.entries, key) }
	entry.release = func() { s.release(entry) }
	if s.entries == nil {
		s.entries = map[K]*Entry[V]{}
	}
	s.entries[key] = entry
	switch {
	case entry.started:
	case s.closed:
		entry.abandon(errClosed)
	default:
		s.queue = append(s.queue, entry)
		if s.working < s.Workers {
			s.working++
			s.workers.Go(s.work)
		}
	}
	return entry, entry.started
}

func without[V any](entries []*Entry[V], entry *Entry[V]) []*Entry[V] {
	return slices.DeleteFunc(entries, func(other *Entry[V]) bool { return other == entry })
}

func (i *Entry[V]) abandon(reason error) {
	i.err = reason
	close(i.done)
}

func (s *Cache[K, V]) work() {
	for entry := s.next(); entry != nil; entry = s.next() {
		stop := func() bool { return false }
		if s.Deadline > 0 {
			stop = time.AfterFunc(s.Deadline, func() { s.expire(entry) }).Stop
		}
		if inTime := s.finish(entry); inTime && s.Settled != nil {
			s.Settled(entry.err)
		}
		stop()
	}
}

func (s *Cache[K, V]) next() *Entry[V] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == 0 {
		s.working--
		return nil
	}
	entry := s.queue[max(slices.IndexFunc(s.queue, func(i *Entry[V]) bool { return i.priority > Idle }), 0)]
	entry.started, s.queue = true, without(s.queue, entry)
	return entry
}

func (s *Cache[K, V]) finish(entry *Entry[V]) (inTime bool) {
	value, err := entry.build()
	s.mu.Lock()
	defer s.mu.Unlock()
	if entry.build = nil; entry.Settled() {
		if err == nil {
			s.Free(value)
		}
		return false
	}
	entry.value, entry.err = value, err
	close(entry.done)
	s.retire(entry)
	return true
}

func (s *Cache[K, V]) expire(entry *Entry[V]) {
	s.mu.Lock()
	late := !entry.Settled()
	if late {
		entry.abandon(ErrTimeout)
		s.retire(entry)
	}
	s.mu.Unlock()
	if late && s.Settled != nil {
		s.Settled(ErrTimeout)
	}
}

func (s *Cache[K, V]) release(entry *Entry[V]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry.refs--
	s.retire(entry)
}

// retire deals with an entry that may have lost its last reference. A failure is not kept, so it is tried afresh.
func (s *Cache[K, V]) retire(entry *Entry[V]) {
	switch {
	case entry.refs > 0 || entry.started && !entry.Settled():
	case !entry.Settled() || entry.err != nil:
		s.queue = without(s.queue, entry)
		entry.forget()
	default:
		s.idle = append(s.idle, entry)
		s.trim()
	}
}

func (s *Cache[K, V]) trim() {
	for len(s.idle) > s.Keep {
		s.idle[0].forget()
		s.Free(s.idle[0].value)
		s.idle = slices.Delete(s.idle, 0, 1)
	}
}

// Queued reports whether any entry waits for a worker.
func (s *Cache[K, V]) Queued() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.queue) > 0
}

// Close fails what is queued, waits for what has begun, and frees what is unreferenced.
func (s *Cache[K, V]) Close() {
	s.mu.Lock()
	for _, entry := range s.queue {
		entry.abandon(errClosed)
	}
	s.closed, s.queue, s.Keep = true, nil, 0
	s.trim()
	s.mu.Unlock()
	s.workers.Wait()
}
