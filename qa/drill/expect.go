package drill

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// Expectation is what must be true at one tick. Whatever it leaves out is not checked.
type Expectation struct {
	Tick      *int            `json:"tick" range:"0,1000000" help:"When to check; at the end when left out."`
	Place     string          `json:"place"`
	Position  *world.Vec3     `json:"position" range:"-1e12,1e12" help:"Where the traveler's feet are."`
	Within    float64         `json:"within" default:"0.05" range:"0,1e6" help:"How many metres from that position they may be."`
	Grounded  *bool           `json:"grounded"`
	Inventory map[string]bool `json:"inventory" limit:"65536" help:"Pickups, and whether each is held."`
	Flags     map[string]bool `json:"flags" limit:"65536" help:"Story flags, and whether each is set."`
	Doors     map[string]Door `json:"doors" limit:"65536" help:"Doors, as ID in the traveler's place or as PLACE/ID."`
	TryAgain  bool            `json:"tryAgain" help:"The run must end in Try again."`
}

// Door is the state that a door is expected to be in.
type Door string

// The states of a door.
const (
	Open   Door = "open"
	Closed Door = "closed"
)

// Values lists the states of a door.
func (Door) Values() []string { return []string{string(Open), string(Closed)} }

func (x Expectation) check(ticks int) (problems diag.Problems) {
	if x.Tick != nil && *x.Tick > ticks {
		problems.Addf("tick", "the run ends at tick %d", ticks)
	}
	if x.Tick != nil && x.TryAgain {
		problems.Addf("tryAgain", `Try again is how a run ends, so leave out "tick"`)
	}
	if x.Place == "" && x.Position == nil && x.Grounded == nil && len(x.Inventory)+len(x.Flags)+len(x.Doors) == 0 && !x.TryAgain {
		problems.Addf("", "this expects nothing: give a place, position, grounded, inventory, flags, doors or tryAgain")
	}
	return problems
}

// names is what the worlds of a drill hold, so that a misspelt expectation cannot pass for ever.
type names struct{ places, pickups, flags, doors []string }

func namesIn(worlds []*world.World) (known names) {
	for _, w := range worlds {
		known.flags = append(known.flags, w.Flags()...)
		for _, place := range w.Places {
			known.places = append(known.places, place.ID)
			for object := range place.Objects.All() {
				if object.Pickup != nil {
					known.pickups = append(known.pickups, object.ID)
				}
				if object.Door != nil {
					known.doors = append(known.doors, object.ID, doorName(state.Ref{Place: place.ID, Object: object.ID}))
				}
			}
		}
	}
	return known
}

func doorName(door state.Ref) string { return door.Place + "/" + door.Object }

func unknown(path, kind, name string, known []string) diag.Problems {
	if name == "" || slices.Contains(known, name) {
		return nil
	}
	return diag.Problems{{Path: path, Message: fmt.Sprintf("the world has no %s %q", kind, name), Suggestion: diag.Suggest(name, known)}}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func (x Expectation) checkNames(known names) diag.Problems {
	problems := unknown("place", "place", x.Place, known.places)
	for _, id := range sortedKeys(x.Inventory) {
		problems = append(problems, unknown("inventory."+id, "pickup", id, known.pickups)...)
	}
	for _, flag := range sortedKeys(x.Flags) {
		problems = append(problems, unknown("flags."+flag, "flag", flag, known.flags)...)
	}
	for _, door := range sortedKeys(x.Doors) {
		problems = append(problems, unknown("doors."+door, "door", door, known.doors)...)
	}
	return problems
}

// unmet says how a state of a world falls short, one sentence for each thing.
func (x Expectation) unmet(now *simproto.Status, w *world.World) (faults []string) {
	complain := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	if x.Place != "" && x.Place != now.Place {
		complain("the traveler is in %q, not %q", now.Place, x.Place)
	}
	if x.Position != nil {
		if off := mgl64.Vec3(now.Traveler.Position).Sub(mgl64.Vec3(*x.Position)).Len(); off > x.Within {
			complain("the traveler is at %v, %.3f m from %v", millimetres(now.Traveler.Position), off, *x.Position)
		}
	}
	if x.Grounded != nil && *x.Grounded != now.Traveler.Grounded {
		complain("the traveler is %s", choose(now.Traveler.Grounded, "on the ground", "in the air"))
	}
	for _, id := range sortedKeys(x.Inventory) {
		if held := slices.ContainsFunc(now.Story.Inventory, func(item state.Item) bool { return item.ID == id }); held != x.Inventory[id] {
			complain("the inventory %s %q", choose(held, "holds", "lacks"), id)
		}
	}
	for _, flag := range sortedKeys(x.Flags) {
		if set := slices.Contains(now.Story.Flags, flag); set != x.Flags[flag] {
			complain("the flag %q is %s", flag, choose(set, "set", "not set"))
		}
	}
	for _, name := range sortedKeys(x.Doors) {
		door := findDoor(w, now.Place, name)
		if actual := choose(slices.Contains(now.Story.OpenDoors, door), Open, Closed); actual != x.Doors[name] {
			complain("the door %q is %s", name, actual)
		}
	}
	return faults
}

// findDoor resolves a door's name. A bare ID is looked for in the traveler's place first.
func findDoor(w *world.World, here, name string) state.Ref {
	var found state.Ref
	for _, place := range w.Places {
		for object := range place.Objects.All() {
			door := state.Ref{Place: place.ID, Object: object.ID}
			if object.Door != nil && (name == doorName(door) || name == door.Object) && (found.Object == "" || place.ID == here) {
				found = door
			}
		}
	}
	return found
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func millimetres(position [3]float64) (rounded world.Vec3) {
	for i, axis := range position {
		rounded[i] = math.Round(axis*1000)/1000 + 0 // Adding zero turns −0 into 0.
	}
	return rounded
}
