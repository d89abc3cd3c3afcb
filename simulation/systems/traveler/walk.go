package traveler

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/physics"
)

const (
	// mostStrides bounds the work of one tick. A stride is a third of the radius, so that no step is skipped.
	mostStrides = 64
	// overhead is the greatest Y of a ceiling's normal. A steeper overhang is a wall.
	overhead = -0.3
)

// walk moves across the ground in short strides, following the floor.
func (s *System) walk(travel mgl64.Vec2) {
	strides := min(max(math.Ceil(travel.Len()/(s.measures().Width/6)), 1), mostStrides)
	for range int(strides) {
		before := s.motion
		s.stride(travel.Mul(1 / strides))
		if !s.followFloor() {
			s.motion = before
			s.Velocity[0], s.Velocity[2] = 0, 0
			return
		}
	}
}

func (s *System) stride(travel mgl64.Vec2) {
	if s.glance(collider.Raised(travel, 0)) {
		return
	}
	moved, contacts := s.slide(collider.Raised(travel, 0))
	// A sloping ceiling presses down, and feet that stand cannot give way, so it acts as a wall.
	if s.Grounded && moved[1] < -1e-3 {
		for _, contact := range contacts {
			if outward, ok := s.wall(contact); ok && contact.Normal[1] < 0 && travel.Dot(outward) < 0 {
				travel = travel.Sub(outward.Mul(travel.Dot(outward)))
			}
		}
		moved, _ = s.slide(collider.Raised(travel, 0))
	}
	if s.Grounded {
		moved[1] = max(moved[1], 0)
	}
	s.Position = s.Position.Add(moved)
	for _, contact := range contacts {
		s.deflect(contact)
	}
}

// glance makes a short move and then steps sideways out of any walls, which rounds a corner without losing speed to
// it. It reports false, and changes nothing, when the move meets anything else or a gap that is too narrow.
func (s *System) glance(travel mgl64.Vec3) bool {
	const rounds, steep = 6, 0.3
	before := s.motion
	if travel.Len() > s.measures().Width/3 {
		return false
	}
	s.Position = s.Position.Add(travel)
	for round := range rounds {
		hits := s.bodies.World().Overlap(s.figure.upper.Shape, physics.At(s.Position), padding, s.figure.upper.Solid)
		if len(hits) == 0 || hits[0].Distance > padding-2e-4 {
			return true
		}
		// Rising first keeps a slope from being met as a wall.
		if round == 0 && travel[1] == 0 {
			if floor := s.floor(s.measures().StepHeight, 0); floor.height > s.Position[1]+1e-3 {
				s.Position[1] = floor.height
				continue
			}
		}
		outward, isWall := s.wall(hits[0])
		lean := collider.Ground(hits[0].Normal).Len()
		if !isWall || lean < steep || padding-hits[0].Distance > lean*s.figure.radius {
			break
		}
		s.Position = s.Position.Add(collider.Raised(outward.Mul((padding-hits[0].Distance)/lean), 0))
		s.deflect(hits[0])
	}
	s.motion = before
	return false
}

func (s *System) slide(travel mgl64.Vec3) (mgl64.Vec3, []physics.Hit) {
	return s.bodies.World().Slide(&s.figure.upper, s.Position, travel)
}

// wall returns the level direction out of a contact that cannot be walked up, and that is not a prop.
func (s *System) wall(contact physics.Hit) (outward mgl64.Vec2, ok bool) {
	// The face's own normal is exact where the two nearly agree.
	normal := contact.Normal
	if normal.Dot(contact.Surface) > 0.9999 {
		normal = contact.Surface
	}
	outward = collider.Ground(normal)
	if normal[1] >= s.figure.level || outward.Len() < 0.02 || s.bodies.Body(contact.Body).IsProp() {
		return outward, false
	}
	return outward.Normalize(), true
}

// deflect takes away the speed into a wall, down to that at which the wall gives way.
func (s *System) deflect(contact physics.Hit) {
	outward, ok := s.wall(contact)
	if !ok {
		return
	}
	travel, _ := s.bodies.Body(contact.Body).Carrier().Motion(s.Position)
	givingWay := max(-collider.Ground(travel).Mul(1/dt).Sub(s.Drift).Dot(outward), 0)
	if into := -collider.Ground(s.Velocity).Dot(outward) - givingWay; into > 0 {
		s.Velocity = s.Velocity.Add(collider.Raised(outward.Mul(into), 0))
	}
}

// followFloor reports false when there is no headroom to rise to the floor.
func (s *System) followFloor() bool {
	step, depth := s.measures().StepHeight, 0.0
	if s.Grounded {
		depth = step
	}
	floor := s.floor(step, depth)
	rise := floor.height - s.Position[1]
	if rise > 1e-3 && slices.ContainsFunc(s.obstacles(up.Mul(rise)), func(hit physics.Hit) bool { return !s.bodies.Body(hit.Body).IsProp() }) {
		return false
	}
	switch {
	case floor.body == nil:
		s.Grounded, s.Support = false, ""
	case s.Grounded:
		s.stand(floor)
	case rise > 0:
		s.Position[1] = floor.height
	}
	return true
}

func (s *System) stand(on footing) {
	if math.Abs(on.height-s.Position[1]) > 2e-4 || !s.Grounded {
		s.Position[1] = on.height
	}
	s.Velocity[1], s.Grounded, s.Support = 0, true, ""
	if on.body != nil && on.body.Carrier() != nil {
		s.Support = on.body.Carrier().ID
	}
}

// fly moves up or down. Floors and ceilings are sought along the whole way, so no speed passes one.
func (s *System) fly() {
	speed := s.Velocity[1]
	s.Velocity[1] = max(speed-s.measures().Gravity*dt, -fastestFall)
	rise := (speed + s.Velocity[1]) / 2 * dt
	if rise <= 0 && s.land(-rise) {
		return
	}
	for rise < 0 {
		part := max(rise, -s.measures().Width/4)
		if !s.glance(up.Mul(part)) {
			break
		}
		if rise -= part; rise == 0 {
			return
		}
	}
	moved, contacts := s.slide(up.Mul(rise))
	s.Position = s.Position.Add(moved)
	switch {
	case len(contacts) == 0:
	case rise > 0:
		if slices.ContainsFunc(contacts, func(contact physics.Hit) bool { return contact.Normal[1] < overhead }) {
			s.Velocity[1] = min(s.Velocity[1], 0)
		}
	case s.land(0):
	case rise < -1e-3 && moved[1] > rise/20:
		// Between two steep faces there is no further down, so the crease is stood in.
		s.stand(footing{s.Position[1], s.bodies.Body(contacts[0].Body)})
	}
}

func (s *System) land(depth float64) bool {
	floor := s.floor(s.measures().StepHeight, depth)
	if floor.body == nil || floor.height < s.Position[1]-depth-2e-4 {
		return false
	}
	s.stand(floor)
	return true
}
