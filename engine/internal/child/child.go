// Package child runs a worker process on the loop, with a watchdog.
package child

import (
	"fmt"
	"time"

	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker"
)

// Failure is how a worker was lost, and how long it had been silent by then.
type Failure struct {
	Name    string
	Cause   error
	Silence time.Duration
	// Exited tells an exit from a stall. Stuck means that it was busy all through a stall, with no Progress.
	Exited, Stuck bool
}

// Child is one generation of a worker, as the loop sees it. Once it is retired nothing that it sends is heard.
type Child[Request any] struct {
	*worker.Process[Request]
	// Progress may be set to a counter that the worker advances as it works.
	Progress func() uint64

	loop    *loop.Loop
	kind    worker.Kind
	lost    func(Failure)
	retired bool
	reaped  bool
	// afterReaping runs once the process is gone.
	afterReaping func()

	watchdog recovery.Watchdog
	poll     loop.Timer
	// cpuAtSilence is the worker's processor time when the outstanding probe was first seen to be late.
	cpuAtSilence      *time.Duration
	progressAtSilence uint64
}

// Spawn starts a worker whose replies, and unexpected end, are handled on the loop.
func Spawn[Request, Reply any](l *loop.Loop, spec worker.Spec, handle func(Reply), lost func(Failure)) (*Child[Request], error) {
	c := &Child[Request]{loop: l, kind: spec.Kind, lost: lost, Progress: func() uint64 { return 0 }}
	release := l.KeepAlive()
	process, err := worker.Start[Request](spec, worker.Handler[Reply]{
		Report: func(reply Reply) {
			l.Post(func() {
				if !c.retired {
					handle(reply)
				}
			})
		},
		Exit: func(cause error) {
			l.Post(func() { c.exited(cause) })
			release()
		},
	})
	if err != nil {
		release()
		return nil, err
	}
	c.Process = process
	return c, nil
}

func (c *Child[Request]) exited(cause error) {
	c.reaped = true
	if !c.retired {
		c.lost(Failure{Name: "exit", Cause: cause, Exited: true})
	} else if c.afterReaping != nil {
		c.afterReaping()
	}
}

// Retire fences the worker and kills it. Then, if set, runs once it has been reaped. A nil child is already gone.
func (c *Child[Request]) Retire(then func()) {
	if c != nil {
		c.retired, c.afterReaping = true, nil
		c.poll.Cancel()
		c.Kill()
	}
	switch {
	case then == nil:
	case c == nil || c.reaped:
		then()
	default:
		c.afterReaping = then
	}
}

// Retired reports whether the worker has been fenced.
func (c *Child[Request]) Retired() bool { return c.retired }

// Detach ends the watchdog and ignores the worker's exit, so that it can finish a last request.
func (c *Child[Request]) Detach() {
	c.poll.Cancel()
	c.lost = func(Failure) {}
}

// Silence is how long the watchdog's probe has gone unanswered.
func (c *Child[Request]) Silence(now time.Time) time.Duration { return c.watchdog.Silence(now) }

// LivePID is the process's ID, or 0 once it has been retired.
func (c *Child[Request]) LivePID() int {
	if c == nil || c.retired {
		return 0
	}
	return c.PID()
}

// Watch starts the watchdog. The worker answers each probe with a reply for which Answered is to be called.
func (c *Child[Request]) Watch(probe Request, timeout func() time.Duration) {
	c.watchdog.Starved = c.starved
	var check func()
	check = func() {
		c.watchdog.Timeout = timeout()
		now := c.loop.Now()
		switch c.watchdog.Poll(now) {
		case recovery.Probe:
			c.cpuAtSilence = nil
			c.Send(probe)
		case recovery.Wait:
			if c.cpuAtSilence == nil {
				c.cpuAtSilence, c.progressAtSilence = new(c.Activity().CPU), c.Progress()
			}
		case recovery.Stalled:
			silence := c.watchdog.Silence(now)
			cause := fmt.Errorf("the %s worker did not answer for %v", c.kind, silence.Round(10*time.Millisecond))
			c.lost(Failure{Name: "stall", Cause: cause, Silence: silence, Stuck: c.Activity().Runnable && c.Progress() == c.progressAtSilence})
			return
		}
		c.poll.Set(c.loop, c.watchdog.Interval(), check)
	}
	check()
}

// Answered tells the watchdog that its probe was answered.
func (c *Child[Request]) Answered() { c.watchdog.Answer() }

// starved reports whether the worker is runnable but has had little processor time. A spinning worker has had
// plenty, and a stopped or deadlocked one is not runnable.
func (c *Child[Request]) starved() bool {
	activity := c.Activity()
	return activity.Runnable && c.cpuAtSilence != nil && activity.CPU-*c.cpuAtSilence < c.watchdog.Timeout/2
}
