package traveler

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/world"
)

// searchHeight is how many metres above and below a spawn a floor is looked for.
const searchHeight = 1000

// Arrive puts the traveler at rest, and frees one who would be inside something or under the floor.
func (s *System) Arrive(at world.Spawn) {
	s.motion = motion{Position: mgl64.Vec3(at.Position), Yaw: math.Remainder(at.Yaw, 360)}
	if s.kernel.Fail(s.check()); s.kernel.Err() != nil {
		return
	}
	s.stayAboveTerrain(0)
	if s.bodies.Focus(s.Position); s.kernel.Err() == nil {
		s.free()
		s.share()
	}
}

func (s *System) stayAboveTerrain(slack float64) {
	if terrain := s.kernel.Place().Terrain; terrain != nil {
		if height, inside := terrain.HeightAt(s.Position[0], s.Position[2]); inside && height > s.Position[1]+slack {
			s.Position[1] = height
		}
	}
}

// free tries, in turn: where the traveler is, a floor within its own height, stepping aside, and any floor above.
func (s *System) free() {
	switch {
	case !s.buried():
		if !s.settle() && s.floor(0, searchHeight).body == nil {
			s.riseToFloor(searchHeight)
		}
	case s.riseToFloor(s.measures().Height):
	case s.stepAside():
	default:
		s.riseToFloor(searchHeight)
	}
}

// settle stands the traveler on whatever its feet are in or just above.
func (s *System) settle() bool {
	const resting = 0.05
	return s.land(resting)
}

// riseToFloor moves up to the lowest floor that has room above it, and reports whether there was one.
func (s *System) riseToFloor(most float64) bool {
	from := s.Position
	for _, hit := range slices.Backward(s.bodies.World().Ray(from.Add(up.Mul(most)), up.Mul(-most), s.figure.upper.Solid)) {
		if s.Position[1] = hit.Point[1]; hit.Distance > 0 && hit.Surface[1] >= s.figure.level && !s.buried() {
			s.settle()
			return true
		}
	}
	s.Position = from
	return false
}

// stepAside looks for room in widening rings.
func (s *System) stepAside() bool {
	const rings, directions = 12, 8
	from := s.Position
	for ring := 1; ring <= rings; ring++ {
		for i := range directions {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
			s.Position = from.Add(mgl64.Vec3{sin, 0, cos}.Mul(float64(ring) * s.measures().Width / 4))
			if step := s.measures().StepHeight; !s.buried() && s.floor(step, step).body != nil {
				s.land(step)
				return true
			}
		}
	}
	s.Position = from
	return false
}

// Alight takes the traveler out of its vehicle, to the first of some spots that has room and a floor and that no
// wall cuts off. With none, it climbs out on top.
func (s *System) Alight(spots []mgl64.Vec3) {
	seat, vehicle, chest := s.Position, s.kernel.Entity(s.Vehicle), up.Mul(s.measures().Height/2)
	s.motion = motion{Yaw: s.Yaw}
	defer s.share()
	for _, s.Position = range spots {
		inTheWay := s.bodies.World().Ray(seat.Add(chest), s.Position.Sub(seat), s.figure.upper.Solid)
		walled := slices.ContainsFunc(inTheWay, func(hit physics.Hit) bool { return !s.bodies.Body(hit.Body).Carrier().MountedOn(vehicle) })
		if !walled && !s.buried() && s.land(s.measures().Height) {
			return
		}
	}
	s.Position = seat
	s.free()
}
