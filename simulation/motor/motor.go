// Package motor moves the traveler: an upright cylinder with a rounded foot, which slides along walls,
// follows floors and steps, and falls.
package motor

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
)

// Gravity is in metres a second squared. It is twice the Earth's, since a true jump feels like floating.
const Gravity = 20.0

// FastestFall is the terminal speed in metres a second.
const FastestFall = 40.0

const (
	dt = 1.0 / state.TicksPerSecond
	// graceTicks is how long a jump still works after leaving the ground, or waits before reaching it.
	graceTicks = 4
	turnRate   = 30 // degrees a tick
)

// Settings is how the traveler handles, in metres and seconds. A checkpoint records them.
type Settings struct {
	WalkSpeed       float64 `json:"walkSpeed"`
	RunSpeed        float64 `json:"runSpeed"`
	JumpSpeed       float64 `json:"jumpSpeed"`
	Acceleration    float64 `json:"acceleration"`
	AirAcceleration float64 `json:"airAcceleration"`
	StepHeight      float64 `json:"stepHeight"`
}

// Standard returns the settings of every traveler. The step height over the radius is the steepest
// walkable slope, which is why steeper ones act as walls without a rule of their own.
func Standard() Settings {
	return Settings{WalkSpeed: 4, RunSpeed: 7, JumpSpeed: 6.8, Acceleration: 40, AirAcceleration: 16, StepHeight: 0.4}
}

// Traveler is all that the motor remembers.
type Traveler struct {
	Position mgl64.Vec3 `json:"position"`
	Velocity mgl64.Vec3 `json:"velocity"`
	// Drift is the speed of the last thing stood on, which a jump keeps.
	Drift    mgl64.Vec2 `json:"drift"`
	Yaw      float64    `json:"yaw"`
	Grounded bool       `json:"grounded"`
	Support  string     `json:"support"`
	JumpHeld bool       `json:"jumpHeld"`
	// JumpWanted and JumpAllowed count down the ticks of grace since a press and since the ground.
	JumpWanted  int `json:"jumpWanted"`
	JumpAllowed int `json:"jumpAllowed"`
}

// Outcome is what one step brought.
type Outcome struct {
	Jumped, Landed bool
}

// Wish returns the velocity that an input asks for.
func (s Settings) Wish(in state.Input) mgl64.Vec2 {
	speed := s.WalkSpeed
	if in.Run {
		speed = s.RunSpeed
	}
	return Limit(in.Move, 1).Mul(speed)
}

// Limit shortens a vector that is longer than most.
func Limit(v mgl64.Vec2, most float64) mgl64.Vec2 {
	if length := v.Len(); length > most {
		return v.Mul(most / length)
	}
	return v
}

// Reach returns the box that holds everything that the next step can touch, unless it is shoved.
func (s Settings) Reach(t *Traveler, carried mgl64.Vec3) collider.Box {
	speed := t.Velocity.Len() + t.Drift.Len() + s.JumpSpeed
	return Body(t.Position).Grown(speed*dt + carried.Len() + s.StepHeight)
}

// Body returns the box around a traveler.
func Body(feet mgl64.Vec3) collider.Box {
	return collider.Box{
		Min: feet.Sub(mgl64.Vec3{state.TravelerRadius, 0, state.TravelerRadius}),
		Max: feet.Add(mgl64.Vec3{state.TravelerRadius, state.TravelerHeight, state.TravelerRadius}),
	}
}

// Step advances the traveler by one tick. Carried is how far its support moved under it.
func (s Settings) Step(t *Traveler, in state.Input, carried mgl64.Vec3, around Surroundings) Outcome {
	m := mover{Traveler: t, Surroundings: around, stepHeight: s.StepHeight}
	if t.Grounded {
		t.Drift = collider.Ground(carried).Mul(1 / dt)
		t.Position[1] += m.riseWithin(carried[1])
	}
	s.steer(t, in)
	outcome := Outcome{Jumped: s.jump(t, in.Jump, carried[1]/dt)}
	m.walk(collider.Ground(t.Velocity).Add(t.Drift).Mul(dt))
	if !t.Grounded {
		const softLanding = -3
		hard := t.Velocity[1] < softLanding
		m.fly()
		outcome.Landed = t.Grounded && hard
	}
	return outcome
}

func (s Settings) steer(t *Traveler, in state.Input) {
	wish, acceleration := s.Wish(in), s.AirAcceleration
	if t.Grounded {
		acceleration = s.Acceleration
	}
	if change := wish.Sub(collider.Ground(t.Velocity)); change.Len() > acceleration*dt {
		t.Velocity = t.Velocity.Add(collider.Raised(Limit(change, acceleration*dt), 0))
	} else {
		t.Velocity = collider.Raised(wish, t.Velocity[1])
	}
	if wish != (mgl64.Vec2{}) {
		turn := math.Remainder(mgl64.RadToDeg(math.Atan2(-wish[0], -wish[1]))-t.Yaw, 360)
		t.Yaw = math.Remainder(t.Yaw+mgl64.Clamp(turn, -turnRate, turnRate), 360)
	}
}

func (s Settings) jump(t *Traveler, held bool, lift float64) bool {
	t.JumpWanted, t.JumpAllowed = max(t.JumpWanted-1, 0), max(t.JumpAllowed-1, 0)
	if held && !t.JumpHeld {
		t.JumpWanted = graceTicks
	}
	if t.Grounded {
		t.JumpAllowed = graceTicks
	}
	t.JumpHeld = held
	if t.JumpWanted == 0 || t.JumpAllowed == 0 {
		return false
	}
	t.JumpWanted, t.JumpAllowed, t.Grounded, t.Support = 0, 0, false, ""
	t.Velocity[1] = s.JumpSpeed + max(lift, 0)
	return true
}

// Settle stands a traveler who has just appeared on whatever its feet are in or just above.
func (s Settings) Settle(t *Traveler, around Surroundings) {
	m := mover{Traveler: t, Surroundings: around, stepHeight: s.StepHeight}
	if height, _, inside := m.terrain(); inside {
		t.Position[1] = max(t.Position[1], height)
	}
	const resting = 0.05
	floor := m.floor(s.StepHeight)
	if m.buried() {
		floor = m.floor(state.TravelerHeight)
	}
	if floor.height >= t.Position[1]-resting {
		m.stand(floor)
	}
}

// Valid reports whether a traveler read from outside is one that the motor could have produced.
func (t *Traveler) Valid() bool {
	const farthest, fastest = 1e12, 1e4
	return t.Position.Len() < farthest && t.Velocity.Len() < fastest && t.Drift.Len() < fastest && math.Abs(t.Yaw) <= 180 &&
		t.JumpWanted >= 0 && t.JumpWanted <= graceTicks && t.JumpAllowed >= 0 && t.JumpAllowed <= graceTicks &&
		((t.Grounded && t.Velocity[1] == 0) || (!t.Grounded && t.Support == ""))
}
