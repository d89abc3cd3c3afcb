package bodies

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
)

// longestStep is how many metres a kinematic body moves in a tick. Any further is a jump, which gives it no velocity.
const longestStep = 10

// follow keeps a carrier's bodies with it. A kinematic one waits for the step, which gives it a velocity.
func (s *System) follow(carrier *kernel.Entity) {
	for _, b := range s.byCarrier[carrier] {
		switch {
		case b.retired || b.IsProp():
		case b.settings.Motion == physics.Kinematic:
			s.unsteered[b] = true
		default:
			s.world.Place(b.ID, b.target())
		}
	}
}

// steer sets each kinematic body on its way to where its carrier now is, and stops those that have arrived.
// A route starts and stops at once, which would throw its cargo off, so the cargo is given the same change of speed.
func (s *System) steer() {
	for _, id := range s.world.Awake() {
		if b := s.byID[id]; !b.IsProp() {
			s.unsteered[b] = true
		}
	}
	carried := map[physics.BodyID]bool{}
	for _, b := range s.takeUnsteered() {
		if origin := b.Frame.Position.Vec4(1); b.Entity.Offset().Mul4x1(origin).Sub(b.offset.Mul4x1(origin)).Len() > longestStep {
			s.wakeAround(b)
			s.world.Place(b.ID, b.target())
			s.wakeAround(b)
		}
		if b.offset = b.Entity.Offset(); !s.AnyProps() {
			s.world.Steer(b.ID, b.target(), kernel.Dt)
			continue
		}
		before := s.world.Read(b.ID)[0]
		s.world.Steer(b.ID, b.target(), kernel.Dt)
		after := s.world.Read(b.ID)[0]
		const noticeable = 0.05
		change := after.Velocity.Sub(before.Velocity)
		if change.Len() < noticeable || before.Spin.Len()+after.Spin.Len() > noticeable {
			continue
		}
		for _, load := range s.cargo(b, carried) {
			s.world.Wake(load)
			s.world.Push(load, change.Mul(s.byID[load].settings.Mass), s.world.Read(load)[0].Center)
		}
	}
}

// jump puts the kinematic bodies that have moved outside the step where they belong, with their cargo.
func (s *System) jump() {
	carried := map[physics.BodyID]bool{}
	for _, b := range s.takeUnsteered() {
		move, loads := b.Entity.Offset().Mul4(b.offset.Inv()), s.cargo(b, carried)
		for i, state := range s.world.Read(loads...) {
			s.world.Place(loads[i], physics.PoseOf(move.Mul4(state.Pose.Matrix())))
		}
		s.readProps(loads)
		s.wakeAround(b)
		s.world.Place(b.ID, b.target())
		s.wakeAround(b)
		b.offset = b.Entity.Offset()
	}
}

func (s *System) takeUnsteered() []*Body {
	if len(s.unsteered) == 0 {
		return nil
	}
	bodies := slices.SortedFunc(maps.Keys(s.unsteered), compareKeys)
	clear(s.unsteered)
	return bodies
}

// cargo returns the props that rest on a body, or on each other above it, and that are not yet in seen.
func (s *System) cargo(under *Body, seen map[physics.BodyID]bool) (loads []physics.BodyID) {
	const margin, level = 0.03, -0.7
	for queue := []*Body{under}; len(queue) > 0; queue = queue[1:] {
		for _, hit := range s.world.Touching(queue[0].ID, margin, queue[0].Tags(Prop)) {
			if hit.Normal.Dot(mgl64.Vec3{0, 1, 0}) < level && !seen[hit.Body] {
				seen[hit.Body], loads, queue = true, append(loads, hit.Body), append(queue, s.byID[hit.Body])
			}
		}
	}
	return loads
}
