package engine

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
)

// publisher hands each new State to subscribers, without ever waiting for one.
type publisher struct {
	current atomic.Pointer[State]

	mu          sync.Mutex
	subscribers map[*subscriber]struct{}
}

type subscriber struct {
	wake chan struct{}
	// unseen is guarded by the publisher's mutex.
	unseen shared.Change
}

func (p *publisher) publish(next *State, changes shared.Change) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.current.Store(next)
	for s := range p.subscribers {
		s.unseen |= changes
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

func (p *publisher) join() *subscriber {
	s := &subscriber{wake: make(chan struct{}, 1), unseen: shared.Everything}
	s.wake <- struct{}{}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.subscribers[s] = struct{}{}
	return s
}

func (p *publisher) leave(s *subscriber) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.subscribers, s)
}

func (p *publisher) take(s *subscriber) (*State, shared.Change) {
	p.mu.Lock()
	defer p.mu.Unlock()
	changes := s.unseen
	s.unseen = 0
	return p.current.Load(), changes
}

// State returns the newest state.
func (e *Engine) State() *State { return e.publisher.current.Load() }

// Subscribe calls observe on a goroutine of its own: at once with Everything, then after each change.
// A slow observer skips states, and is told all that changed in between.
func (e *Engine) Subscribe(observe func(*State, shared.Change)) (cancel func()) {
	ctx, cancel := context.WithCancel(context.Background())
	s := e.publisher.join()
	go func() {
		defer e.publisher.leave(s)
		for e.wait(ctx, s) == nil {
			if next, changes := e.publisher.take(s); changes != 0 {
				observe(next, changes)
			}
		}
	}()
	return cancel
}

// Await blocks until the newest state satisfies a condition, and returns it.
func (e *Engine) Await(ctx context.Context, condition func(*State) bool) (*State, error) {
	s := e.publisher.join()
	defer e.publisher.leave(s)
	for {
		if err := e.wait(ctx, s); err != nil {
			return e.State(), err
		}
		if next := e.State(); condition(next) {
			return next, nil
		}
	}
}

func (e *Engine) wait(ctx context.Context, s *subscriber) error {
	select {
	case <-s.wake:
		return ctx.Err()
	case <-ctx.Done():
		return ctx.Err()
	case <-e.shared.Stopped():
		return loop.ErrClosed
	}
}
