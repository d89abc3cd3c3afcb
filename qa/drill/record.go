package drill

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/recovery"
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
	for _, f := range r.Faults {
		saved := drillfile.Fault{Tick: new(int(*f.Tick)), Kind: f.Kind}
		if f.When == fault.Revising {
			saved.When = f.When
		}
		d.Faults = append(d.Faults, saved)
		// Each fault then finds the checkpoint that it found before.
		for _, taken := range slices.Backward(r.Checkpoints) {
			if uint64(taken.Tick) <= *f.Tick {
				d.Checkpoints = append(d.Checkpoints, int(taken.Tick))
				break
			}
		}
	}
	d.Checkpoints = slices.DeleteFunc(d.Checkpoints, func(tick int) bool { return tick == 0 })
	switch n := len(d.Faults); {
	case r.Err != nil && n > 0 && *d.Faults[n-1].Tick == d.Ticks:
		if n > 1 {
			joinFatalPair(d, r.Err)
		}
		d.Expect = append(d.Expect, expectingTryAgain())
	case r.Err != nil:
		d.Ticks++ // The step that was never completed may be the one that fails.
	case r.Final != nil:
		d.Expect = append(d.Expect, expecting(r.Final))
	}
	return plan, nil
}

// joinFatalPair makes the last two faults strike together, if it took both to end the play. In a drill, the
// first would otherwise have played out before the second.
func joinFatalPair(d *drillfile.Drill, cause error) {
	first, second := &d.Faults[len(d.Faults)-2], &d.Faults[len(d.Faults)-1]
	switch {
	case errors.Is(cause, recovery.ErrOverlap) && first.Kind.NeedsPlay() != second.Kind.NeedsPlay():
		first.Tick, first.When, second.When = second.Tick, "", fault.Recovering
	case first.Kind == fault.CorruptCheckpoint && !slices.Contains(d.Checkpoints, d.Ticks):
		first.Tick = second.Tick
	}
}

func expectingTryAgain() drillfile.Expectation {
	x := fields.Default[drillfile.Expectation]()
	x.TryAgain = true
	return x
}

// playedIn returns a run's input and edits, without its faults.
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
		d.Inputs = append(d.Inputs, drillfile.Input{Tick: int(entry.Tick), Input: entry.Input})
	}
	d.Parks = parksIn(r)
	expectFalls(&d, r)
	worlds, products := []*world.World{r.World}, []product.Set{r.Products}
	for _, revision := range r.Revisions {
		d.Edits, worlds = append(d.Edits, drillfile.Edit{Tick: int(revision.Tick)}), append(worlds, revision.World)
		products = append(products, revision.Products)
	}
	recordScripts(&d, r)
	return &Plan{Name: r.World.Name, Drill: d, worlds: worlds, products: products, folder: r.Folder, worldFile: r.Path}, nil
}

func parksIn(r *play.Recording) (parks []drillfile.Park) {
	for _, park := range r.Parks {
		parks = append(parks, drillfile.Park{Tick: int(park.Tick), ScriptCall: park.ScriptCall, Crashed: park.Crashed})
	}
	return parks
}

// repeatable returns a plan with the parks that this run's recoveries found, so that no script hangs again.
func (r *Result) repeatable(plan *Plan) *Plan {
	again := *plan
	if r.recording != nil {
		again.Drill.Parks = parksIn(r.recording)
	}
	return &again
}

func expecting(final *simproto.Status) drillfile.Expectation {
	x := fields.Default[drillfile.Expectation]()
	x.Place, x.Position, x.Grounded = final.Place, new(thousandths(final.Traveler.Position)), new(final.Traveler.Grounded)
	x.Inventory, x.Flags, x.Doors = map[string]bool{}, map[string]bool{}, map[string]drillfile.Door{}
	_ = json.Unmarshal(final.Scripts.Shared, &x.Shared) // It is empty while the shared state is.
	if final.Story.Ending != nil {
		x.Game = outcomeOf(final.Story.Ending)
	}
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
