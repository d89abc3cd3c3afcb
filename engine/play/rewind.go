package play

import (
	"errors"
	"fmt"

	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
)

// ErrNoRun refuses what needs a run to have been played.
var ErrNoRun = errors.New("nothing has been played yet")

// Rewind brings the simulation to any tick of the run, and pauses. The later ticks stay within reach until
// play goes on from there. Requests that outrun the simulation are merged.
func (c *Controller) Rewind(tick uint64) error {
	return c.loop.Call(func() error {
		p := c.supervisor
		switch whole := p.wholeLog(); {
		case !p.phase.live():
			return ErrNotPlaying
		case p.options.Room != nil:
			return errors.New("a shared room cannot be rewound")
		case tick < uint64(whole.first) || tick > uint64(whole.last):
			return fmt.Errorf("tick %d is outside the run, which is from %d to %d", tick, whole.first, whole.last)
		case len(whole.checkpoints) == 0 || tick < whole.checkpoints[0].Tick:
			return errors.New("there is no checkpoint to rewind from")
		}
		p.rewindTo = new(state.Tick(tick))
		p.setGoal(nil)
		return nil
	})
}

// Extent returns the first and last ticks that Rewind can reach.
func (p *Supervisor) Extent() (first, last state.Tick) {
	whole := p.wholeLog()
	return whole.first, whole.last
}

// wholeLog is the log with the ticks that have been rewound over.
func (p *Supervisor) wholeLog() *runLog {
	if p.future != nil {
		return p.future
	}
	return &p.log
}

func (p *Supervisor) rewind() {
	whole, began := *p.wholeLog(), p.Now()
	if p.future == nil && p.status.Tick == whole.last {
		whole.final = p.status
	}
	p.future, p.log = &whole, whole.until(min(*p.rewindTo, whole.last))
	p.Tick, p.rewindTo, p.inputLog, p.held, p.events = p.log.last, nil, nil, state.Input{}, nil
	p.seekEndOfLog(func() {
		if p.rewindTo == nil {
			p.AddEvent(shared.RewindEvent, p.Now().Sub(began), "Rewound")
		}
	})
}

// seekEndOfLog restores the log's last checkpoint, and replays the rest.
func (p *Supervisor) seekEndOfLog(then func()) {
	from := p.log.checkpoints[len(p.log.checkpoints)-1]
	if err := p.keeper.Offer(from); err != nil {
		p.fail(err)
		return
	}
	p.sim.Send(simproto.Request{Traps: new(simproto.Traps)})
	p.restore(&from, false, func() {
		p.sim.replay(p.log, &from, func(err error) {
			if err != nil {
				p.fail(err)
				return
			}
			p.present(func() {
				p.resume(p.phase)
				then()
			})
		})
	})
}

// ReplayInput starts a new run of the world as it is now, with the input of the current or last one.
// It pauses where that input ends, and draws the old path as a ghost. No fault strikes it, but its
// Recording has those of the old run.
func (c *Controller) ReplayInput() error {
	return c.loop.Call(func() error {
		p := c.supervisor
		if first, last := p.Extent(); first == last {
			return ErrNoRun
		}
		old, path := p.record(), p.wholeLog().path
		options := Options{
			Place: old.Place, Spawn: old.Spawn, Resume: old.Resume, Storage: old.Storage, Watch: p.options.Watch,
			InputLog: &InputLog{Inputs: old.Inputs, Parks: old.Parks, Until: old.Last}, earlier: newEarlierPlay(old),
		}
		if err := p.start(options); err != nil {
			return err
		}
		p.ghost = newGhost(path)
		return nil
	})
}

// ClearGhost removes the old path.
func (c *Controller) ClearGhost() {
	c.loop.Do(func() {
		c.supervisor.ghost = ghost{}
		c.supervisor.Mark(shared.QAChanged)
	})
}
