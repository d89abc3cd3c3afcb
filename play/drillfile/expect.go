package drillfile

import (
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/state"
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
					known.doors = append(known.doors, object.ID, DoorName(state.Ref{Place: place.ID, Object: object.ID}))
				}
			}
		}
	}
	return known
}

// DoorName is a door's full name in a drill.
func DoorName(door state.Ref) string { return door.Place + "/" + door.Object }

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
