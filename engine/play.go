package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// ErrNotPlaying refuses what needs a simulation that is running or paused.
var ErrNotPlaying = errors.New("there is no simulation; press Play first")

// PlayOptions says how a Play run starts.
type PlayOptions struct {
	// Place and Spawn override the world's own start.
	Place string
	Spawn *world.Spawn
	// Journey resumes the light save of this world in the user's state directory, and keeps it up to date.
	Journey bool
	// Fresh begins a new journey, which replaces the saved one.
	Fresh bool
	// Resume is the content of a light save to start from, when it is not the user's own.
	Resume []byte
	Paused bool
	Script *Script
	Room   RoomLink
}

// Script plays in the player's place for a while.
type Script struct {
	Inputs state.Script
	// Until is the last scripted tick.
	Until state.Tick
	// Checkpoints lists ticks to capture at, besides every sixtieth. The clock captures nothing meanwhile.
	Checkpoints []state.Tick
	// Digests records the digest of every tick.
	Digests bool
}

// StartPlay starts a run of the world as it is shown, in place of any other. The document is never changed by it.
func (e *Engine) StartPlay(options PlayOptions) error {
	return e.call(func() error { return e.startPlay(options) })
}

func (e *Engine) startPlay(options PlayOptions) error {
	w := e.workspace
	switch {
	case w.closed:
		return ErrClosed
	case w.history == nil:
		return ErrNoWorld
	case options.Place != "" && w.shown().Place(options.Place) == nil:
		return fmt.Errorf("the world has no place %q", options.Place)
	}
	if options.Room == nil && options.Script == nil {
		options.Room = e.room
	}
	e.player.stop()
	e.beginRun()
	e.injector.fired = nil
	e.graphics.supervisor.ResetAttempts()
	e.player.begin(options)
	return nil
}

// StopPlay ends the run. Its recording stays available until the next.
func (e *Engine) StopPlay() { e.do(e.stopPlay) }

func (e *Engine) stopPlay() {
	if e.player.phase.Active() {
		e.injector.disarm()
	}
	e.player.stop()
}

// SetInput says what the player holds, until the next call. It is ignored from a fault until Continue.
func (e *Engine) SetInput(input state.Input) {
	e.post(func() {
		if p := e.player; p.phase == Running || p.phase == Starting || (p.phase == Paused && p.options.Room == nil) {
			p.held = input.Clean()
			p.sendInput()
		}
	})
}

// Pause stops the ticks. In a room they go on, and only the player's input stops.
func (e *Engine) Pause() {
	e.do(func() {
		if p := e.player; p.phase == Running {
			p.held = state.Input{}
			p.sendInput()
			p.aim(nil)
		} else if p.phase == Starting {
			p.options.Paused = true
		}
	})
}

// Continue plays on in real time, from a pause or a recovery. A script that has not ended pauses at its end.
func (e *Engine) Continue() {
	e.do(func() {
		if p := e.player; p.phase.live() {
			p.aim(p.realTime())
		} else if p.phase == Starting {
			p.options.Paused = false
		}
	})
}

// Step runs a number of ticks at once, then pauses.
func (e *Engine) Step(ticks int) {
	e.do(func() {
		p := e.player
		if !p.phase.live() || ticks <= 0 {
			return
		}
		from := p.tick
		if p.rewindTo != nil {
			from = *p.rewindTo
		}
		if p.goal != nil && p.goal.Fast {
			from = p.goal.Until
		}
		p.aim(&simproto.Run{Until: from + state.Tick(ticks), Fast: true})
	})
}

// RunTo runs as fast as it can to a tick, then pauses. Each fault on the way is left to play out first.
func (e *Engine) RunTo(tick state.Tick) error {
	return e.call(func() error {
		p := e.player
		if !p.phase.live() {
			return ErrNotPlaying
		}
		if tick > p.tick {
			p.aim(&simproto.Run{Until: tick, Fast: true})
		} else {
			p.aim(nil)
		}
		return nil
	})
}

// TryAgain starts a failed run over from the light save of its last checkpoint, with all its attempts.
func (e *Engine) TryAgain() {
	e.do(func() {
		p := e.player
		if p.phase != Failed {
			return
		}
		options, shown := p.options, p.scene
		options.Paused, options.Script = false, nil
		options.Resume = p.journey.latest
		if e.workspace.shown().Place(options.Place) == nil {
			options.Place, options.Spawn = "", nil
		}
		p.stop()
		p.begin(options)
		p.scene = shown
		if e.graphics.Status == GraphicsFailed {
			e.graphics.retry()
		}
	})
}

// Configure sets the watchdog, the attempts and the resume mode. A zero watchdog or mode is the default.
func (e *Engine) Configure(policy recovery.Policy) {
	usual := recovery.DefaultPolicy()
	policy.Watchdog, policy.Resume = cmp.Or(max(policy.Watchdog, 0), usual.Watchdog), cmp.Or(policy.Resume, usual.Resume)
	e.do(func() {
		e.policy, e.player.supervisor.Policy = policy, policy
		e.mark(QAChanged | PlayChanged)
	})
}

// Checkpoint blocks until the simulation has been captured as it is now, and returns the sealed bytes.
// The retained checkpoint is left as it is.
func (e *Engine) Checkpoint(ctx context.Context) ([]byte, error) {
	result := make(chan error, 1)
	var sealed []byte
	e.post(func() {
		if !e.player.phase.live() {
			result <- ErrNotPlaying
			return
		}
		e.player.captureAside(func(checkpoint *simproto.Checkpoint) {
			if sealed = checkpoint.Sealed; checkpoint.Error != "" {
				result <- errors.New(checkpoint.Error)
			} else {
				result <- nil
			}
		})
	})
	if err := e.outcome(ctx, result); err != nil {
		return nil, err
	}
	return sealed, nil
}
