package play

import (
	"slices"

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
	next, preview, began := p.newestRevision(), p.workspace.Previewing(), p.Now()
	p.adopting = next
	p.sim.adopt(p.log.current(), next, sending, func(answer *simproto.Done, err error) {
		p.adopting = nil
		if err != nil {
			p.refused = next
		} else {
			p.log.adoptions = append(p.log.adoptions, adoption{tick: answer.Status.Tick, revision: next, preview: preview})
			p.noteStatus(answer)
			if !p.workspace.Previewing() {
				p.AddEvent(shared.RevisionEvent, p.Now().Sub(began), "Adopted an edit")
			}
		}
		then(err)
	})
}

// previewAbandoned reports whether a pause has seen previews, and the world is again as it was before them.
func (p *Supervisor) previewAbandoned() bool {
	n := p.log.beforePreviews()
	return p.goal == nil && p.options.Room == nil && n < len(p.log.adoptions) && p.log.adoptions[n-1].matches(p.workspace) &&
		len(p.log.checkpoints) > 0 && p.log.checkpoints[0].Source < n
}

// forgetPreviews plays up to the present tick again without them. Adopting the old world would not do: an edited
// prop starts again as authored, and so would not be where it lay.
func (p *Supervisor) forgetPreviews() {
	n := p.log.beforePreviews()
	p.log.adoptions = slices.Clip(p.log.adoptions[:n])
	p.log.checkpoints = shared.Without(p.log.checkpoints, func(kept keptCheckpoint) bool { return kept.Source >= n })
	p.seekEndOfLog(func() {})
}
