package play

import (
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/worker/simproto"
)

func (p *Supervisor) newestRevision() *revision {
	w := p.workspace
	return &revision{world: w.Shown(), folder: w.Folder(), reloads: w.Reloads(), scripts: w.Library().Scripts(w.Shown()), products: w.Library().Products()}
}

func (p *Supervisor) outdated() bool {
	return !p.log.current().matches(p.workspace) && !p.refused.matches(p.workspace) && p.needsConsent() == nil
}

// adoptNewest gives the simulation the world as it is shown. Edits made meanwhile wait for the next turn.
func (p *Supervisor) adoptNewest(sending func(), then func(error)) {
	next, began := p.newestRevision(), p.Now()
	p.adopting = next
	p.sim.adopt(p.log.current(), next, sending, func(answer *simproto.Done, err error) {
		p.adopting = nil
		if err != nil {
			p.refused = next
		} else {
			p.log.adoptions = append(p.log.adoptions, adoption{tick: answer.Status.Tick, revision: next})
			p.noteStatus(answer)
			if !p.workspace.Previewing() {
				p.AddEvent(shared.RevisionEvent, p.Now().Sub(began), "Adopted an edit")
			}
		}
		then(err)
	})
}
