package simulation

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/simulation/motor"
	"github.com/atelier/atelier/simulation/physics"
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

// bindProps makes the visit list exactly the stage's props, and returns those that it had to add.
func (s *Simulation) bindProps() (added []*entity) {
	props := make([]checkpoint.Prop, len(s.stage.props))
	for i, e := range s.stage.props {
		at, saved := slices.BinarySearchFunc(s.visit.Props, e.id, func(p checkpoint.Prop, id string) int { return strings.Compare(p.ID, id) })
		if saved {
			props[i] = s.visit.Props[at]
		} else {
			props[i], added = e.authoredProp(), append(added, e)
		}
		e.body.Prop = &props[i]
	}
	s.visit.Props = props
	return added
}

func (e *entity) authoredProp() checkpoint.Prop {
	return checkpoint.Prop{ID: e.id, Position: e.body.origin, Idle: 1}
}

func (s *Simulation) poseProp(e *entity) {
	offset := identity
	if e.body.Turn != 0 {
		offset = mgl64.HomogRotate3DY(e.body.Turn)
	}
	offset.SetCol(3, e.body.Position.Sub(collider.Apply(offset, e.body.origin)).Vec4(1))
	s.pose(e, offset)
}

func (b *body) height() float64 { return b.prism.Top - b.prism.Bottom }

// box returns the box around a prop.
func (e *entity) box() collider.Box { return e.colliders[0].box }

// wake leaves the prop one tick idle, so that it wakes its own neighbours only once it has really moved.
func (b *body) wake() { b.Idle = min(b.Idle, 1) }

func (s *Simulation) wakeAll() {
	for _, e := range s.stage.props {
		e.body.wake()
	}
}

func (s *Simulation) wakeNear(box collider.Box, except *entity) {
	for _, c := range s.stage.solidsNear(box.Grown(wakeReach)) {
		if c.carrier != nil && c.carrier.body != nil && c.carrier != except {
			c.carrier.body.wake()
		}
	}
}

// awakeProps wakes whatever something moving has come near, and returns all that is awake.
func (s *Simulation) awakeProps() []*entity {
	for _, machine := range s.posed {
		for _, c := range machine.colliders {
			if !c.zone {
				s.wakeNear(c.box.Union(c.piece.Box(machine.before)), nil)
			}
		}
	}
	if push := s.push(); push.Len() > 0 {
		s.wakeNear(motor.Body(s.play.Traveler.Position).Grown(push.Len()*dt), nil)
	}
	for _, e := range s.stage.props {
		if e.body.Idle == 0 && !e.absent {
			s.wakeNear(e.box().Grown((e.body.Velocity.Len()+e.body.Carry.Len())*dt), e)
		}
	}
	s.wakeLoads()
	var awake []*entity
	for _, e := range s.stage.props {
		if e.body.index = physics.Immovable; !e.body.Asleep() && !e.absent {
			e.body.index, awake = len(awake), append(awake, e)
		}
	}
	return awake
}

// wakeLoads wakes whatever rests on an awake prop, which may be about to move.
func (s *Simulation) wakeLoads() {
	for woke := true; woke; {
		woke = false
		for _, e := range s.stage.props {
			if e.body.Support == "" || !e.body.Asleep() {
				continue
			}
			if under := s.stage.byID[e.body.Support]; under.body != nil && !under.body.Asleep() && !under.absent {
				e.body.Idle, woke = checkpoint.SleepTicks-1, true
			}
		}
	}
}

// moveProps solves the contacts on the ground plane, then moves each prop after whatever it rests on.
func (s *Simulation) moveProps() error {
	if len(s.stage.props) == 0 {
		return nil
	}
	awake := s.awakeProps()
	solved, err := s.solveContacts(awake)
	if err != nil {
		return err
	}
	slices.SortStableFunc(awake, func(a, b *entity) int { return cmp.Compare(a.body.Position[1], b.body.Position[1]) })
	for _, e := range awake {
		s.moveProp(e, solved[e.body.index])
	}
	if len(awake) > 0 {
		s.poseMachines()
	}
	return nil
}

func (s *Simulation) moveProp(e *entity, solved physics.Body) {
	b := e.body
	before := *b.Prop
	// The plane's axes are X and Z, which turn the other way from a yaw about Y.
	velocity, spin := motor.Limit(solved.Velocity.Sub(b.Carry), fastestProp), mgl64.Clamp(-solved.Spin, -fastestSpin, fastestSpin)
	if b.Grounded {
		velocity = motor.Limit(velocity, max(velocity.Len()-groundDrag, 0))
		// Enough drag that a push near the middle goes straight, and one near a corner turns.
		spin = math.Copysign(max(math.Abs(spin)-groundDrag/b.width, 0), spin)
	}
	carried, turned := s.stage.byID[b.Support].motion(b.Position)
	b.Velocity, b.Spin = collider.Raised(velocity, b.Velocity[1]), spin
	b.Carry = motor.Limit(collider.Ground(carried).Mul(1/dt), motor.FastestFall)
	b.Position = b.Position.Add(carried).Add(collider.Raised(velocity.Add(solved.Shift).Mul(dt), 0))
	b.Turn = math.Remainder(b.Turn+turned+(spin-mgl64.Clamp(solved.Twist, -fastestSpin, fastestSpin))*dt, 2*math.Pi)
	s.fall(e, &before)
	if !b.Grounded && s.stage.fallenOut(b.Position) {
		*b.Prop = e.authoredProp()
		s.shakeOff(e)
	}
	b.rest(&before)
	s.poseProp(e)
}

// shakeOff lets go of whatever stands on a prop that is about to be somewhere else.
func (s *Simulation) shakeOff(e *entity) {
	if traveler := &s.play.Traveler; s.stage.byID[traveler.Support].mountedOn(e) {
		traveler.Grounded, traveler.Support = false, ""
	}
	for _, other := range s.stage.props {
		if s.stage.byID[other.body.Support].mountedOn(e) {
			other.body.Grounded, other.body.Support = false, ""
		}
	}
}

// rest counts the ticks without movement, and stops the prop dead as it falls asleep.
func (b *body) rest(before *checkpoint.Prop) {
	moved := b.Position.Sub(before.Position).Len() + math.Abs(b.Turn-before.Turn)*b.width
	if moved > stillness || !b.Grounded {
		b.Idle = 0
	} else if b.Idle++; b.Asleep() {
		b.Velocity, b.Spin, b.Carry = mgl64.Vec3{}, 0, mgl64.Vec2{}
	}
}
