package bodies

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/motor"
	"github.com/atelier/atelier/simulation/physics/chipmunk"
)

const (
	// fastestProp and fastestSpin are in metres and radians a second.
	fastestProp = 9.0
	fastestSpin = 6.0
	// groundDrag is the speed that friction takes from a resting prop in one tick.
	groundDrag = 0.6 * motor.Gravity * dt
	// stillness is the distance a tick under which a prop counts as idle.
	stillness = 5e-4
	wakeReach = 0.1
)

func (e *prop) authoredProp() Prop {
	return Prop{ID: e.Entity.ID, Position: e.origin, Idle: 1}
}

func (s *System) poseProp(e *prop) {
	offset := identity
	if e.Turn != 0 {
		offset = mgl64.HomogRotate3DY(e.Turn)
	}
	offset.SetCol(3, e.Position.Sub(collider.Apply(offset, e.origin)).Vec4(1))
	s.kernel.Pose(e.Entity, offset)
}

func (b *prop) height() float64 { return b.prism.Top - b.prism.Bottom }

// box returns the box around a prop.
func (e *prop) box() collider.Box { return e.fixture.box }

// wake leaves the prop one tick idle, so that it wakes its own neighbours only once it has really moved.
func (b *prop) wake() { b.Idle = min(b.Idle, 1) }

func (s *System) wakeAll() {
	for _, e := range s.all() {
		e.wake()
	}
}

func (s *System) wakeNear(box collider.Box, except *prop) {
	for _, c := range s.solidsNear(box.Grown(wakeReach)) {
		if c.prop != nil && c.prop != except {
			c.prop.wake()
		}
	}
}

// awakeProps wakes whatever something moving has come near, and returns all that is awake.
func (s *System) awakeProps() []*prop {
	for _, machine := range s.kernel.Moved() {
		for _, c := range s.carried[machine] {
			s.wakeNear(c.box.Union(c.piece.Box(machine.OffsetBefore())), nil)
		}
	}
	if push := s.push(); push.Len() > 0 {
		s.wakeNear(motor.Body(s.Walker.Position).Grown(push.Len()*dt), nil)
	}
	for _, e := range s.all() {
		if e.Idle == 0 && !e.Absent() {
			s.wakeNear(e.box().Grown((e.Velocity.Len()+e.Carry.Len())*dt), e)
		}
	}
	s.wakeLoads()
	var awake []*prop
	for _, e := range s.all() {
		if e.index = chipmunk.Immovable; !e.Asleep() && !e.Absent() {
			e.index, awake = len(awake), append(awake, e)
		}
	}
	return awake
}

// wakeLoads wakes whatever rests on an awake prop, which may be about to move.
func (s *System) wakeLoads() {
	for woke := true; woke; {
		woke = false
		for _, e := range s.all() {
			if e.Support == "" || !e.Asleep() {
				continue
			}
			if under := s.props[e.Support]; under != nil && !under.Asleep() && !under.Absent() {
				e.Idle, woke = sleepTicks-1, true
			}
		}
	}
}

// moveProps solves the contacts on the ground plane, then moves each prop after whatever it rests on.
func (s *System) moveProps() error {
	if len(s.all()) == 0 {
		return nil
	}
	awake := s.awakeProps()
	solved, err := s.solveContacts(awake)
	if err != nil {
		return err
	}
	slices.SortStableFunc(awake, func(a, b *prop) int { return cmp.Compare(a.Position[1], b.Position[1]) })
	for _, e := range awake {
		s.moveProp(e, solved[e.index])
	}
	return nil
}

func (s *System) moveProp(e *prop, solved chipmunk.Body) {
	b := e
	before := *b.Prop
	// The plane's axes are X and Z, which turn the other way from a yaw about Y.
	velocity, spin := motor.Limit(solved.Velocity.Sub(b.Carry), fastestProp), mgl64.Clamp(-solved.Spin, -fastestSpin, fastestSpin)
	if b.Grounded {
		velocity = motor.Limit(velocity, max(velocity.Len()-groundDrag, 0))
		// Enough drag that a push near the middle goes straight, and one near a corner turns.
		spin = math.Copysign(max(math.Abs(spin)-groundDrag/b.width, 0), spin)
	}
	carried, turned := s.kernel.Entity(b.Support).Motion(b.Position)
	b.Velocity, b.Spin = collider.Raised(velocity, b.Velocity[1]), spin
	b.Carry = motor.Limit(collider.Ground(carried).Mul(1/dt), motor.FastestFall)
	b.Position = b.Position.Add(carried).Add(collider.Raised(velocity.Add(solved.Shift).Mul(dt), 0))
	b.Turn = math.Remainder(b.Turn+turned+(spin-mgl64.Clamp(solved.Twist, -fastestSpin, fastestSpin))*dt, 2*math.Pi)
	s.fall(e, &before)
	if !b.Grounded && s.FallenOut(b.Position) {
		*b.Prop = e.authoredProp()
		s.shakeOff(e)
	}
	b.rest(&before)
	s.poseProp(e)
}

// shakeOff lets go of whatever stands on a prop that is about to be somewhere else.
func (s *System) shakeOff(e *prop) {
	if traveler := &s.Walker; s.kernel.Entity(traveler.Support).MountedOn(e.Entity) {
		traveler.Grounded, traveler.Support = false, ""
	}
	for _, other := range s.all() {
		if s.kernel.Entity(other.Support).MountedOn(e.Entity) {
			other.Grounded, other.Support = false, ""
		}
	}
}

// rest counts the ticks without movement, and stops the prop dead as it falls asleep.
func (b *prop) rest(before *Prop) {
	moved := b.Position.Sub(before.Position).Len() + math.Abs(b.Turn-before.Turn)*b.width
	if moved > stillness || !b.Grounded {
		b.Idle = 0
	} else if b.Idle++; b.Asleep() {
		b.Velocity, b.Spin, b.Carry = mgl64.Vec3{}, 0, mgl64.Vec2{}
	}
}
