package engine

import (
	"fmt"
	"time"

	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker"
)

// failure is how a worker was lost, and how long it had been silent by then.
type failure struct {
	name    string
	cause   error
	silence time.Duration
}

// child is one generation of a worker, as the loop sees it. Once it is retired nothing that it sends is heard.
type child[Request any] struct {
	*worker.Process[Request]
	loop    *loop
	kind    worker.Kind
	lost    func(failure)
	retired bool
	reaped  bool
	// afterReaping runs once the process is gone.
	afterReaping func()

	watchdog recovery.Watchdog
	poll     alarm
	// cpuAtSilence is the worker's processor time when the outstanding probe was first seen to be late.
	cpuAtSilence *time.Duration
}

// spawn starts a worker whose replies, and unexpected end, are handled on the loop.
func spawn[Request, Reply any](l *loop, spec worker.Spec, handle func(Reply), lost func(failure)) (*child[Request], error) {
	c := &child[Request]{loop: l, kind: spec.Kind, lost: lost}
	l.background.Add(1)
	process, err := worker.Start[Request](spec, worker.Handler[Reply]{
		Report: func(reply Reply) {
			l.post(func() {
				if !c.retired {
					handle(reply)
				}
			})
		},
		Exit: func(cause error) {
			l.post(func() { c.exited(cause) })
			l.background.Done()
		},
	})
	if err != nil {
		l.background.Done()
		return nil, err
	}
	c.Process = process
	return c, nil
}

func (c *child[Request]) exited(cause error) {
	c.reaped = true
	if !c.retired {
		c.lost(failure{name: "exit", cause: cause})
	} else if c.afterReaping != nil {
		c.afterReaping()
	}
}

// retire fences the worker and kills it. Then, if set, runs once it has been reaped. A nil child is already gone.
func (c *child[Request]) retire(then func()) {
	if c != nil {
		c.retired, c.afterReaping = true, nil
		c.poll.cancel()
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

func (c *child[Request]) pid() int {
	if c == nil || c.retired {
		return 0
	}
	return c.PID()
}

// watch starts the watchdog. The worker answers each probe with a reply for which answered is to be called.
func (c *child[Request]) watch(probe Request, timeout func() time.Duration) {
	c.watchdog.Starved = c.starved
	var check func()
	check = func() {
		c.watchdog.Timeout = timeout()
		now := c.loop.now()
		switch c.watchdog.Poll(now) {
		case recovery.Probe:
			c.cpuAtSilence = nil
			c.Send(probe)
		case recovery.Wait:
			if c.cpuAtSilence == nil {
				c.cpuAtSilence = new(c.Activity().CPU)
			}
		case recovery.Stalled:
			silence := c.watchdog.Silence(now)
			cause := fmt.Errorf("the %s worker did not answer for %v", c.kind, silence.Round(10*time.Millisecond))
			c.lost(failure{name: "stall", cause: cause, silence: silence})
			return
		}
		c.poll.set(c.loop, c.watchdog.Interval(), check)
	}
	check()
}

func (c *child[Request]) answered() { c.watchdog.Answer() }

// starved tells a busy machine from a stalled worker: a spinning one has had its share of the processor,
// and a stopped or deadlocked one wants none.
func (c *child[Request]) starved() bool {
	activity := c.Activity()
	return activity.Runnable && c.cpuAtSilence != nil && activity.CPU-*c.cpuAtSilence < c.watchdog.Timeout/2
}
