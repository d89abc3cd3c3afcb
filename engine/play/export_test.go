package play

import (
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
)

var JourneyPath = journeyPath

// WithKeeper changes the run's keeper.
func (c *Controller) WithKeeper(change func(*recovery.Keeper[int])) {
	c.loop.Do(func() { change(&c.supervisor.keeper) })
}

// Fail ends the run in Try again.
func (c *Controller) Fail(cause error) { c.loop.Do(func() { c.supervisor.fail(cause) }) }

// ProbeAnswered reports whether the watchdog is waiting for nothing.
func (c *Controller) ProbeAnswered() (answered bool) {
	c.loop.Do(func() { answered = c.supervisor.sim.Silence(c.loop.Now().Add(1)) == 0 })
	return answered
}

// TrapReplacement gives the next worker a trap before it has replayed anything.
func (c *Controller) TrapReplacement(trap simproto.Trap) {
	c.loop.Do(func() {
		original := c.supervisor.sim
		var poll func()
		poll = func() {
			if sim := c.supervisor.sim; sim != nil && sim != original {
				sim.Send(simproto.Request{Traps: &simproto.Traps{Armed: []simproto.Trap{trap}}})
			} else {
				c.loop.Post(poll)
			}
		}
		poll()
	})
}

func StoragePath(world string) string { return statePath(world, "storage", ".json") }
