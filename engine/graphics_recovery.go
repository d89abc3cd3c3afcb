package engine

import (
	"fmt"
	"time"

	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/worker/renderproto"
)

// sabotage is an injected fault whose effect has yet to be seen.
type sabotage struct {
	kind fault.Kind
	at   time.Time
}

// incident describes a failure, by the name of the injected fault if one is behind it.
func (s *sabotage) incident(now time.Time, lost failure) recovery.Incident {
	if s == nil {
		return recovery.Incident{Fault: lost.name, Detect: lost.silence}
	}
	return recovery.Incident{Fault: string(s.kind), Detect: now.Sub(s.at)}
}

// lost replaces a worker that has exited, stalled, lost its device or hung in the compiler.
func (g *graphics) lost(how failure) {
	incident := g.sabotage.incident(g.now(), how)
	incident.Graphics, incident.Starting = true, g.Status == GraphicsStarting
	incident.CheckpointTick, incident.Tick = uint64(g.tick), uint64(g.tick)
	g.sabotage = nil
	g.supervisor.Policy = g.policy
	refusal := g.supervisor.Begin(g.now(), incident)
	g.onIncident()
	if refusal != nil {
		g.account(g.supervisor.Record())
		g.giveUp(GraphicsFailed, fmt.Errorf("%w, and %w", how.cause, refusal))
		return
	}
	g.Restarts++
	g.setStatus(GraphicsRecovering, nil)
	g.deadline.set(g.loop, recovery.AttemptDeadline, func() { g.failAttempt(recovery.ErrDeadline) })
	g.viewport.fallBack()
	g.retire(func() {
		g.supervisor.Advance(g.now())
		g.spawn()
	})
}

func (g *graphics) verifyReplacement() {
	g.supervisor.Advance(g.now())
	g.viewport.await(verification{ofWorker: true, done: func(err error) {
		if g.supervisor.Phase() != recovery.Verifying {
			return
		}
		if err != nil {
			g.failAttempt(err)
			return
		}
		g.supervisor.Advance(g.now())
		g.deadline.cancel()
		g.account(g.supervisor.Record())
		g.setStatus(GraphicsReady, nil)
		g.viewport.catchUp()
	}})
}

func (g *graphics) failAttempt(cause error) {
	if g.supervisor.Phase() != recovery.Idle {
		cause = g.supervisor.Fail(g.now(), cause)
		g.account(g.supervisor.Record())
	}
	g.giveUp(GraphicsFailed, cause)
}

var rendererFaults = map[fault.Kind]renderproto.Fault{
	fault.RendererStall: renderproto.Stall,
	fault.DeviceLost:    renderproto.DeviceLost,
	fault.CompileFail:   renderproto.CompileFail,
	fault.CompileHang:   renderproto.CompileHang,
}

// strike injects a fault into a renderer that is ready.
func (g *graphics) strike(kind fault.Kind) {
	struck := &sabotage{kind: kind, at: g.now()}
	g.sabotage = struck
	switch kind {
	case fault.RendererKill:
		g.worker.Kill()
	case fault.DropDelta:
		g.viewport.dropNext = true
		g.viewport.verify(func(err error) {
			if g.sabotage == struck && err == nil {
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
func (g *graphics) survived(how string) {
	g.outlive(g.sabotage.kind, GraphicsEvent, g.now().Sub(g.sabotage.at), how)
	g.sabotage = nil
}
