package play

import (
	"slices"

	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// Recording is a run, in enough detail to play it again exactly.
type Recording struct {
	// World is what the run started on, and Folder is where its assets are. Path is a file that holds
	// exactly that world, if there is one.
	World        *world.World
	Folder, Path string
	// Place, Spawn and Resume are the run's PlayOptions.
	Place  string
	Spawn  *world.Spawn
	Resume []byte

	First, Last state.Tick
	Inputs      state.Script
	Revisions   []Revision
	// Faults lists those that struck, each with its tick.
	Faults []fault.Fault
	Policy recovery.Policy
	// Checkpoints lists, in order, those that have been kept.
	Checkpoints []Sealed
	// Digests has an entry for each tick from First to Last; most are empty unless the script asked for them.
	Digests []string
	// Final is the state at Last, if it is known. Failed means that the run ended in Try again.
	Final  *simproto.Status
	Failed bool
}

// Sealed is the checkpoint of a tick.
type Sealed struct {
	Tick   state.Tick
	Sealed []byte
}

// Revision is an edit that took effect once state Tick was complete.
type Revision struct {
	Tick  state.Tick
	World *world.World
}

// Recording returns the current run so far, or else the last.
func (c *Controller) Recording() (*Recording, error) {
	var recording *Recording
	err := c.loop.Call(func() error {
		if len(c.supervisor.log.adoptions) == 0 {
			return ErrNoRun
		}
		recording = c.supervisor.record()
		return nil
	})
	return recording, err
}

// closedLog is the log as it would stand if the run stopped now. It ends at the last state that was shown,
// which in real time may be a tick or two behind the simulation.
func (p *Supervisor) closedLog() runLog {
	log := p.log
	if p.phase.live() && !p.seeking && p.status.Tick < log.last {
		log = log.until(p.status.Tick)
	}
	if p.status != nil && p.status.Tick == log.last {
		log.final = p.status
	}
	log.failed = log.failed || p.phase == Failed
	return log
}

func (p *Supervisor) record() *Recording {
	log, w := p.closedLog(), p.workspace
	r := &Recording{
		World: log.adoptions[0].world, Folder: w.Folder(), Place: p.options.Place, Spawn: p.options.Spawn, Resume: p.options.Resume,
		First: log.first, Last: log.last, Inputs: slices.Clone(log.inputs), Faults: slices.Clone(log.faults),
		Policy: p.Policy, Final: log.final, Failed: log.failed,
	}
	if w.Saved(r.World) {
		r.Path = w.Path()
	}
	for _, adopted := range log.adoptions[1:] {
		r.Revisions = append(r.Revisions, Revision{Tick: adopted.tick, World: adopted.world})
	}
	for _, taken := range log.checkpoints {
		r.Checkpoints = append(r.Checkpoints, Sealed{Tick: state.Tick(taken.Tick), Sealed: taken.Sealed})
	}
	for _, step := range log.path {
		r.Digests = append(r.Digests, step.digest)
	}
	return r
}
