package scripts

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/world"
)

// querySteps is what a call of the physics engine costs of a hook's budget.
const querySteps = 100

func (s *System) impulse(r *vm.Request) error {
	return s.accelerate(r, s.with.Traveler.Push, func(e *kernel.Entity, impulse mgl64.Vec3) mgl64.Vec3 {
		return s.with.Bodies.Velocity(e).Add(impulse.Mul(1 / e.Object.Mass))
	})
}

func (s *System) setVelocity(r *vm.Request) error {
	return s.accelerate(r, s.with.Traveler.Launch, func(_ *kernel.Entity, velocity mgl64.Vec3) mgl64.Vec3 { return velocity })
}

func (s *System) accelerate(r *vm.Request, traveler func(mgl64.Vec3), velocity func(*kernel.Entity, mgl64.Vec3) mgl64.Vec3) error {
	const greatest = 1e12
	given := mgl64.Vec3(r.XYZ(0))
	id, err := s.target(r, 3)
	r.Spend(querySteps)
	switch {
	case err != nil:
		return err
	case given.Len() > greatest:
		return fmt.Errorf("%g is past the limit of %g", given.Len(), greatest)
	case id == state.TravelerID:
		return s.later(func() { traveler(given) })
	case s.upcomingOr(id, s.kernel.Entity(id)).Body != world.Dynamic:
		return fmt.Errorf(`physics does not move %s: give it "body": "dynamic", or use api.setPosition`, id)
	}
	return s.onceSettled(id, func(e *kernel.Entity) { s.with.Bodies.SetVelocity(e, velocity(e, given)) })
}

func (s *System) velocityOf(r *vm.Request) error {
	id, err := s.target(r, 0)
	var velocity mgl64.Vec3
	switch e := s.kernel.Entity(id); {
	case err != nil:
		return err
	case id == state.TravelerID:
		velocity = s.kernel.Traveler.Velocity
	case e == nil:
	case e.Object.Body == world.Dynamic:
		velocity = s.with.Bodies.Velocity(e)
	default:
		origin := e.Matrix.Col(3)
		velocity = e.Offset().Mul4x1(origin).Sub(e.OffsetBefore().Mul4x1(origin)).Vec3().Mul(1 / kernel.Dt)
	}
	return r.ReturnNumbers(velocity[:]...)
}

type rayHit struct {
	ID       string     `json:"id"`
	Position mgl64.Vec3 `json:"position"`
	Normal   mgl64.Vec3 `json:"normal"`
	Distance float64    `json:"distance"`
}

func (s *System) raycast(r *vm.Request) error {
	const longest = 10_000
	from, direction, distance := mgl64.Vec3(r.Vector(0)), mgl64.Vec3(r.Vector(1)), min(r.Number(2), longest)
	if length := direction.Len(); !(length > 1e-100 && length < 1e100) || !(from.Len() < 2*farthest) {
		return errors.New("a ray needs a direction, and a start within the world")
	}
	if r.Spend(querySteps); distance < 1e-6 {
		return r.Return(data.NullValue)
	}
	for _, hit := range s.with.Bodies.World().Ray(from, direction.Normalize().Mul(distance), bodies.TagsOf(bodies.Solid, s.hook.in.entity.Object.Layer, s.hook.in.entity.Object.Ignores)) {
		found := rayHit{Position: hit.Point, Normal: hit.Surface, Distance: hit.Distance}
		if e := s.with.Bodies.Body(hit.Body).Entity; e != nil && (e.Within(s.hook.in.entity) || !s.exists(e.ID)) {
			continue
		} else if e != nil {
			found.ID = e.ID
		}
		value, err := data.Of(found)
		if err != nil {
			return err
		}
		return r.Return(value)
	}
	return r.Return(data.NullValue)
}
