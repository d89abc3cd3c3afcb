package drill

import (
	"slices"

	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// FromRecording returns the drill that plays a run again, with its edits and faults, and expects it to end
// as it did. A recording holds only the play that survived its rollbacks, so the drill resumes by replay.
func FromRecording(r *play.Recording) (*Plan, error) {
	plan, err := playedIn(r)
	if err != nil {
		return nil, err
	}
	d := &plan.Drill
	d.WatchdogMs, d.Attempts = max(int(r.Policy.Watchdog.Milliseconds()), 1), r.Policy.Attempts
	for _, fault := range r.Faults {
		d.Faults = append(d.Faults, drillfile.Fault{Tick: new(int(*fault.Tick)), When: fault.When, Kind: fault.Kind})
		// Each fault then finds the checkpoint that it found before.
		for _, taken := range slices.Backward(r.Checkpoints) {
			if uint64(taken.Tick) <= *fault.Tick {
				d.Checkpoints = append(d.Checkpoints, int(taken.Tick))
				break
			}
		}
	}
	d.Checkpoints = slices.DeleteFunc(d.Checkpoints, func(tick int) bool { return tick == 0 })
	switch n := len(d.Faults); {
	case r.Failed && n > 0 && *d.Faults[n-1].Tick == d.Ticks:
		if n > 1 && d.Faults[n-2].Kind == fault.CorruptCheckpoint && !slices.Contains(d.Checkpoints, d.Ticks) {
			d.Faults[n-2].Tick = d.Faults[n-1].Tick // A drill's own checkpoints must not come between the two.
		}
		d.Expect = []drillfile.Expectation{fields.Default[drillfile.Expectation]()}
		d.Expect[0].TryAgain = true
	case r.Failed:
		d.Ticks++ // The step that was never completed may be the one that fails.
	case r.Final != nil:
		d.Expect = []drillfile.Expectation{expecting(r.Final)}
	}
	return plan, nil
}

// playedIn returns a run's input and edits alone.
func playedIn(r *play.Recording) (*Plan, error) {
	d := fields.Default[drillfile.Drill]()
	d.Format, d.Ticks = 1, int(r.Last)
	if r.Resume == nil {
		d.Place, d.Spawn = r.Place, r.Spawn
	} else {
		var err error
		if d.Journey, err = checkpoint.ReadJourney(r.Resume); err != nil {
			return nil, err
		}
	}
	for _, entry := range r.Inputs {
		in := entry.Input
		d.Inputs = append(d.Inputs, drillfile.Input{Tick: int(entry.Tick), Move: in.Move, Run: in.Run, Jump: in.Jump, Interact: in.Interact, Leave: in.Leave})
	}
	worlds := []*world.World{r.World}
	for _, revision := range r.Revisions {
		d.Edits, worlds = append(d.Edits, drillfile.Edit{Tick: int(revision.Tick)}), append(worlds, revision.World)
	}
	return &Plan{Name: r.World.Name, Drill: d, worlds: worlds, folder: r.Folder, worldFile: r.Path}, nil
}

func expecting(final *simproto.Status) drillfile.Expectation {
	x := fields.Default[drillfile.Expectation]()
	x.Place, x.Position, x.Grounded = final.Place, new(millimetres(final.Traveler.Position)), new(final.Traveler.Grounded)
	x.Inventory, x.Flags, x.Doors = map[string]bool{}, map[string]bool{}, map[string]drillfile.Door{}
	for _, item := range final.Story.Inventory {
		x.Inventory[item.ID] = true
	}
	for _, flag := range final.Story.Flags {
		x.Flags[flag] = true
	}
	for _, door := range final.Story.OpenDoors {
		x.Doors[choose(door.Place == final.Place, door.Object, drillfile.DoorName(door))] = drillfile.Open
	}
	return x
}
