package play

import (
	"cmp"
	"slices"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/shared"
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
	// Place, Spawn and Resume are the run's Options.
	Place  string
	Spawn  *world.Spawn
	Resume []byte
	// Scripts and Storage are as the run found them. Parked lists each time that a script was.
	Scripts scriptfile.Set
	Storage state.Storage
	Parked  []state.Parked
	// Products is what the generators had made when the run started.
	Products product.Set

	First, Last state.Tick
	Inputs      state.InputLog
	Parks       []state.Park
	Revisions   []Revision
	// Faults lists those that struck, each with its tick.
	Faults []fault.Fault
	Policy recovery.Policy
	// Falls lists those of the ticks played. Unplayed is set if the input goes on past those ticks.
	Falls    []Fall
	Unplayed bool
	// Checkpoints lists, in order, those that have been kept.
	Checkpoints []Sealed
	// Digests has an entry for each tick played, from First; most are empty unless the InputLog asked for them.
	Digests []string
	// Sounds has what was heard in each tick after First, if the InputLog asked for it.
	Sounds []state.Soundscape
	// Final is the state at Last, if it is known. Err says why the run ended in Try again, if it did.
	Final *simproto.Status
	Err   error
}

// Sealed is the checkpoint of a tick.
type Sealed struct {
	Tick   state.Tick
	Sealed []byte
}

// Revision is an edit that took effect once state Tick was complete.
type Revision struct {
	Tick     state.Tick
	World    *world.World
	Scripts  scriptfile.Set
	Products product.Set
}

// Recording returns the current run, or else the last. It includes the ticks that have been rewound over, and
// those of an InputLog that have yet to be played.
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
	if p.future != nil && p.phase != Failed {
		return *p.future
	}
	log := p.log
	if p.phase.live() && !p.seeking && p.status.Tick < log.last {
		log = log.until(p.status.Tick)
		log.planned = p.log.planned
	}
	if p.status != nil && p.status.Tick == log.last {
		log.final = p.status
	}
	if p.phase.Active() {
		log.err = cmp.Or(p.err, p.graphicsErr())
	}
	return log
}

// graphicsErr says why the renderer was given up during this run, if it was.
func (p *Supervisor) graphicsErr() error {
	if p.graphics.Status == graphics.Failed && slices.ContainsFunc(p.Recoveries, func(r recovery.Record) bool { return r.Graphics }) {
		return p.graphics.Err
	}
	return nil
}

func (p *Supervisor) record() *Recording {
	log, w := p.closedLog(), p.workspace
	r := &Recording{
		World: log.adoptions[0].world, Folder: w.Folder(), Place: p.options.Place, Spawn: p.options.Spawn, Resume: p.options.Resume,
		First: log.first, Last: log.last, Inputs: slices.Clone(log.inputs), Faults: slices.Clone(log.faults),
		Policy: p.Policy, Final: log.final, Err: log.err, Falls: fallsIn(log.events),
		Scripts: log.adoptions[0].scripts, Storage: p.options.Storage, Parked: slices.Clone(log.parked),
	}
	if r.Products = log.adoptions[0].products; w.Saved(r.World) {
		r.Path = w.Path()
	}
	for _, adopted := range log.adoptions[1:] {
		r.Revisions = append(r.Revisions, Revision{Tick: adopted.tick, World: adopted.world, Scripts: adopted.scripts, Products: adopted.products})
	}
	for _, taken := range log.checkpoints {
		r.Checkpoints = append(r.Checkpoints, Sealed{Tick: state.Tick(taken.Tick), Sealed: taken.Sealed})
	}
	for _, step := range log.path {
		if r.Digests = append(r.Digests, step.digest); step.sound != nil {
			r.Sounds = append(r.Sounds, *step.sound)
		}
	}
	if planned := log.planned; planned != nil && r.Err == nil && r.Last < planned.Until {
		r.Last, r.Inputs, r.Final, r.Unplayed = planned.Until, planned.Inputs.Until(planned.Until), nil, true
	}
	r.Parks = shared.Without(log.parks, func(park state.Park) bool { return park.Tick > r.Last })
	log.earlier.addTo(r)
	return r
}

// earlierPlay is what a replay of a run's input does not repeat: its faults, and any failure that they led to.
type earlierPlay struct {
	faults   []fault.Fault
	attempts int
	last     state.Tick
	err      error
}

func newEarlierPlay(r *Recording) *earlierPlay {
	if len(r.Faults) == 0 {
		return nil
	}
	e := &earlierPlay{attempts: r.Policy.Attempts, last: r.Last, err: r.Err}
	for _, f := range r.Faults {
		// The replay makes no edit for a fault to wait for.
		if f.When == fault.Revising {
			f.When = ""
		}
		e.faults = append(e.faults, f)
	}
	return e
}

// addTo puts the faults into the replay's recording. A replay that has itself failed stands alone.
func (e *earlierPlay) addTo(r *Recording) {
	if e == nil || r.Err != nil {
		return
	}
	faults := e.faults
	if e.err != nil && r.Last == e.last && len(r.Faults) == 0 {
		r.Faults, r.Policy.Attempts, r.Final, r.Err = slices.Clone(faults), e.attempts, nil, e.err
		return
	}
	if e.err != nil {
		faults = faults[:len(faults)-1] // The fault that ended the earlier play would cut this one short.
	}
	faults = shared.Without(faults, func(f fault.Fault) bool { return *f.Tick > uint64(r.Last) })
	r.Faults = inTickOrder(faults, r.Faults)
	r.Policy.Attempts = max(r.Policy.Attempts, len(r.Faults))
}
