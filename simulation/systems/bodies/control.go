package bodies

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
)

// topSpeed is the speed in metres a second that a prop can be given.
const topSpeed = 400

// propBody returns the body of a dynamic entity, or nil while it is hidden or out of range.
func (s *System) propBody(e *kernel.Entity) *Body {
	for _, b := range s.byEntity[e] {
		if b.IsProp() && !b.retired {
			return b
		}
	}
	return nil
}

// AnyProps reports whether the place has a prop.
func (s *System) AnyProps() bool { return len(s.props[s.place]) > 0 }

// Velocity returns a prop's velocity.
func (s *System) Velocity(e *kernel.Entity) mgl64.Vec3 {
	if state := s.props[s.place][e.ID]; state != nil {
		return wide(state.Velocity)
	}
	return mgl64.Vec3{}
}

// SetVelocity wakes a prop, and gives it a velocity.
func (s *System) SetVelocity(e *kernel.Entity, velocity mgl64.Vec3) {
	b := s.propBody(e)
	if b == nil {
		return
	}
	if speed := velocity.Len(); speed > topSpeed {
		velocity = velocity.Mul(topSpeed / speed)
	}
	s.world.Wake(b.ID)
	now := s.world.Read(b.ID)[0]
	s.world.Push(b.ID, velocity.Sub(now.Velocity).Mul(b.settings.Mass), now.Center)
	s.readProps([]physics.BodyID{b.ID})
}

// Teleport gives a prop a new offset from its authored pose. It keeps its velocity.
func (s *System) Teleport(e *kernel.Entity, offset mgl64.Mat4) {
	frame, _ := Split(e.Matrix)
	pose, b := physics.PoseOf(offset.Mul4(frame.Matrix())), s.propBody(e)
	if b == nil || !s.within(pose.Position, propRange) {
		s.propState(e, frame).set(physics.State{Pose: pose})
		s.unbuilt[e] = true
		s.update()
		return
	}
	s.wakeAround(b)
	s.world.Place(b.ID, pose)
	s.world.Wake(b.ID)
	s.readProps([]physics.BodyID{b.ID})
}
