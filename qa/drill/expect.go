package drill

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/world"
)

// unmet says how a state of a world falls short, one sentence for each thing.
func unmet(x drillfile.Expectation, now *simproto.Status, w *world.World) (faults []string) {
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
		if actual := choose(slices.Contains(now.Story.OpenDoors, door), drillfile.Open, drillfile.Closed); actual != x.Doors[name] {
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
			if object.Door != nil && (name == drillfile.DoorName(door) || name == door.Object) && (found.Object == "" || place.ID == here) {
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

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
