package simulation

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// doorShown is the share of a sliding or lifting door that stays in its doorway.
const doorShown = 0.05

func restingTravel(open bool) int {
	if open {
		return checkpoint.DoorTicks
	}
	return 0
}

// runMachines advances the doors and the routes' clock.
func (s *Simulation) runMachines() {
	s.visit.Clock++
	for i := range s.play.Doors {
		door := &s.play.Doors[i]
		door.Travel += min(max(restingTravel(door.Open)-door.Travel, -1), 1)
	}
	s.poseMachines()
}

// poseMachines puts each door and platform where the state says it is.
func (s *Simulation) poseMachines() {
	for _, e := range s.stage.machines {
		offset := identity
		if base := e.above(); base != nil {
			offset = base.offset
		}
		if route := e.object.Route; route != nil {
			offset = mgl64.Translate3D(mgl64.Vec3(route.OffsetAt(s.visit.Clock.Seconds())).Elem()).Mul4(offset)
		}
		if e.object.Door != nil {
			if door := s.door(s.play.Place, e.object); door.Travel > 0 {
				offset = offset.Mul4(e.opened(door))
			}
		}
		s.pose(e, offset)
	}
}

// door returns a door's state, which is the authored one until it has been used.
func (s *Simulation) door(place string, o *world.Object) checkpoint.Door {
	door := checkpoint.Door{DoorState: state.DoorState{Place: place, Object: o.ID, Open: o.Door.Open}, Travel: restingTravel(o.Door.Open)}
	if i, used := slices.BinarySearchFunc(s.play.Doors, door, checkpoint.CompareDoors); used {
		return s.play.Doors[i]
	}
	return door
}

// setDoor starts a door moving from wherever it is. One that is ajar keeps its side.
func (s *Simulation) setDoor(to state.DoorState) {
	door := s.door(to.Place, s.content.object(to.Place, to.Object))
	if door.Open = to.Open; door.Travel == 0 {
		door.Reversed = to.Reversed
	}
	if i, used := slices.BinarySearchFunc(s.play.Doors, door, checkpoint.CompareDoors); used {
		s.play.Doors[i] = door
	} else {
		s.play.Doors = slices.Insert(s.play.Doors, i, door)
	}
}

// opened returns the offset of a door that has travelled some way.
func (e *entity) opened(door checkpoint.Door) mgl64.Mat4 {
	share := float64(door.Travel) / checkpoint.DoorTicks
	share = share * share * (3 - 2*share)
	across, up := e.matrix.Col(0).Vec3(), e.matrix.Col(1).Vec3()
	size := e.extent.Size()
	switch {
	case e.object.Door.Opens == world.Slide:
		return mgl64.Translate3D(across.Mul(size[0] * share * (1 - doorShown)).Elem())
	case e.object.Door.Opens == world.Lift:
		return mgl64.Translate3D(up.Mul(size[1] * share * (1 - doorShown)).Elem())
	case !(up.Len() > 0):
		return identity
	case door.Reversed:
		share = -share
	}
	center := e.extent.Center()
	hinge := collider.Apply(e.matrix, mgl64.Vec3{e.extent.Min[0], center[1], center[2]})
	swing := mgl64.HomogRotate3D(share*math.Pi/2, up.Normalize())
	return mgl64.Translate3D(hinge.Elem()).Mul4(swing).Mul4(mgl64.Translate3D(hinge.Mul(-1).Elem()))
}

// swingsTowards reports whether a door that is not reversed would open in a point's direction.
func (e *entity) swingsTowards(point mgl64.Vec3) bool {
	closed := e.offset.Mul4(e.matrix)
	sweep := closed.Col(1).Vec3().Cross(closed.Col(0).Vec3())
	return sweep.Dot(point.Sub(collider.Apply(closed, e.extent.Center()))) > 0
}

// yawOf returns the radians by which a rotation turns about Y.
func yawOf(rotation mgl64.Mat3) float64 {
	return math.Atan2(rotation[6]-rotation[2], rotation[0]+rotation[8])
}
