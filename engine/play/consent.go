package play

import (
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/worker"
	"github.com/atelier/atelier/world"
)

// UnconfinedScripts returns nil unless a world has scripts and this machine cannot confine them. Its error says why not.
func UnconfinedScripts(w *world.World) error {
	if _, err := worker.Confinement(); err != nil && len(w.Scripts()) > 0 {
		return err
	}
	return nil
}

// consent is whether the open world's scripts may run unconfined. The user's own always may.
type consent struct {
	// foreign is set once the world has come from a capsule or been in a room.
	foreign, given bool
}

// needsConsent is why the world as it is shown may not reach a worker yet, or nil.
func (p *Supervisor) needsConsent() error {
	if !p.consent.foreign || p.consent.given {
		return nil
	}
	return UnconfinedScripts(p.workspace.Shown())
}

// AllowScripts lets other people's scripts run unconfined, until another world is opened or a room is joined.
// It answers State.Unconfined.
func (c *Controller) AllowScripts() {
	c.loop.Do(func() {
		p := c.supervisor
		p.consent.given = true
		p.Mark(shared.PlayChanged)
	})
}
