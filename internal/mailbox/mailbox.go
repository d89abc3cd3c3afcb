// Package mailbox is a queue between goroutines whose senders never wait.
package mailbox

import "sync"

// Mailbox holds values in order for one receiver. It has no bound of its own: its users limit what they
// have outstanding.
type Mailbox[T any] struct {
	ready chan struct{}

	mu     sync.Mutex
	values []T
}

// New returns an empty mailbox.
func New[T any]() *Mailbox[T] {
	return &Mailbox[T]{ready: make(chan struct{}, 1)}
}

// Put adds a value.
func (m *Mailbox[T]) Put(value T) {
	m.mu.Lock()
	m.values = append(m.values, value)
	m.mu.Unlock()
	select {
	case m.ready <- struct{}{}:
	default:
	}
}

// Ready signals that Take may have something to return.
func (m *Mailbox[T]) Ready() <-chan struct{} { return m.ready }

// Take removes and returns everything waiting, oldest first.
func (m *Mailbox[T]) Take() []T {
	m.mu.Lock()
	defer m.mu.Unlock()
	values := m.values
	m.values = nil
	return values
}
