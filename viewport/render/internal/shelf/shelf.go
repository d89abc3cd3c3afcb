// Package shelf keeps things that are slow to make. Each is made once, in the background, shared by
// whoever holds it, and freed when nobody does.
package shelf

import (
	"errors"
	"slices"
	"sync"
	"time"
)

var (
	// ErrLate is the outcome of an item that was not made within the shelf's deadline.
	ErrLate   = errors.New("it was not made in time")
	errClosed = errors.New("the renderer is closed")
)

// Urgency orders the making of items.
type Urgency uint8

const (
	// Spare items are made when nothing else waits.
	Spare Urgency = iota
	Soon
	// Now makes a new item before Hold returns.
	Now
)

// Shelf is ready to use once its exported fields are set. Its methods may be called from any goroutine.
type Shelf[K comparable, V any] struct {
	// Workers is how many items may be in the making at once, those that were abandoned included.
	Workers int
	// Keep is how many items stay after their last holder has gone, in case one comes back.
	Keep int
	// Deadline, when set, bounds the making of one item.
	Deadline time.Duration
	Free     func(V)
	// Settled, when set, hears the outcome of each item that a worker took up.
	Settled func(error)

	mu          sync.Mutex
	items       map[K]*Item[V]
	queue, idle []*Item[V]
	working     int
	workers     sync.WaitGroup
	closed      bool
}

// Item is something on a shelf, made or not.
type Item[V any] struct {
	done  chan struct{}
	value V
	err   error

	build           func() (V, error)
	release, forget func()
	urgency         Urgency
	holders         int
	begun           bool
}

// Settled reports whether the item is made or has failed.
func (i *Item[V]) Settled() bool {
	select {
	case <-i.done:
		return true
	default:
		return false
	}
}

// Value returns the item if it is made. It never waits.
func (i *Item[V]) Value() (value V, made bool) {
	if i == nil || !i.Settled() {
		return value, false
	}
	return i.value, i.err == nil
}

// Err returns why the item failed, if it has.
func (i *Item[V]) Err() error {
	if i == nil || !i.Settled() {
		return nil
	}
	return i.err
}

// Wait returns the item's outcome.
func (i *Item[V]) Wait() (V, error) {
	<-i.done
	return i.value, i.err
}

// Release ends one hold. An item that nobody holds is no longer made, unless that has begun.
func (i *Item[V]) Release() {
	if i != nil {
		i.release()
	}
}

// Hold returns the item with a key, which build makes if it is not on the shelf.
func (s *Shelf[K, V]) Hold(key K, urgency Urgency, build func() (V, error)) *Item[V] {
	item, inline := s.find(key, urgency, build)
	if inline {
		s.finish(item)
	}
	return item
}

func (s *Shelf[K, V]) find(key K, urgency Urgency, build func() (V, error)) (item *Item[V], inline bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if item = s.items[key]; item != nil {
		item.holders, item.urgency = item.holders+1, max(item.urgency, urgency)
		s.idle = without(s.idle, item)
		return item, false
	}
	item = &Item[V]{done: make(chan struct{}), build: build, urgency: urgency, holders: 1, begun: urgency == Now}
	item.forget = func() { delete(s.items, key) }
	item.release = func() { s.release(item) }
	if s.items == nil {
		s.items = map[K]*Item[V]{}
	}
	s.items[key] = item
	switch {
	case item.begun:
	case s.closed:
		item.abandon(errClosed)
	default:
		s.queue = append(s.queue, item)
		if s.working < s.Workers {
			s.working++
			s.workers.Go(s.work)
		}
	}
	return item, item.begun
}

func without[V any](items []*Item[V], item *Item[V]) []*Item[V] {
	return slices.DeleteFunc(items, func(other *Item[V]) bool { return other == item })
}

func (i *Item[V]) abandon(reason error) {
	i.err = reason
	close(i.done)
}

func (s *Shelf[K, V]) work() {
	for item := s.next(); item != nil; item = s.next() {
		stop := func() bool { return false }
		if s.Deadline > 0 {
			stop = time.AfterFunc(s.Deadline, func() { s.expire(item) }).Stop
		}
		if inTime := s.finish(item); inTime && s.Settled != nil {
			s.Settled(item.err)
		}
		stop()
	}
}

func (s *Shelf[K, V]) next() *Item[V] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == 0 {
		s.working--
		return nil
	}
	item := s.queue[max(slices.IndexFunc(s.queue, func(i *Item[V]) bool { return i.urgency > Spare }), 0)]
	item.begun, s.queue = true, without(s.queue, item)
	return item
}

func (s *Shelf[K, V]) finish(item *Item[V]) (inTime bool) {
	value, err := item.build()
	s.mu.Lock()
	defer s.mu.Unlock()
	if item.build = nil; item.Settled() {
		if err == nil {
			s.Free(value)
		}
		return false
	}
	item.value, item.err = value, err
	close(item.done)
	s.retire(item)
	return true
}

func (s *Shelf[K, V]) expire(item *Item[V]) {
	s.mu.Lock()
	late := !item.Settled()
	if late {
		item.abandon(ErrLate)
		s.retire(item)
	}
	s.mu.Unlock()
	if late && s.Settled != nil {
		s.Settled(ErrLate)
	}
}

func (s *Shelf[K, V]) release(item *Item[V]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	item.holders--
	s.retire(item)
}

// retire deals with an item that may have lost its last holder. A failure is not kept, so it is tried afresh.
func (s *Shelf[K, V]) retire(item *Item[V]) {
	switch {
	case item.holders > 0 || item.begun && !item.Settled():
	case !item.Settled() || item.err != nil:
		s.queue = without(s.queue, item)
		item.forget()
	default:
		s.idle = append(s.idle, item)
		s.trim()
	}
}

func (s *Shelf[K, V]) trim() {
	for len(s.idle) > s.Keep {
		s.idle[0].forget()
		s.Free(s.idle[0].value)
		s.idle = slices.Delete(s.idle, 0, 1)
	}
}

// Queued reports whether any item waits for a worker.
func (s *Shelf[K, V]) Queued() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.queue) > 0
}

// Close fails what is queued, waits for what has begun, and frees what nobody holds.
func (s *Shelf[K, V]) Close() {
	s.mu.Lock()
	for _, item := range s.queue {
		item.abandon(errClosed)
	}
	s.closed, s.queue, s.Keep = true, nil, 0
	s.trim()
	s.mu.Unlock()
	s.workers.Wait()
}
