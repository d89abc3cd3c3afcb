package engine

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
)

// lost answers a worker that has exited or stalled.
func (p *player) lost(how failure) {
	incident := p.sabotage.incident(p.now(), how)
	incident.Tick, incident.Starting, incident.InRoom = uint64(p.tick), p.phase == Starting, p.options.Room != nil
	incident.Overlapping = p.graphics.Status == GraphicsRecovering
	if retained := p.keeper.Retained(); retained != nil {
		incident.CheckpointTick = retained.Tick
	} else {
		incident.NoCheckpoint = true
	}
	if p.sabotage == nil {
		p.note(FaultEvent, how.silence, how.cause.Error())
	}
	if refusal := p.supervisor.Begin(p.now(), incident); refusal != nil {
		p.account(p.supervisor.Record())
		p.fail(fmt.Errorf("%w, and %w", how.cause, refusal))
		return
	}
	if p.phase != Recovering {
		p.deadline.set(p.loop, recovery.AttemptDeadline, func() { p.fail(recovery.ErrDeadline) })
		p.setPhase(Recovering)
	}
	p.perform(recovery.Retiring)
}

func (p *player) graphicsFailed() {
	if p.phase == Recovering {
		p.fail(recovery.ErrOverlap)
	}
}

// fail ends the run's worker and waits for Try again. The last picture stays up.
func (p *player) fail(cause error) {
	if p.supervisor.Phase() != recovery.Idle {
		cause = p.supervisor.Fail(p.now(), cause)
		p.account(p.supervisor.Record())
	}
	p.deadline.cancel()
	p.pulse.cancel()
	p.retire(nil)
	p.graphics.coolDown()
	p.err = cause
	p.setPhase(Failed)
}

func (p *player) proceed() { p.perform(p.supervisor.Advance(p.now())) }

func (p *player) proceedUnless(err error) {
	if err != nil {
		p.fail(err)
	} else {
		p.proceed()
	}
}

// perform carries out one phase of a recovery, which ends by calling proceed or fail.
func (p *player) perform(phase recovery.Phase) {
	p.mark(PlayChanged)
	switch phase {
	case recovery.Retiring:
		p.retire(p.proceed)
	case recovery.Restoring:
		p.replace()
	case recovery.Replaying:
		p.sim.replay(p.log, p.keeper.Retained(), p.proceedUnless)
	case recovery.Adopting:
		if p.outdated() {
			p.adoptNewest(func() {}, p.proceedUnless)
		} else {
			p.proceed()
		}
	case recovery.Rejoining:
		p.joinRoom(p.proceed)
	case recovery.Presenting:
		p.present(p.proceed)
	case recovery.Verifying:
		p.verifyFrame()
	case recovery.Idle:
		p.recovered()
	}
}

func (p *player) replace() {
	retained := p.keeper.Retained()
	rollback := p.supervisor.Record().Mode == recovery.Rollback
	if rollback {
		p.log = p.log.backTo(retained)
		p.tick, p.script, p.events = p.log.last, p.script.releasedAfter(p.log.last), nil
		p.traps.postpone()
	}
	if err := p.spawn(); err != nil {
		p.fail(err)
		return
	}
	p.restore(retained, rollback, p.proceed)
}

func (p *player) restore(from *point, rollback bool, then func()) {
	start := simproto.Start{Checkpoint: from.Sealed, Rollback: rollback}
	p.startSimulation(p.log.adoptions[from.Source].revision, start, func(*simproto.Done) { then() })
}

// releasedAfter lets go of what is held at a tick, until the script's next entry.
func (s *Script) releasedAfter(tick state.Tick) *Script {
	if s == nil {
		return nil
	}
	released, past := *s, s.Inputs.Until(tick)
	if rest := s.Inputs[len(past):]; len(rest) == 0 || rest[0].Tick > tick+1 {
		released.Inputs = slices.Concat(past, state.Script{{Tick: tick + 1}}, rest)
	}
	return &released
}

func (p *player) verifyFrame() {
	if p.graphics.Status == GraphicsMissing {
		p.proceed()
		return
	}
	replacement := p.sim
	p.graphics.viewport.verify(func(err error) {
		if p.sim == replacement {
			p.proceedUnless(err)
		}
	})
}

func (p *player) recovered() {
	record := p.supervisor.Record()
	record.FrameVerified = p.graphics.Status != GraphicsMissing
	p.account(record)
	// Digests then tell of the state that play goes on from, not of the one that was lost.
	p.log.restate(p.digest)
	p.deadline.cancel()
	p.resume(Recovered)
	if !p.scripted() {
		p.capture()
	}
}
