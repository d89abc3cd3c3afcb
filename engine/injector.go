package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/simproto"
)

type armedFault struct {
	id uint64
	fault.Fault
}

// injector strikes faults at their moment. Every trap holds the simulation at its tick, so that any kind
// of fault lands exactly there.
type injector struct {
	*board
	player   *player
	graphics *graphics
	ids      uint64
	armed    []armedFault
	// due holds the faults whose moment has come, in order.
	due   []armedFault
	fired []fault.Fault
	// rearm means that the worker's traps are out of date.
	rearm bool
}

// Inject strikes faults now, or arms them, as far as the first that is refused. One armed before Play waits
// for the run; Stop disarms them all.
func (e *Engine) Inject(faults ...fault.Fault) error {
	return e.call(func() error {
		for _, f := range faults {
			if err := e.injector.arm(f); err != nil {
				return err
			}
		}
		return nil
	})
}

// Disarm withdraws the faults that have not struck.
func (e *Engine) Disarm() { e.do(e.injector.disarm) }

func (i *injector) arm(f fault.Fault) error {
	switch {
	case f.Kind.Help() == "":
		return fmt.Errorf("there is no fault %q", f.Kind)
	case f.When != "" && !slices.Contains(f.When.Values(), string(f.When)):
		return fmt.Errorf("there is no condition %q", f.When)
	case i.player.workspace.history == nil:
		return ErrNoWorld
	case !f.Kind.NeedsPlay() && i.graphics.down() != nil:
		return fmt.Errorf("%s needs a renderer: %w", f.Kind, i.graphics.down())
	case f.Kind.NeedsPlay() && f.Immediate() && (i.player.phase == Stopped || i.player.phase == Failed):
		return ErrNotPlaying
	}
	i.ids++
	if f.Immediate() {
		i.due = append(i.due, armedFault{id: i.ids, Fault: f})
	} else {
		i.armed, i.rearm = append(i.armed, armedFault{id: i.ids, Fault: f}), true
	}
	i.mark(QAChanged)
	return nil
}

func (i *injector) disarm() {
	i.armed, i.due, i.rearm = nil, nil, true
	i.mark(QAChanged)
}

func (i *injector) waiting() []fault.Fault {
	var faults []fault.Fault
	for _, f := range slices.Concat(i.due, i.armed) {
		faults = append(faults, f.Fault)
	}
	return faults
}

// busy reports whether a fault is about to strike, or the graphics are still feeling one.
func (i *injector) busy() bool {
	return (len(i.due) > 0 && i.player.phase != Failed) || i.graphics.sabotage != nil || i.graphics.Status == GraphicsRecovering
}

// release makes armed faults due.
func (i *injector) release(ready func(armedFault) bool) {
	for _, f := range i.armed {
		if ready(f) {
			i.due = append(i.due, f)
		}
	}
	i.armed = without(i.armed, ready)
}

// postpone arms again the faults that were waiting their turn at a tick which a rollback has undone.
func (i *injector) postpone() {
	undone := func(f armedFault) bool { return f.When == "" && !i.reached(f) }
	for _, f := range i.due {
		if undone(f) {
			i.armed = append(i.armed, f)
		}
	}
	slices.SortFunc(i.armed, func(a, b armedFault) int { return cmp.Compare(a.id, b.id) })
	i.due = without(i.due, undone)
}

func (i *injector) sprung(id uint64) {
	at := slices.IndexFunc(i.armed, func(f armedFault) bool { return f.id == id })
	if at < 0 {
		return
	}
	// Faults that share the tick strike in the order they were armed, whichever trap sprang.
	i.release(func(f armedFault) bool { return f.id == id || i.reached(f) })
	i.rearm = true
}

func (i *injector) reached(f armedFault) bool { return f.When == "" && f.From() <= i.tick }

func (i *injector) advance() {
	p := i.player
	ready := p.phase.live() && !p.seeking
	if ready && p.running == nil {
		i.release(i.reached)
	}
	for len(i.due) > 0 && i.mayStrike(i.due[0].Fault) {
		f := i.due[0].Fault
		i.due = i.due[1:]
		i.strike(f, simproto.Stall)
	}
	if ready && i.rearm && p.sabotage == nil {
		i.rearm = false
		p.sim.Send(simproto.Request{Traps: &simproto.Traps{Armed: i.traps()}})
		if p.running == nil && len(i.armed) > 0 {
			// A trap whose condition already holds must be heard of before the next tick is made.
			p.pauseWorker()
		}
	}
}

func (i *injector) traps() []simproto.Trap {
	var traps []simproto.Trap
	for _, f := range i.armed {
		if f.When != fault.Revising {
			traps = append(traps, simproto.Trap{ID: f.id, Tick: f.From(), Condition: state.Condition(f.When), Effect: simproto.Hold})
		}
	}
	return traps
}

func (i *injector) mayStrike(f fault.Fault) bool {
	p, g := i.player, i.graphics
	simulationFree := p.phase.live() && !p.seeking && p.sabotage == nil && p.afterScene == nil
	graphicsFree := g.sabotage == nil && g.Status != GraphicsRecovering
	switch {
	case !f.Immediate() && (!simulationFree || (p.running != nil && p.running.Fast)):
		return false
	case !f.Kind.NeedsPlay():
		return graphicsFree && g.Status != GraphicsStarting
	case p.script != nil && !f.Immediate():
		// A drill's faults take turns, so that its result does not depend on the machine's speed.
		return graphicsFree && p.adopting == nil
	}
	return simulationFree
}

// revising strikes the faults that were waiting for an edit to be prepared.
func (i *injector) revising() {
	at := slices.IndexFunc(i.armed, func(f armedFault) bool { return f.When == fault.Revising && f.From() <= i.tick })
	if at < 0 || i.player.sabotage != nil {
		return
	}
	f := i.armed[at]
	i.armed = without(i.armed, func(other armedFault) bool { return other.id == f.id })
	if f.Kind.NeedsPlay() {
		i.strike(f.Fault, simproto.StallInAdopt)
	} else {
		i.due = append(i.due, f)
	}
}

func (i *injector) strike(f fault.Fault, stall simproto.Effect) {
	i.mark(QAChanged)
	if cause := i.graphics.down(); cause != nil && !f.Kind.NeedsPlay() {
		i.complain("Cannot inject "+string(f.Kind), cause)
		return
	}
	fired := fault.Fault{Kind: f.Kind, Tick: new(uint64(i.tick))}
	if f.When == fault.Revising {
		fired.When = fault.Revising
	}
	i.fired = append(i.fired, fired)
	if i.player.phase.Active() {
		i.player.log.faults = append(i.player.log.faults, fired)
	}
	i.note(FaultEvent, 0, "Injected "+string(f.Kind))
	if f.Kind.NeedsPlay() {
		i.player.strike(f.Kind, stall)
	} else {
		i.graphics.strike(f.Kind)
	}
}

// strike injects a fault into a live simulation.
func (p *player) strike(kind fault.Kind, stall simproto.Effect) {
	spring := func(effect simproto.Effect) {
		p.sim.Send(simproto.Request{Traps: &simproto.Traps{Armed: []simproto.Trap{{Effect: effect}}}})
	}
	switch kind {
	case fault.CorruptCheckpoint:
		if retained := p.keeper.Retained(); retained != nil {
			retained.Sealed = slices.Clone(retained.Sealed)
			retained.Sealed[len(retained.Sealed)/2]++
		}
		return
	case fault.WithholdAck:
		p.startWithholding()
		return
	case fault.Stall:
		spring(stall)
	case fault.Crash:
		spring(simproto.Crash)
	case fault.Freeze:
		p.sim.Freeze()
	default:
		p.sim.Kill()
	}
	p.sabotage = &sabotage{kind: kind, at: p.now()}
}

// withholding is the withhold-ack fault, from when it strikes until the acknowledgement is let through.
type withholding struct{ release alarm }

func (p *player) startWithholding() {
	if p.withholding != nil {
		return
	}
	p.withholding = new(withholding)
	if p.running == nil {
		// A paused simulation sends a frame only when asked to pause again.
		p.sim.pause(p.rested)
	}
}

// withhold reports whether it has kept an acknowledgement, to send later.
func (p *player) withhold(ack presentation.Ack) bool {
	held := p.withholding
	if held == nil {
		return false
	}
	delay := p.policy.Watchdog + p.policy.Watchdog/4
	held.release.set(p.loop, delay, func() {
		if p.withholding == held {
			p.withholding = nil
			p.sim.Send(simproto.Request{Ack: &ack})
			p.outlive(fault.WithholdAck, RecoveryEvent, delay, "The withheld acknowledgement was sent, with no false alarm")
		}
	})
	return true
}
