// Package play is the part of the engine that supervises the simulation worker: it runs, records, rewinds and
// recovers a Play run.
package play

import (
	"cmp"
	"context"
	"errors"

	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/engine/sound"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
)

// ErrNotPlaying refuses what needs a simulation that is running or paused.
var ErrNotPlaying = errors.New("there is no simulation; press Play first")

// Controller starts and controls runs, from any goroutine but the loop's.
type Controller struct {
	loop       *loop.Loop
	supervisor *Supervisor
}

// New returns the part with no run: a Controller for callers, and a Supervisor for the loop.
func New(s *shared.Shared, workspace *document.Workspace, renderer *graphics.Supervisor, player *sound.Player) (*Controller, *Supervisor) {
	p := &Supervisor{Shared: s, workspace: workspace, graphics: renderer, sound: player}
	return &Controller{loop: s.Loop, supervisor: p}, p
}

// Start starts a run of the world as it is shown, in place of any other. The document is never changed by it.
func (c *Controller) Start(options Options) error {
	return c.loop.Call(func() error { return c.supervisor.start(options) })
}

// Restart begins the run again as it was started, and without its journey save.
func (c *Controller) Restart() error {
	return c.loop.Call(func() error {
		old := c.supervisor.options
		return c.supervisor.start(Options{Place: old.Place, Spawn: old.Spawn, Journey: old.Journey, Slot: old.Slot, Fresh: old.Journey, Watch: old.Watch})
	})
}

// Stop ends the run. Its recording stays available until the next.
func (c *Controller) Stop() { c.loop.Do(c.supervisor.Stop) }

// SetInput says what the player holds, until the next call. It is ignored from a fault until Continue.
func (c *Controller) SetInput(input state.Input) {
	c.loop.Post(func() {
		if p := c.supervisor; p.phase == Running || p.phase == Starting || (p.phase == Paused && p.options.Room == nil) {
			p.held = input.Clean()
			p.sendInput()
		}
	})
}

// Pause stops the ticks. In a room they go on, and only the player's input stops.
func (c *Controller) Pause() {
	c.loop.Do(func() {
		if p := c.supervisor; p.phase == Running {
			p.held = state.Input{}
			p.sendInput()
			p.setGoal(nil)
		} else if p.phase == Starting {
			p.options.Paused = true
		}
	})
}

// Continue plays on in real time, from a pause or a recovery. An InputLog that has not ended pauses at its end.
func (c *Controller) Continue() {
	c.loop.Do(func() {
		if p := c.supervisor; p.phase.live() {
			p.setGoal(p.realTime())
		} else if p.phase == Starting {
			p.options.Paused = false
		}
	})
}

// Step runs a number of ticks at once, then pauses.
func (c *Controller) Step(ticks int) {
	c.loop.Do(func() {
		p := c.supervisor
		if !p.phase.live() || ticks <= 0 {
			return
		}
		from := p.Tick
		if p.rewindTo != nil {
			from = *p.rewindTo
		}
		if p.goal != nil && p.goal.Fast {
			from = p.goal.Until
		}
		p.setGoal(&simproto.Run{Until: from + state.Tick(ticks), Fast: true})
	})
}

// RunTo runs as fast as it can to a tick, then pauses. Each fault on the way is left to play out first.
func (c *Controller) RunTo(tick state.Tick) error {
	return c.loop.Call(func() error {
		p := c.supervisor
		if !p.phase.live() {
			return ErrNotPlaying
		}
		if tick > p.Tick {
			p.setGoal(&simproto.Run{Until: tick, Fast: true})
		} else {
			p.setGoal(nil)
		}
		return nil
	})
}

// TryAgain starts a failed run over from its newest journey save, with all its attempts and an empty timeline.
func (c *Controller) TryAgain() {
	c.loop.Do(func() {
		p := c.supervisor
		if p.phase != Failed {
			return
		}
		options, shown := p.options, p.scene
		options.Paused, options.InputLog, options.earlier = false, nil, nil
		options.Resume = p.journey.latest
		if p.workspace.Shown().Place(options.Place) == nil {
			options.Place, options.Spawn = "", nil
		}
		p.end()
		p.begin(options)
		p.scene = shown
		if p.graphics.Status == graphics.Failed {
			p.graphics.Retry()
		}
	})
}

// Configure sets the watchdog, the attempts and the resume mode. A zero watchdog or mode is the default.
func (c *Controller) Configure(policy recovery.Policy) {
	usual := recovery.DefaultPolicy()
	policy.Watchdog, policy.Resume = cmp.Or(max(policy.Watchdog, 0), usual.Watchdog), cmp.Or(policy.Resume, usual.Resume)
	c.loop.Do(func() {
		c.supervisor.Policy, c.supervisor.attempts.Policy = policy, policy
		c.supervisor.Mark(shared.QAChanged | shared.PlayChanged)
	})
}

// Checkpoint blocks until the simulation has been captured as it is now, and returns the sealed bytes.
// The retained checkpoint is left as it is.
func (c *Controller) Checkpoint(ctx context.Context) ([]byte, error) {
	result := make(chan error, 1)
	var sealed []byte
	c.loop.Post(func() {
		if !c.supervisor.phase.live() {
			result <- ErrNotPlaying
			return
		}
		c.supervisor.captureExtra(func(checkpoint *simproto.Checkpoint) {
			if sealed = checkpoint.Sealed; checkpoint.Error != "" {
				result <- errors.New(checkpoint.Error)
			} else {
				result <- nil
			}
		})
	})
	if err := c.loop.Await(ctx, result); err != nil {
		return nil, err
	}
	return sealed, nil
}
