// Package loop is the event loop that owns the engine's state: one goroutine that runs tasks in order.
package loop

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/atelier/atelier/internal/mailbox"
)

// ErrClosed is returned by whatever needs a loop that has stopped.
var ErrClosed = errors.New("the engine is closed")

// Loop runs tasks one at a time. Its methods are safe from any goroutine, but those that block must not be
// called from a task.
type Loop struct {
	clock         clockwork.Clock
	tasks         *mailbox.Mailbox[func()]
	update        func()
	quit, stopped chan struct{}
	background    sync.WaitGroup
}

// New returns a loop that queues tasks until it is started.
func New(clock clockwork.Clock) *Loop {
	return &Loop{clock: clock, tasks: mailbox.New[func()](), quit: make(chan struct{}), stopped: make(chan struct{})}
}

// Start runs the loop. Update is called after each batch of tasks, to act on their effects and publish them.
func (l *Loop) Start(update func()) {
	l.update = update
	go l.run()
}

func (l *Loop) run() {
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
		l.update()
	}
}

// Stop waits for the background work, running tasks meanwhile, then ends the loop. It is called once.
func (l *Loop) Stop() {
	l.background.Wait()
	close(l.quit)
	<-l.stopped
}

// Stopped is closed once the loop has ended.
func (l *Loop) Stopped() <-chan struct{} { return l.stopped }

// Post queues a task.
func (l *Loop) Post(task func()) { l.tasks.Put(task) }

// Call runs a task, and blocks until its effect has been published.
func (l *Loop) Call(task func() error) error {
	result := make(chan error, 1)
	l.Post(func() {
		err := task()
		l.update()
		result <- err
	})
	select {
	case err := <-result:
		return err
	case <-l.stopped:
		return ErrClosed
	}
}

// Do is Call for a task that cannot fail, and that need not run once the loop has stopped.
func (l *Loop) Do(task func()) {
	_ = l.Call(func() error {
		task()
		return nil
	})
}

// Await blocks until a task sends a result, and what led to it has been published.
func (l *Loop) Await(ctx context.Context, result <-chan error) error {
	select {
	case err := <-result:
		l.Do(func() {})
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-l.stopped:
		return ErrClosed
	}
}

// Go runs slow work on a goroutine of its own, which Stop waits for.
func (l *Loop) Go(work func()) { l.background.Go(work) }

// KeepAlive makes Stop wait until release is called.
func (l *Loop) KeepAlive() (release func()) {
	l.background.Add(1)
	return l.background.Done
}

// Now reads the loop's clock.
func (l *Loop) Now() time.Time { return l.clock.Now() }
