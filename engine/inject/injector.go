package inject

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atelier/atelier/engine/document"
	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
)

type armedFault struct {
	id uint64
	fault.Fault
}

// Injector strikes faults at their moment. Every trap holds the simulation at its tick, so that any kind
// of fault lands exactly there. It is used on the loop only.
type Injector struct {
	*shared.Shared
	workspace  *document.Workspace
	simulation *play.Supervisor
	graphics   *graphics.Supervisor
	ids        uint64
	armed      []armedFault
	// due holds the faults whose moment has come, in order.
	due   []armedFault
	fired []fault.Fault
	// stale means that the worker's traps are out of date.
	stale bool
}

func (i *Injector) arm(f fault.Fault) error {
	switch {
	case f.Kind.Help() == "":
		return fmt.Errorf("there is no fault %q", f.Kind)
	case f.When != "" && !slices.Contains(f.When.Values(), string(f.When)):
		return fmt.Errorf("there is no condition %q", f.When)
	case i.workspace.Ready() != nil:
		return i.workspace.Ready()
	case !f.Kind.NeedsPlay() && i.graphics.Unavailable() != nil:
		return fmt.Errorf("%s needs a renderer: %w", f.Kind, i.graphics.Unavailable())
	case f.Kind.NeedsPlay() && f.Immediate() && (i.simulation.Activity().Phase == play.Stopped || i.simulation.Activity().Phase == play.Failed):
		return play.ErrNotPlaying
	}
	i.ids++
	if f.Immediate() {
		i.due = append(i.due, armedFault{id: i.ids, Fault: f})
	} else {
		i.armed, i.stale = append(i.armed, armedFault{id: i.ids, Fault: f}), true
	}
	i.Mark(shared.QAChanged)
	return nil
}

// BeginRun forgets the faults that struck the last run.
func (i *Injector) BeginRun() { i.fired = nil }

// Rearm has the traps sent to the simulation again.
func (i *Injector) Rearm() { i.stale = true }

// Fired lists the faults of this run that have struck, each with its tick.
func (i *Injector) Fired() []fault.Fault { return i.fired }

// Disarm withdraws the faults that have not struck.
func (i *Injector) Disarm() {
	i.armed, i.due, i.stale = nil, nil, true
	i.Mark(shared.QAChanged)
}

// Armed lists the faults that have yet to strike.
func (i *Injector) Armed() []fault.Fault {
	var faults []fault.Fault
	for _, f := range slices.Concat(i.due, i.armed) {
		faults = append(faults, f.Fault)
	}
	return faults
}

// Busy reports whether a fault is about to strike, or the graphics have yet to recover from one.
func (i *Injector) Busy() bool {
	return (len(i.due) > 0 && i.simulation.Activity().Phase != play.Failed) || i.graphics.Injecting() || i.graphics.Status == graphics.Recovering
}

// release makes armed faults due.
func (i *Injector) release(ready func(armedFault) bool) {
	for _, f := range i.armed {
		if ready(f) {
			i.due = append(i.due, f)
		}
	}
	i.armed = shared.Without(i.armed, ready)
}

// Postpone arms again the faults that were waiting their turn at a tick which a rollback has undone.
func (i *Injector) Postpone() {
	undone := func(f armedFault) bool { return f.When == "" && !i.reached(f) }
	for _, f := range i.due {
		if undone(f) {
			i.armed = append(i.armed, f)
		}
	}
	slices.SortFunc(i.armed, func(a, b armedFault) int { return cmp.Compare(a.id, b.id) })
	i.due = shared.Without(i.due, undone)
}

// Sprung makes a trap's fault due.
func (i *Injector) Sprung(id uint64) {
	at := slices.IndexFunc(i.armed, func(f armedFault) bool { return f.id == id })
	if at < 0 {
		return
	}
	// Faults that share the tick strike in the order they were armed, whichever trap sprang.
	i.release(func(f armedFault) bool { return f.id == id || i.reached(f) })
	i.stale = true
}

func (i *Injector) reached(f armedFault) bool { return f.When == "" && f.From() <= i.Tick }

// Advance strikes the faults that are due, and keeps the simulation's traps up to date.
func (i *Injector) Advance() {
	run := i.simulation.Activity()
	if run.Ready && !run.Ticking {
		i.release(i.reached)
	}
	for len(i.due) > 0 && i.mayStrike(i.due[0].Fault) {
		f := i.due[0].Fault
		i.due = i.due[1:]
		i.strike(f)
	}
	if f, found := i.take(i.overlaps); found {
		i.strike(f.Fault)
	}
	if run.Ready && i.stale && !i.simulation.Activity().Injecting {
		i.stale = false
		// A trap whose condition already holds must be heard of before the next tick is made.
		i.simulation.SetTraps(i.traps(), len(i.armed) > 0)
	}
}

func (i *Injector) traps() []simproto.Trap {
	var traps []simproto.Trap
	for _, f := range i.armed {
		if f.When != fault.Revising && f.When != fault.Recovering {
			traps = append(traps, simproto.Trap{ID: f.id, Tick: f.From(), Condition: state.Condition(f.When), Effect: simproto.Hold})
		}
	}
	return traps
}

func (i *Injector) mayStrike(f fault.Fault) bool {
	run, g := i.simulation.Activity(), i.graphics
	simulationFree := run.Ready && !run.Injecting && !run.Presenting
	graphicsFree := !g.Injecting() && g.Status != graphics.Recovering
	switch {
	case !f.Immediate() && (!simulationFree || run.Fast):
		return false
	case !f.Kind.NeedsPlay():
		return graphicsFree && g.Status != graphics.Starting
	case run.Scripted && !f.Immediate():
		// A drill's faults take turns, so that its result does not depend on the machine's speed.
		return graphicsFree && !run.Adopting
	}
	return simulationFree
}

// take disarms and returns the first fault that is wanted.
func (i *Injector) take(wanted func(armedFault) bool) (taken armedFault, found bool) {
	at := slices.IndexFunc(i.armed, wanted)
	if at < 0 {
		return taken, false
	}
	taken = i.armed[at]
	i.armed = shared.Without(i.armed, func(f armedFault) bool { return f.id == taken.id })
	return taken, true
}

// overlaps reports whether a fault waits for the other worker's recovery, and that is under way.
func (i *Injector) overlaps(f armedFault) bool {
	if f.When != fault.Recovering || f.From() > i.Tick {
		return false
	}
	run := i.simulation.Activity()
	if f.Kind.NeedsPlay() {
		return i.graphics.Status == graphics.Recovering && run.Ready && !run.Injecting
	}
	return run.Phase == play.Recovering && i.graphics.Status == graphics.Ready && !i.graphics.Injecting()
}

// Revising strikes a fault that was waiting for an edit to be prepared.
func (i *Injector) Revising() {
	if i.simulation.Activity().Injecting {
		return
	}
	switch f, found := i.take(func(f armedFault) bool { return f.When == fault.Revising && f.From() <= i.Tick }); {
	case found && f.Kind.NeedsPlay():
		i.strike(f.Fault)
	case found:
		i.due = append(i.due, f)
	}
}

func (i *Injector) strike(f fault.Fault) {
	i.Mark(shared.QAChanged)
	if cause := i.graphics.Unavailable(); cause != nil && !f.Kind.NeedsPlay() {
		i.NotifyError("Cannot inject "+string(f.Kind), cause)
		return
	}
	fired := fault.Fault{Kind: f.Kind, Tick: new(uint64(i.Tick))}
	if f.When == fault.Revising || f.When == fault.Recovering {
		fired.When = f.When
	}
	i.fired = append(i.fired, fired)
	i.simulation.LogFault(fired)
	i.AddEvent(shared.FaultEvent, 0, "Injected "+string(f.Kind))
	if f.Kind.NeedsPlay() {
		i.simulation.Inject(f)
	} else {
		i.graphics.Inject(f.Kind)
	}
}
