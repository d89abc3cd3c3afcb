package simulation

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/motor"
	"github.com/atelier/atelier/world"
)

// fallDepth is how far below everything in a place something falls before it is brought back.
const fallDepth = 20

func (s *Simulation) moveTraveler() {
	traveler := &s.play.Traveler
	carried, turn := s.stage.byID[traveler.Support].motion(traveler.Position)
	traveler.Yaw = math.Remainder(traveler.Yaw+mgl64.RadToDeg(turn), 360)
	outcome := s.stepMotor(carried)
	if outcome.Jumped {
		s.emit(state.Jumped, "", "")
	}
	if outcome.Landed {
		s.emit(state.Landed, traveler.Support, "")
	}
	if !traveler.Grounded && s.stage.fallenOut(traveler.Position) {
		s.respawn()
	}
}

// stepMotor looks further and steps again if a shove has taken the traveler beyond the solids that it knew of.
func (s *Simulation) stepMotor(carried mgl64.Vec3) motor.Outcome {
	const further, mostTries = 2, 8
	traveler, before := &s.play.Traveler, s.play.Traveler
	reach := s.session.Motor.Reach(traveler, carried)
	for try := 1; ; try++ {
		outcome := s.session.Motor.Step(traveler, s.input, carried, s.surroundings(reach))
		if reach.Union(motor.Body(traveler.Position)) == reach || try == mostTries {
			return outcome
		}
		*traveler, reach = before, reach.Grown(further)
	}
}

func (s *Simulation) respawn() {
	s.appear(s.stage.place.Spawn)
	s.emit(state.Respawned, s.play.Place, "")
}

func (st *stage) fallenOut(at mgl64.Vec3) bool {
	if terrain := st.place.Terrain; terrain != nil {
		if height, inside := terrain.HeightAt(at[0], at[2]); inside && height <= at[1] {
			return false
		}
	}
	return at[1] < st.lowest-fallDepth
}

// surroundings lists what moves before what does not, so that a wall wins when a door squeezes against it.
func (s *Simulation) surroundings(box collider.Box) motor.Surroundings {
	around := motor.Surroundings{Terrain: s.stage.place.Terrain}
	for _, c := range s.stage.solidsNear(box) {
		travel, _ := c.carrier.motion(s.play.Traveler.Position)
		around.Obstacles = append(around.Obstacles, motor.Obstacle{Solid: c.solid(), Mover: c.moverID(), Velocity: collider.Ground(travel).Mul(1 / dt)})
	}
	slices.SortStableFunc(around.Obstacles, func(a, b motor.Obstacle) int { return cmp.Compare(min(len(b.Mover), 1), min(len(a.Mover), 1)) })
	return around
}

// appear puts the traveler at rest somewhere in the current place.
func (s *Simulation) appear(at world.Spawn) {
	s.endTalk()
	traveler := &s.play.Traveler
	*traveler = motor.Traveler{Position: mgl64.Vec3(at.Position), Yaw: math.Remainder(at.Yaw, 360), JumpHeld: traveler.JumpHeld}
	s.session.Motor.Settle(traveler, s.surroundings(motor.Body(traveler.Position).Grown(state.TravelerHeight)))
	s.play.InGateway = slices.ContainsFunc(s.touched(), isGateway)
}

// travel takes the traveler through a gateway.
func (s *Simulation) travel(gateway *world.Gateway) {
	place := s.content.World.Place(gateway.Place)
	if place == nil {
		return
	}
	s.endTalk()
	if place != s.stage.place {
		s.enter(place)
	}
	s.appear(*cmp.Or(gateway.Arrival, &place.Spawn))
	s.emit(state.Traveled, place.ID, cmp.Or(place.Name, place.ID))
}
