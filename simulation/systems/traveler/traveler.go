// Package traveler walks the player's figure through the place.
package traveler

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/motor"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/world"
)

// System is the traveler's motion.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	bodies *bodies.System
	*motor.Traveler
	edited bool
}

// New returns the system.
func New(k *kernel.Kernel, solids *bodies.System) *System {
	return &System{kernel: k, bodies: solids, Traveler: &solids.Walker}
}

func (s *System) share() {
	s.kernel.Traveler = state.Traveler{Position: s.Position, Velocity: s.Velocity, Yaw: s.Yaw, Grounded: s.Grounded, Support: s.Support}
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Walk {
		return
	}
	carried, turn := s.kernel.Entity(s.Support).Motion(s.Position)
	s.Yaw = math.Remainder(s.Yaw+mgl64.RadToDeg(turn), 360)
	outcome := s.stepMotor(carried)
	if s.share(); outcome.Jumped {
		s.kernel.Events.Emit(state.Jumped, "", "")
	}
	if outcome.Landed {
		s.kernel.Events.Emit(state.Landed, s.Support, "")
	}
	if place := s.kernel.Place(); !s.Grounded && s.bodies.FallenOut(s.Position) {
		s.kernel.Travel(place, place.Spawn)
		s.kernel.Events.Emit(state.Respawned, place.ID, "")
	}
}

// stepMotor looks further and steps again if a shove has taken the traveler beyond the solids that it knew of.
func (s *System) stepMotor(carried mgl64.Vec3) motor.Outcome {
	const further, mostTries = 2, 8
	before, reach := *s.Traveler, motor.Standard().Reach(s.Traveler, carried)
	for try := 1; ; try++ {
		outcome := motor.Standard().Step(s.Traveler, s.kernel.Input, carried, s.bodies.Surroundings(reach))
		if reach.Union(motor.Body(s.Position)) == reach || try == mostTries {
			return outcome
		}
		*s.Traveler, reach = before, reach.Grown(further)
	}
}

func (s *System) Arrive(at world.Spawn) {
	*s.Traveler = motor.Traveler{Position: mgl64.Vec3(at.Position), Yaw: math.Remainder(at.Yaw, 360), JumpHeld: s.JumpHeld}
	motor.Standard().Settle(s.Traveler, s.bodies.Surroundings(motor.Body(s.Position).Grown(state.TravelerHeight)))
	if s.share(); !s.Valid() {
		s.kernel.Fail(errors.New("play cannot start so far away"))
	}
}

func (s *System) Revise(r *kernel.Revision) error {
	s.edited = r.Before != nil
	return nil
}

func (s *System) Sync() {
	if !s.bodies.CanSupport(s.Support) {
		s.Support = ""
	}
	if travel, _ := s.kernel.Entity(s.Support).Motion(s.Position); !s.kernel.Stepping() && travel.Len() > 0 {
		s.Position = s.Position.Add(travel)
	}
	if terrain := s.kernel.Place().Terrain; terrain != nil && s.edited {
		if height, inside := terrain.HeightAt(s.Position[0], s.Position[2]); inside && height > s.Position[1]+0.12 {
			s.Position[1] = height
		}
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
		return s.Velocity[1] < 0
	case state.Landing:
		return s.kernel.Events.Happened(state.Landed)
	case state.Riding:
		return s.Support != "" && s.Grounded && s.kernel.Entity(s.Support).Object.Body != world.Dynamic
	}
	return false
}

func (s *System) Section() kernel.Section { return kernel.Section{Name: "traveler", Version: 1} }

func (s *System) Save() any { return *s.Traveler }

func (s *System) Load(saved checkpoint.Section) error {
	if err := saved.Decode(s.Traveler); err != nil {
		return err
	}
	if !s.Valid() {
		return errors.New("the traveler's motion is out of bounds")
	}
	return nil
}
