package play

import (
	"fmt"
	"slices"

	"github.com/atelier/atelier/engine/internal/child"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker"
)

// parkCulprit logs the parking of the script that brought the worker down, and returns its file, if one did.
//
// A script that was merely running is not blamed for a kill from outside or a tick that is slow as a whole: that
// would change the play. It becomes a suspect, and is parked if the same tick fails in it again.
func (p *Supervisor) parkCulprit(how child.Failure) (file string) {
	if p.injection != nil || p.sim == nil {
		return ""
	}
	tick, call, running := p.sim.marker.Running()
	park := state.Park{Tick: tick, ScriptCall: call, Crashed: how.Exited}
	alike := func(other state.Park) bool {
		return other.Tick == tick && other.File == call.File && other.Hash == call.Hash
	}
	// A tick in the log was once completed with this script, and has to replay as it was.
	if !running || tick <= p.log.last || slices.ContainsFunc(p.log.parks, alike) {
		return ""
	}
	switch {
	case alike(p.suspect):
		p.attempts.Refund()
	case !how.Stuck && !worker.Crashed(how.Cause):
		p.suspect = park
		return ""
	}
	p.suspect, p.log.parks = state.Park{}, append(slices.Clip(p.log.parks), park)
	if p.future != nil && tick > p.future.last {
		p.future.parks = p.log.parks
	}
	p.AddEvent(shared.FaultEvent, 0, fmt.Sprintf("Parking %s, which %s", call.File, park.Cause()))
	return call.File
}
