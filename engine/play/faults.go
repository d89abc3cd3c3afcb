package play

import (
	"slices"

	"github.com/atelier/atelier/engine/internal/child"
	"github.com/atelier/atelier/engine/loop"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/worker/simproto"
)

// Injector is what a run needs of the part that injects faults. Its methods are called on the loop.
type Injector interface {
	// BeginRun forgets the faults that struck the last run, and Disarm those that have yet to strike.
	BeginRun()
	Disarm()
	// Rearm says that a new or rewound simulation has no traps.
	Rearm()
	// Sprung says that the simulation has paused at a trap.
	Sprung(id uint64)
	// Revising says that an edit is about to be sent.
	Revising()
	// Postpone says that a rollback has undone some ticks.
	Postpone()
	// Busy reports whether a fast run should wait for a fault to play out.
	Busy() bool
}

// SetInjector must be called before the first run.
func (p *Supervisor) SetInjector(injector Injector) { p.traps = injector }

// Activity is what the run is doing, as far as it decides when a fault may strike.
type Activity struct {
	Phase Phase
	// Ready means that there is a simulation at the run's last tick.
	Ready bool
	// Ticking is set while it runs, and Fast if it runs without waiting for the clock.
	Ticking, Fast bool
	// Injecting means that an injected fault has yet to show its effect.
	Injecting bool
	// Presenting and Adopting mean that a first scene, or an edit, is on its way.
	Presenting, Adopting bool
	// Scripted means that the run was started with an InputLog.
	Scripted bool
}

// Activity returns what the run is doing.
func (p *Supervisor) Activity() Activity {
	return Activity{
		Phase: p.phase, Ready: p.phase.live() && !p.seeking, Ticking: p.running != nil, Fast: p.running != nil && p.running.Fast,
		Injecting: p.injection != nil, Presenting: p.afterScene != nil, Adopting: p.adopting != nil, Scripted: p.inputLog != nil,
	}
}

// SetTraps replaces the traps of a simulation that is ready. With check set, a paused one is asked at once whether
// any is due.
func (p *Supervisor) SetTraps(traps []simproto.Trap, check bool) {
	p.sim.Send(simproto.Request{Traps: &simproto.Traps{Armed: traps}})
	if check && p.running == nil {
		p.pauseWorker()
	}
}

// LogFault records a fault that struck either worker, if there is a run.
func (p *Supervisor) LogFault(fired fault.Fault) {
	if p.phase.Active() {
		p.log.faults = append(p.log.faults, fired)
	}
	if p.future != nil {
		p.future.faults = inTickOrder(p.future.faults, []fault.Fault{fired})
	}
}

// Inject strikes a live simulation.
func (p *Supervisor) Inject(f fault.Fault) {
	spring := func(effect simproto.Effect) {
		p.sim.Send(simproto.Request{Traps: &simproto.Traps{Armed: []simproto.Trap{{Effect: effect}}}})
	}
	switch f.Kind {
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
		if f.When == fault.Revising {
			spring(simproto.StallInAdopt)
		} else {
			spring(simproto.Stall)
		}
	case fault.Crash:
		spring(simproto.Crash)
	case fault.Freeze:
		p.sim.Freeze()
	default:
		p.sim.Kill()
	}
	p.injection = &child.Injection{Kind: f.Kind, At: p.Now(), Overlapping: f.When == fault.Recovering}
}

// withholding is the withhold-ack fault, from when it strikes until the acknowledgement is let through.
type withholding struct{ release loop.Timer }

func (p *Supervisor) startWithholding() {
	if p.withholding != nil {
		return
	}
	p.withholding = new(withholding)
	if p.running == nil {
		// A paused simulation sends a frame only when asked to pause again.
		p.sim.pause(p.noteStatus)
	}
}

// withhold reports whether it has kept an acknowledgement, to send later.
func (p *Supervisor) withhold(ack presentation.Ack) bool {
	held := p.withholding
	if held == nil {
		return false
	}
	delay := p.Policy.Watchdog + p.Policy.Watchdog/4
	held.release.Set(p.Loop, delay, func() {
		if p.withholding == held {
			p.withholding = nil
			p.sim.Send(simproto.Request{Ack: &ack})
			p.AddSurvival(fault.WithholdAck, shared.RecoveryEvent, delay, "The withheld acknowledgement was sent, with no false alarm")
		}
	})
	return true
}
