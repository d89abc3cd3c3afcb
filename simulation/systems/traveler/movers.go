package traveler

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/simulation/systems/bodies"
)

const (
	// pushMass is the mass in kilograms that the traveler throws at a prop each tick. Against the usual friction it
	// moves about 100 kg at a walk and 200 kg at a run.
	pushMass = 12
	// bodyMass is what the traveler weighs on a prop.
	bodyMass = 70
)

// ride takes the traveler along with its support. It returns the part of that which must still be walked, because
// something is in the way, and the speed at which the support rises.
func (s *System) ride() (travel mgl64.Vec2, lift float64) {
	if !s.Grounded {
		return s.Drift.Mul(dt), 0
	}
	support := s.kernel.Entity(s.Support)
	carried, turn := support.Motion(s.Position)
	// A prop that has fallen out of the world leaves its rider behind when it returns.
	if carried.Len() > 2*fastestFall*dt {
		carried, turn = mgl64.Vec3{}, 0
	}
	s.Yaw, s.Drift = math.Remainder(s.Yaw+mgl64.RadToDeg(turn), 360), collider.Ground(carried).Mul(1/dt)
	switch {
	case carried.Len() < 1e-9:
	case len(s.obstaclesBesides(support, carried)) == 0:
		s.Position = s.Position.Add(carried)
	default:
		if rise := up.Mul(carried[1]); carried[1] < 1e-9 || len(s.obstaclesBesides(support, rise)) == 0 {
			s.Position = s.Position.Add(rise)
		}
		travel = collider.Ground(carried)
	}
	return travel, carried[1] / dt
}

// obstaclesBesides leaves out what moves with a carrier.
func (s *System) obstaclesBesides(carrier *kernel.Entity, travel mgl64.Vec3) []physics.Hit {
	for carrier.Base() != nil {
		carrier = carrier.Base()
	}
	return slices.DeleteFunc(s.obstacles(travel), func(hit physics.Hit) bool { return s.bodies.Body(hit.Body).Carrier().MountedOn(carrier) })
}

// giveWay is asked before a door or a platform moves. It shoves the traveler aside, and refuses the move when the
// traveler is pinned.
func (s *System) giveWay(mover *kernel.Entity, offset mgl64.Mat4) bool {
	if s.Vehicle != "" {
		return true
	}
	middle := s.Position.Add(up.Mul(s.measures().Height / 2))
	travel := collider.Apply(offset.Mul4(mover.Offset().Inv()), middle).Sub(middle)
	fixed := func(hit physics.Hit) bool { return !s.bodies.Body(hit.Body).IsProp() }
	if s.kernel.Entity(s.Support).MountedOn(mover) {
		return travel[1] < 1e-9 || !slices.ContainsFunc(s.obstaclesBesides(mover, up.Mul(travel[1])), fixed)
	}
	if !s.Grounded {
		travel = travel.Sub(collider.Raised(s.Drift.Mul(dt), 0))
	}
	// Seen from the mover, it is the traveler who comes the other way.
	if length := travel.Len(); length < 1e-9 || length > 100 {
		return true
	}
	for _, hit := range s.obstacles(travel.Mul(-1)) {
		if s.bodies.Body(hit.Body).Carrier().MountedOn(mover) {
			remaining := 1 - min(max(hit.Distance-padding, 0)/travel.Len(), 1)
			return s.shove(hit.Normal, travel.Dot(hit.Normal)*remaining)
		}
	}
	return true
}

// shove moves the traveler some way along a direction, if there is room.
func (s *System) shove(direction mgl64.Vec3, distance float64) bool {
	travel := direction.Mul(distance)
	if level := collider.Ground(direction); s.Grounded && direction[1] < 0 {
		// Feet that stand cannot go down, so the same room must be found sideways.
		if level.Len() < 0.5 {
			return false
		}
		travel = collider.Raised(level.Mul(distance/level.LenSqr()), 0)
	} else if !s.Grounded && travel[1] < 0 && s.floor(0, -travel[1]).body != nil {
		return false
	}
	moved, contacts := s.slide(travel)
	if moved.Dot(direction) < distance-padding/2 {
		// A prop behind the traveler is shoved too, and the mover follows as it goes.
		for _, contact := range contacts {
			s.pushProp(contact, travel.Mul(1/dt), 0)
		}
		return false
	}
	s.Position = s.Position.Add(moved)
	if direction[1] < overhead {
		s.Velocity[1] = min(s.Velocity[1], travel[1]/dt)
	}
	s.share()
	return true
}

// push leans on the props that the traveler is walking into.
func (s *System) push() {
	s.Pushing = false
	wish := s.wish()
	if !s.Grounded || wish.Len() == 0 {
		return
	}
	const lowestGrip = 0.05
	pushed := map[physics.BodyID]bool{}
	for _, hit := range s.Touching(bodies.Prop, 2*padding+wish.Len()*dt) {
		if !pushed[hit.Body] && s.bodies.Body(hit.Body).Entity.ID != s.Support && hit.Point[1] > s.Position[1]+lowestGrip {
			pushed[hit.Body] = true
			s.Pushing = s.pushProp(hit, collider.Raised(wish.Add(s.Drift), 0), max(hit.Distance-2*padding, 0)) || s.Pushing
		}
	}
}

// pushProp gives a prop the impulse of a collision with pushMass at some velocity, once a gap has been closed.
func (s *System) pushProp(hit physics.Hit, velocity mgl64.Vec3, gap float64) bool {
	w, prop := s.bodies.World(), s.bodies.Body(hit.Body)
	if !prop.IsProp() {
		return false
	}
	// It is woken even if it is only brushed, since it may have been leaning on the traveler.
	w.Wake(prop.ID)
	inward := collider.Raised(collider.Ground(hit.Normal).Mul(-1), 0)
	if inward.Len() < 0.3 {
		return false
	}
	// Pushing level with its centre of mass slides a crate, and still topples a post.
	now, point := w.Read(prop.ID)[0], hit.Point
	inward, point[1] = inward.Normalize(), now.Center[1]
	closing := velocity.Sub(now.Velocity).Sub(now.Spin.Cross(point.Sub(now.Center))).Dot(inward) - gap/dt
	if closing <= 0 {
		return false
	}
	w.Push(prop.ID, inward.Mul(closing/(1.0/pushMass+1/prop.Entity.Object.Mass)), point)
	return true
}

// weigh presses on the prop underfoot. A light one gets less, or it would be squeezed out.
func (s *System) weigh() {
	for _, b := range s.bodies.Of(s.kernel.Entity(s.Support)) {
		if !b.IsProp() {
			continue
		}
		if s.wish().Len() > 0 || s.JumpAllowed < graceTicks {
			s.bodies.World().Wake(b.ID)
		}
		now, point := s.bodies.World().Read(b.ID)[0], s.Position
		for axis := range point {
			point[axis] = mgl64.Clamp(point[axis], now.Low[axis], now.High[axis])
		}
		s.bodies.World().Push(b.ID, up.Mul(-min(bodyMass, b.Entity.Object.Mass)*s.measures().Gravity*dt), point)
	}
}
