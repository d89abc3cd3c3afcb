// Package traveler walks the player's figure through the place.
//
// Above the height of a step, the figure is Jolt's virtual character, which slides along walls and ceilings. Below
// that it is a round foot that feels for the floor, so stairs and slopes cost it no speed and need no headroom of
// their own.
package traveler

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/world"
)

const (
	dt = kernel.Dt
	// graceTicks is how long a jump still works after leaving the ground, or waits before reaching it.
	graceTicks = 4
	// turnRate is in degrees a tick, and fastestFall and softLanding in metres a second.
	turnRate    = 30
	fastestFall = 40.0
	softLanding = 3
)

// System is the traveler's motion.
type System struct {
	kernel.Base
	motion
	kernel *kernel.Kernel
	bodies *bodies.System
	figure figure
	// edited holds from an edit of the world until the place has caught up with it.
	edited bool
}

type motion struct {
	Position mgl64.Vec3 `json:"position"`
	Velocity mgl64.Vec3 `json:"velocity"`
	// Drift is the speed of the last thing stood on, which a jump keeps.
	Drift    mgl64.Vec2 `json:"drift"`
	Yaw      float64    `json:"yaw"`
	Grounded bool       `json:"grounded"`
	Support  string     `json:"support"`
	// JumpWanted and JumpAllowed count down the ticks of grace since a press and since the ground.
	JumpWanted  int    `json:"jumpWanted"`
	JumpAllowed int    `json:"jumpAllowed"`
	Pushing     bool   `json:"pushing,omitzero"`
	Vehicle     string `json:"vehicle,omitempty"`
}

// New returns the system.
func New(k *kernel.Kernel, solids *bodies.System) *System {
	s := &System{kernel: k, bodies: solids}
	k.MayMove = s.giveWay
	return s
}

func (s *System) measures() *world.Traveler { return s.kernel.World().Measures() }

// share tells the other systems where the traveler is.
func (s *System) share() {
	s.kernel.Traveler = state.Traveler{Position: s.Position, Velocity: s.Velocity, Yaw: s.Yaw, Grounded: s.Grounded, Support: s.Support, Vehicle: s.Vehicle}
}

func (s *System) Step(phase kernel.Phase) {
	switch {
	case phase == kernel.Drive && s.Vehicle == "":
		s.push()
		s.weigh()
	case phase == kernel.Walk && s.Vehicle == "":
		s.move()
		s.share()
	case phase == kernel.Touch:
		s.stayInWorld()
	}
}

func (s *System) move() {
	travel, lift := s.ride()
	s.steer()
	if s.jump(lift) {
		s.kernel.Events.Emit(state.Jumped, "", "")
	}
	s.walk(travel.Add(collider.Ground(s.Velocity).Mul(dt)))
	if s.Grounded {
		return
	}
	hard := s.Velocity[1] < -softLanding
	if s.fly(); s.Grounded && hard {
		s.kernel.Events.Emit(state.Landed, s.Support, "")
	}
}

// stayInWorld brings back a traveler who has fallen out, and keeps the physics centred on one who has not.
func (s *System) stayInWorld() {
	if place := s.kernel.Place(); (!s.Grounded || s.Vehicle != "") && s.bodies.FallenOut(s.Position) {
		s.kernel.Events.EmitData(state.Fell, place.ID, "", state.Fall{Position: s.Position})
		s.kernel.Travel(place, s.kernel.SpawnPoint())
		s.kernel.Events.Emit(state.Respawned, place.ID, "")
	}
	s.bodies.Focus(s.Position)
}

// wish returns the velocity that the input asks for.
func (s *System) wish() mgl64.Vec2 {
	speed := s.measures().WalkSpeed
	if s.kernel.Input.Run {
		speed = s.measures().RunSpeed
	}
	return limit(s.kernel.Input.Move, 1).Mul(speed)
}

// limit shortens a vector that is longer than most.
func limit(v mgl64.Vec2, most float64) mgl64.Vec2 {
	if length := v.Len(); length > most {
		return v.Mul(most / length)
	}
	return v
}

func (s *System) steer() {
	wish, acceleration := s.wish(), s.measures().AirAcceleration
	if s.Grounded {
		acceleration = s.measures().Acceleration
	}
	if change := wish.Sub(collider.Ground(s.Velocity)); change.Len() > acceleration*dt {
		s.Velocity = s.Velocity.Add(collider.Raised(limit(change, acceleration*dt), 0))
	} else {
		s.Velocity = collider.Raised(wish, s.Velocity[1])
	}
	if wish != (mgl64.Vec2{}) {
		turn := math.Remainder(mgl64.RadToDeg(math.Atan2(-wish[0], -wish[1]))-s.Yaw, 360)
		s.Yaw = math.Remainder(s.Yaw+mgl64.Clamp(turn, -turnRate, turnRate), 360)
	}
}

// jump adds the speed at which the support is rising.
func (s *System) jump(lift float64) bool {
	s.JumpWanted, s.JumpAllowed = max(s.JumpWanted-1, 0), max(s.JumpAllowed-1, 0)
	if s.kernel.Pressed.Jump {
		s.JumpWanted = graceTicks
	}
	if s.Grounded {
		s.JumpAllowed = graceTicks
	}
	if s.JumpWanted == 0 || s.JumpAllowed == 0 || s.measures().JumpHeight == 0 {
		return false
	}
	s.JumpWanted, s.JumpAllowed, s.Grounded, s.Support = 0, 0, false, ""
	s.Velocity[1] = s.measures().JumpSpeed() + max(lift, 0)
	return true
}

// Sit puts the traveler in a vehicle's seat, where nothing but the vehicle moves it.
func (s *System) Sit(vehicle string, seat, velocity mgl64.Vec3, yaw float64) {
	s.motion = motion{Position: seat, Velocity: velocity, Yaw: yaw, Grounded: true, Vehicle: vehicle}
	s.share()
}

// Launch gives the traveler a velocity, unless it is driving. An upward one takes it off the ground.
func (s *System) Launch(velocity mgl64.Vec3) {
	const fastest = 200
	if s.Vehicle != "" {
		return
	}
	if speed := velocity.Len(); speed > fastest {
		velocity = velocity.Mul(fastest / speed)
	}
	if velocity[1] > 0 {
		s.Grounded, s.Support, s.JumpAllowed = false, "", 0
	} else if s.Grounded {
		velocity[1] = 0
	}
	s.Velocity = velocity
	s.share()
}

// Push is Launch by an impulse.
func (s *System) Push(impulse mgl64.Vec3) { s.Launch(s.Velocity.Add(impulse.Mul(1.0 / bodyMass))) }

func (s *System) Revise(r *kernel.Revision) error {
	s.edited = r.Before != nil
	return nil
}

func (s *System) Sync() {
	s.kernel.Fail(s.figure.fit(s.measures()))
	support := s.kernel.Entity(s.Support)
	if support == nil || support.Carrier != support {
		s.Support = ""
	} else if !s.kernel.Stepping() {
		travel, _ := support.Motion(s.Position)
		if travel.Len() > 0 {
			s.Position = s.Position.Add(travel)
		}
	}
	if s.edited && s.Vehicle == "" {
		s.stayAboveTerrain(s.measures().StepHeight)
	}
	s.edited = false
	s.share()
}

func (s *System) Holds(condition state.Condition) bool {
	switch condition {
	case state.Airborne:
		return !s.Grounded
	case state.Grounded:
		return s.Grounded
	case state.Moving:
		return collider.Ground(s.Velocity).Len() > 0
	case state.Falling:
		return s.Velocity[1] < 0 && !s.Grounded
	case state.Landing:
		return s.kernel.Events.Happened(state.Landed)
	case state.Pushing:
		return s.Pushing
	case state.Riding:
		return s.Support != "" && s.kernel.Entity(s.Support).Object.Body != world.Dynamic
	default:
		return false
	}
}

func (s *System) Section() kernel.Section { return kernel.Section{Name: "traveler", Version: 2} }

func (s *System) Save() any { return s.motion }

func (s *System) Load(section checkpoint.Section) error {
	var into any = &s.motion
	if section.Version == 1 {
		// The kernel now remembers the buttons.
		into = &struct {
			*motion
			JumpHeld bool `json:"jumpHeld"`
		}{motion: &s.motion}
	}
	if err := section.Decode(into); err != nil {
		return err
	}
	return s.check()
}

func (m *motion) check() error {
	const farthest, fastest = 1e12, 1e4
	inGrace := func(ticks int) bool { return ticks >= 0 && ticks <= graceTicks }
	if m.Position.Len() < farthest && m.Velocity.Len()+m.Drift.Len() < fastest && math.Abs(m.Yaw) <= 180 &&
		inGrace(m.JumpWanted) && inGrace(m.JumpAllowed) && (m.Grounded || m.Support == "") {
		return nil
	}
	return errors.New("the traveler's motion is out of bounds")
}
