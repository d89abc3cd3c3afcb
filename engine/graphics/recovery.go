package graphics

import (
	"fmt"

	"github.com/atelier/atelier/engine/internal/child"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/renderproto"
)

// failed replaces a worker that has exited, stalled, lost its device or hung in the compiler.
func (g *Supervisor) failed(how child.Failure) {
	incident := g.injection.Incident(g.Now(), how)
	incident.Graphics, incident.Starting = true, g.Status == Starting
	incident.CheckpointTick, incident.Tick = uint64(g.Tick), uint64(g.Tick)
	g.injection = nil
	g.attempts.Policy = g.Policy
	refusal := g.attempts.Begin(g.Now(), incident)
	g.onFailure()
	if refusal != nil {
		g.AddRecovery(g.attempts.Record())
		g.giveUp(Failed, fmt.Errorf("%w, and %w", how.Cause, refusal))
		return
	}
	g.Restarts++
	g.setStatus(Recovering, nil)
	g.deadline.Set(g.Loop, recovery.AttemptDeadline, func() { g.failAttempt(recovery.ErrDeadline) })
	g.viewport.fallBack()
	g.retire(func() {
		g.attempts.Advance(g.Now())
		g.spawn()
	})
}

func (g *Supervisor) verifyReplacement() {
	g.attempts.Advance(g.Now())
	g.viewport.await(verification{ofWorker: true, done: func(err error) {
		if g.attempts.Phase() != recovery.Verifying {
			return
		}
		if err != nil {
			g.failAttempt(err)
			return
		}
		g.attempts.Advance(g.Now())
		g.deadline.Cancel()
		g.AddRecovery(g.attempts.Record())
		g.setStatus(Ready, nil)
		g.viewport.catchUp()
	}})
}

func (g *Supervisor) failAttempt(cause error) {
	if g.attempts.Phase() != recovery.Idle {
		cause = g.attempts.Fail(g.Now(), cause)
		g.AddRecovery(g.attempts.Record())
	}
	g.giveUp(Failed, cause)
}

var rendererFaults = map[fault.Kind]renderproto.Fault{
	fault.RendererStall: renderproto.Stall,
	fault.DeviceLost:    renderproto.DeviceLost,
	fault.CompileFail:   renderproto.CompileFail,
	fault.CompileHang:   renderproto.CompileHang,
}

// Injecting reports whether an injected fault has yet to show its effect.
func (g *Supervisor) Injecting() bool { return g.injection != nil }

// Inject strikes a renderer that is ready.
func (g *Supervisor) Inject(kind fault.Kind) {
	struck := &child.Injection{Kind: kind, At: g.Now()}
	g.injection = struck
	switch kind {
	case fault.RendererKill:
		g.worker.Kill()
	case fault.DropDelta:
		g.viewport.dropNext = true
		g.viewport.verify(func(err error) {
			if g.injection == struck && err == nil {
				g.survived("A new baseline repaired the gap")
			}
		})
	default:
		g.worker.Send(renderproto.Request{Fault: rendererFaults[kind]})
		// A lost device shows only when something is drawn.
		g.viewport.verify(func(error) {})
	}
}

// survived ends a fault that needed no new worker.
func (g *Supervisor) survived(how string) {
	g.AddSurvival(g.injection.Kind, shared.GraphicsEvent, g.Now().Sub(g.injection.At), how)
	g.injection = nil
}
