// Package drill runs scripted plays, with faults and expectations, through the engine and real workers.
package drill

import (
	"time"

	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
)

func policyOf(d *drillfile.Drill) recovery.Policy {
	return recovery.Policy{Watchdog: time.Duration(d.WatchdogMs) * time.Millisecond, Attempts: d.Attempts, Resume: d.Resume}
}

// playOptions starts the drill's run, paused at tick 0.
func playOptions(d *drillfile.Drill, digests bool) (options play.Options, err error) {
	script := &play.InputLog{Inputs: d.InputLog(), Until: state.Tick(d.Ticks), Digests: digests}
	for _, tick := range d.Checkpoints {
		script.Checkpoints = append(script.Checkpoints, state.Tick(tick))
	}
	for _, park := range d.Parks {
		script.Parks = append(script.Parks, state.Park{Tick: state.Tick(park.Tick), ScriptCall: park.ScriptCall, Crashed: park.Crashed})
	}
	options = play.Options{Place: d.Place, Spawn: d.Spawn, Paused: true, InputLog: script, Watch: d.Watched(), Storage: d.Storage}
	if d.Journey != nil {
		options.Resume, err = jsonfile.Compact(d.Journey)
	}
	return options, err
}

func armed(f drillfile.Fault) fault.Fault {
	strike := fault.Fault{Kind: f.Kind, When: f.When}
	if f.Tick != nil {
		strike.Tick = new(uint64(*f.Tick))
	}
	return strike
}
