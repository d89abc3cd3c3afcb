package engine

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/atelier/atelier/internal/mailbox"
)

// ErrClosed is returned by the methods of an engine that has been closed.
var ErrClosed = errors.New("the engine is closed")

// loop is the one goroutine that owns the engine's state.
type loop struct {
	clock clockwork.Clock
	tasks *mailbox.Mailbox[func()]
	// settle runs after each batch of tasks: it starts whatever has become possible, and publishes.
	settle        func()
	quit, stopped chan struct{}
	// background counts the goroutines and workers that must end before the engine has closed.
	background sync.WaitGroup
}

func newLoop(clock clockwork.Clock) *loop {
	return &loop{clock: clock, tasks: mailbox.New[func()](), quit: make(chan struct{}), stopped: make(chan struct{})}
}

func (l *loop) run() {
	defer close(l.stopped)
	for {
		select {
		case <-l.quit:
			return
		case <-l.tasks.Ready():
		}
		for _, task := range l.tasks.Take() {
			task()
		}
		l.settle()
	}
}

// post runs a task on the loop, later.
func (l *loop) post(task func()) { l.tasks.Put(task) }

// call runs a task on the loop, and returns once its effect has been published.
func (l *loop) call(task func() error) error {
	result := make(chan error, 1)
	l.post(func() {
		err := task()
		l.settle()
		result <- err
	})
	select {
	case err := <-result:
		return err
	case <-l.stopped:
		return ErrClosed
	}
}

// do is call for a task that cannot fail, and that need not run once the engine is closed.
func (l *loop) do(task func()) {
	_ = l.call(func() error {
		task()
		return nil
	})
}

func (l *loop) now() time.Time { return l.clock.Now() }

// alarm is a task waiting for its time. The zero value is idle.
type alarm struct{ timer clockwork.Timer }

// set replaces the alarm's task with one that runs on the loop after a delay.
func (a *alarm) set(l *loop, delay time.Duration, task func()) {
	a.cancel()
	timer := new(clockwork.Timer)
	*timer = l.clock.AfterFunc(delay, func() {
		l.post(func() {
			if a.timer == *timer {
				a.timer = nil
				task()
			}
		})
	})
	a.timer = *timer
}

func (a *alarm) pending() bool { return a.timer != nil }

func (a *alarm) cancel() {
	if a.timer != nil {
		a.timer.Stop()
		a.timer = nil
	}
}

// outcome blocks until the loop sends a result.
func (l *loop) outcome(ctx context.Context, result <-chan error) error {
	select {
	case err := <-result:
		l.do(func() {}) // What led to the result has then been published too.
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-l.stopped:
		return ErrClosed
	}
}
