package scripts

import (
	"maps"
	"slices"
	"strings"

	"github.com/atelier/atelier/play/state"
)

// Observer is told when script code begins to run, and when it has returned.
type Observer interface {
	Enter(tick state.Tick, call state.ScriptCall)
	Leave()
}

// parkAsLogged parks the objects whose script the input log parks in this tick.
func (s *System) parkAsLogged() {
	if !slices.ContainsFunc(s.Parks, func(park state.Park) bool { return park.Tick == s.kernel.Tick }) {
		return
	}
	for _, in := range sorted(slices.Collect(maps.Values(s.here.instances))) {
		if in.entity != nil && in.parked == nil {
			s.parkIfLogged(in)
		}
	}
}

// parkIfLogged parks an object if the input log parks its script in this tick. A spawned object is parked in any
// later one too, or a spawner could hang the worker again and again.
func (s *System) parkIfLogged(in *instance) (parked bool) {
	for _, park := range s.Parks {
		due := park.Tick == s.kernel.Tick || park.Tick < s.kernel.Tick && strings.HasPrefix(in.id, state.SpawnPrefix)
		if due && park.File == in.program.Path && park.Hash == in.program.Hash {
			at, _ := in.program.Export(park.Hook)
			s.park(in, at, "the script "+park.Cause()+" while it ran for "+park.Object)
			return true
		}
	}
	return false
}
