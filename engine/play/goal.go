package play

import (
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
)

func (p *Supervisor) scripted() bool { return p.inputLog != nil && p.Tick < p.inputLog.Until }

func (p *Supervisor) realTime() *simproto.Run {
	if p.scripted() {
		return &simproto.Run{Until: p.inputLog.Until}
	}
	return new(simproto.Run)
}

// InRealTime reports whether the run ticks by the clock.
func (p *Supervisor) InRealTime() bool { return p.phase == Running && p.goal != nil && !p.goal.Fast }

func (p *Supervisor) setGoal(goal *simproto.Run) {
	if p.goal = goal; goal == nil {
		p.setPhase(Paused)
		return
	}
	goal.Digests = p.inputLog != nil && p.inputLog.Digests
	goal.Sounds = p.inputLog != nil && p.inputLog.Sounds
	p.setPhase(Running)
}

// Advance sends a live worker any change of the document or the goal.
func (p *Supervisor) Advance() {
	if p.phase.Active() && p.workspace.Building() && p.needsConsent() == nil {
		p.workspace.AllowScripts()
	}
	if p.phase == Starting && p.sim == nil {
		p.launch()
	}
	if !p.phase.live() || p.seeking || p.afterScene != nil {
		return
	}
	if p.rewindTo != nil || p.previewAbandoned() {
		p.sendGoal(nil)
		switch {
		case p.running != nil || p.pauses > 0 || p.adopting != nil || p.injection != nil:
		case p.rewindTo != nil:
			p.rewind()
		default:
			p.forgetPreviews()
		}
		return
	}
	// An edit and the products that it needs are adopted together, so that the tick does not depend on the builds' order.
	if p.adopting == nil && !p.workspace.Building() && p.outdated() {
		p.adoptNewest(p.traps.Revising, func(err error) {
			if err != nil {
				p.NotifyError("Play goes on without the last edit", err)
			}
		})
	}
	switch {
	case p.goal == nil && p.followsRoom():
		p.sendGoal(followRoom)
	case p.running != nil || p.goal == nil:
		p.sendGoal(p.goal)
	case p.injection == nil && (!p.goal.Fast || (p.adopting == nil && !p.workspace.Building() && !p.traps.Busy())):
		p.sendGoal(p.goal)
	}
	place, current, models := p.status.Place, p.log.current(), p.status.Scripts.Preload
	if place != p.preloadedFor || current != p.preloadedIn || len(models) != p.preloadedModels {
		p.preloadedFor, p.preloadedIn, p.preloadedModels = place, current, len(models)
		p.graphics.Preload(current.world, place, models, p.workspace.Library())
	}
}

// sendGoal gives the worker a goal, if it has another.
func (p *Supervisor) sendGoal(goal *simproto.Run) {
	switch {
	case p.pauses > 0 || goal == p.running:
	case goal == nil:
		p.pauseWorker()
	default:
		p.running = goal
		p.sendInput()
		p.sim.run(*goal, func(answer *simproto.Done) { p.ran(goal, answer) })
	}
}

func (p *Supervisor) pauseWorker() {
	p.pauses++
	p.sim.pause(func(*simproto.Done) { p.pauses-- })
}

func (p *Supervisor) ran(goal *simproto.Run, answer *simproto.Done) {
	if p.running == goal {
		p.running = nil
	}
	p.noteStatus(answer)
	if err := refusal(answer); err != nil {
		p.fail(err)
	} else if p.goal == goal && goal.Until != 0 && answer.Status.Tick >= goal.Until {
		p.setGoal(nil)
	}
}

func (p *Supervisor) noteStatus(answer *simproto.Done) {
	p.status, p.digest, p.scenePending = &answer.Status, answer.Digest, true
	p.Mark(shared.Ticked | shared.PlayChanged)
}

func (p *Supervisor) sendInput() {
	if p.running != nil {
		p.sequence++
		p.sim.Send(simproto.Request{Input: &simproto.Input{Sequence: p.sequence, Input: p.held}})
	}
}

func (p *Supervisor) heartbeat() {
	if p.phase.live() && !p.seeking {
		if p.held != (state.Input{}) {
			p.sendInput()
		}
		if !p.scripted() && p.uncaptured() {
			p.capture()
		}
	}
	p.heartbeatTimer.Set(p.Loop, heartbeatInterval, p.heartbeat)
}
