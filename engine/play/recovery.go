package play

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/engine/graphics"
	"github.com/atelier/atelier/engine/internal/child"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/simproto"
)

// failed handles a worker that has exited or stalled.
func (p *Supervisor) failed(how child.Failure) {
	incident := p.injection.Incident(p.Now(), how)
	incident.Tick, incident.Starting, incident.InRoom = uint64(p.Tick), p.phase == Starting, p.options.Room != nil
	incident.Overlapping = incident.Overlapping || p.graphics.Status == graphics.Recovering
	if retained := p.keeper.Retained(); retained != nil {
		incident.CheckpointTick = retained.Tick
	} else {
		incident.NoCheckpoint = true
	}
	if p.injection == nil {
		p.AddEvent(shared.FaultEvent, how.Silence, how.Cause.Error())
	} else {
		p.log.faultTookEffect()
	}
	incident.Culprit = p.parkCulprit(how)
	if refusal := p.attempts.Begin(p.Now(), incident); refusal != nil {
		p.AddRecovery(p.attempts.Record())
		p.fail(fmt.Errorf("%w, and %w", how.Cause, refusal))
		return
	}
	if p.phase != Recovering {
		p.deadline.Set(p.Loop, recovery.AttemptDeadline, func() { p.fail(recovery.ErrDeadline) })
		p.setPhase(Recovering)
	}
	p.perform(recovery.Retiring)
}

// GraphicsFailed ends a recovery that the renderer was lost in.
func (p *Supervisor) GraphicsFailed() {
	if p.phase == Recovering {
		p.fail(recovery.ErrOverlap)
	}
}

// fail ends the run's worker and waits for Try again. The last picture stays up.
func (p *Supervisor) fail(cause error) {
	if p.attempts.Phase() != recovery.Idle {
		cause = p.attempts.Fail(p.Now(), cause)
		p.AddRecovery(p.attempts.Record())
	}
	p.deadline.Cancel()
	p.heartbeatTimer.Cancel()
	p.retire(nil)
	p.graphics.EndPreload()
	p.err = cause
	p.setPhase(Failed)
}

func (p *Supervisor) proceed() { p.perform(p.attempts.Advance(p.Now())) }

func (p *Supervisor) proceedUnless(err error) {
	if err != nil {
		p.fail(err)
	} else {
		p.proceed()
	}
}

// perform carries out one phase of a recovery, which ends by calling proceed or fail.
func (p *Supervisor) perform(phase recovery.Phase) {
	p.Mark(shared.PlayChanged)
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

func (p *Supervisor) replace() {
	retained := p.keeper.Retained()
	rollback := p.attempts.Record().Mode == recovery.Rollback
	if rollback {
		p.log = p.log.backTo(retained)
		p.Tick, p.inputLog, p.events = p.log.last, p.inputLog.releasedAfter(p.log.last), nil
		p.dropUndoneEvents()
		p.traps.Postpone()
	}
	if err := p.spawn(); err != nil {
		p.fail(err)
		return
	}
	p.restore(retained, rollback, p.proceed)
}

func (p *Supervisor) restore(from *keptCheckpoint, rollback bool, then func()) {
	start := simproto.Start{Checkpoint: from.Sealed, Rollback: rollback}
	p.startSimulation(p.log.adoptions[from.Source].revision, start, func(*simproto.Done) { then() })
}

// releasedAfter lets go of what is held at a tick, until the log's next entry.
func (s *InputLog) releasedAfter(tick state.Tick) *InputLog {
	if s == nil {
		return nil
	}
	released, past := *s, s.Inputs.Until(tick)
	if rest := s.Inputs[len(past):]; len(rest) == 0 || rest[0].Tick > tick+1 {
		released.Inputs = slices.Concat(past, state.InputLog{{Tick: tick + 1}}, rest)
	}
	return &released
}

func (p *Supervisor) verifyFrame() {
	if p.graphics.Status == graphics.Missing {
		p.proceed()
		return
	}
	replacement := p.sim
	p.graphics.VerifyFrame(func(err error) {
		if p.sim == replacement {
			p.proceedUnless(err)
		}
	})
}

func (p *Supervisor) recovered() {
	record := p.attempts.Record()
	record.FrameVerified = p.graphics.Status != graphics.Missing
	p.AddRecovery(record)
	// A rollback may change the last state, and the log must describe the one that play goes on from.
	p.log.replaceLastDigest(p.digest)
	p.deadline.Cancel()
	p.resume(Recovered)
	if !p.scripted() {
		p.capture()
	}
}
