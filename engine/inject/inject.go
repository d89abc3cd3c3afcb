// Package inject is the part of the engine that breaks a worker on purpose, at a chosen moment.
package inject

import (
	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/fault"
)

// Controller arms and disarms faults, from any goroutine but the loop's.
type Controller struct {
	loop     *loop.Loop
	injector *Injector
}

// New returns the part: a Controller for callers, and an Injector for the loop.
func New(s *shared.Shared, workspace *document.Workspace, renderer *graphics.Supervisor, simulation *play.Supervisor) (*Controller, *Injector) {
	i := &Injector{Shared: s, workspace: workspace, graphics: renderer, simulation: simulation}
	simulation.SetInjector(i)
	return &Controller{loop: s.Loop, injector: i}, i
}

// Inject strikes faults now, or arms them, as far as the first that is refused. One armed before Play waits
// for the run; Stop disarms them all.
func (c *Controller) Inject(faults ...fault.Fault) error {
	return c.loop.Call(func() error {
		for _, f := range faults {
			if err := c.injector.arm(f); err != nil {
				return err
			}
		}
		return nil
	})
}

// Disarm withdraws the faults that have not struck.
func (c *Controller) Disarm() { c.loop.Do(c.injector.Disarm) }
