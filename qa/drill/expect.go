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
func unmet(x drillfile.Expectation, now *simproto.Status, effective func() *world.World) (faults []string) {
	complain := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	if x.Place != "" && x.Place != now.Place {
		complain("the traveler is in %q, not %q", now.Place, x.Place)
	}
	if x.Position != nil {
		if off := mgl64.Vec3(now.Traveler.Position).Sub(mgl64.Vec3(*x.Position)).Len(); off > x.Within {
			complain("the traveler is at %v, %.3f m from %v", thousandths(now.Traveler.Position), off, *x.Position)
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
	for _, id := range sortedKeys(x.Objects) {
		faults = append(faults, unmetByObject(x.Objects[id], id, now)...)
	}
	faults = append(faults, unmetByScripts(x, now)...)
	for _, name := range sortedKeys(x.Doors) {
		door := findDoor(effective(), now.Place, name)
		if actual := choose(slices.Contains(now.Story.OpenDoors, door), drillfile.Open, drillfile.Closed); actual != x.Doors[name] {
			complain("the door %q is %s", name, actual)
		}
	}
	return faults
}

func unmetByObject(x drillfile.ObjectExpectation, id string, now *simproto.Status) (faults []string) {
	complain := func(format string, args ...any) {
		faults = append(faults, fmt.Sprintf("the object %q ", id)+fmt.Sprintf(format, args...))
	}
	object, present := now.Objects[id]
	switch wantAbsent := x.Absent != nil && *x.Absent; {
	case present && wantAbsent:
		complain("is still there, at %v", thousandths(object.Position))
	case !present && !wantAbsent:
		complain("is absent from %q", now.Place)
		return faults
	}
	if x.Position != nil {
		if off := mgl64.Vec3(object.Position).Sub(mgl64.Vec3(*x.Position)).Len(); off > x.Within {
			complain("is at %v, %.3f m from %v", thousandths(object.Position), off, *x.Position)
		}
	}
	if x.Rotation != nil {
		if off := degreesBetween(object.Rotation, *x.Rotation); off > x.WithinDegrees {
			complain("has the rotation %v, %.1f degrees from %v", thousandths(object.Rotation), off, *x.Rotation)
		}
	}
	return append(faults, unmetData(id+".state", x.State, object.State)...)
}

// degreesBetween is the angle of the shortest turn from one rotation to another, however each is spelt.
func degreesBetween(a, b world.Vec3) float64 {
	turn := mgl64.Mat4ToQuat(world.RotationMatrix(a).Transpose().Mul3(world.RotationMatrix(b)).Mat4())
	return mgl64.RadToDeg(2 * math.Atan2(turn.V.Len(), math.Abs(turn.W)))
}

// findDoor resolves a door's name in an effective world. A bare ID is looked for in the traveler's place first.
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

func thousandths(position [3]float64) (rounded world.Vec3) {
	for i, axis := range position {
		rounded[i] = math.Round(axis*1000)/1000 + 0 // Adding zero turns −0 into 0.
	}
	return rounded
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
