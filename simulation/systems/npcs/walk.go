package npcs

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/navigation"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/simulation/systems/bodies"
)

const (
	// A path is found again once in replanTicks, which is how it learns of doors and edits, and for a goal that has
	// moved, though no sooner than after soonestReplan.
	replanTicks, soonestReplan = 30, 6
	// turnRate is in degrees a tick, and acceleration in metres a second squared.
	turnRate, acceleration = 18, 12
	// patience is for how many ticks an NPC is held up before it squeezes past the others, for as long again.
	patience    = 30
	fastestFall = 40
)

func (c *character) label() string { return kernel.Label(c.entity.Object, "the character") }

func (c *character) halt() { c.Pace, c.Plan, c.Corner, c.Age, c.Stuck, c.Squeeze = 0, nil, 0, 0, 0, 0 }

// turnTo turns some of the way to a yaw, and returns the degrees that are left.
func (c *character) turnTo(yaw float64) float64 {
	wanted := math.Remainder(yaw-c.Yaw, 360)
	turn := mgl64.Clamp(wanted, -turnRate, turnRate)
	c.Yaw = math.Remainder(c.Yaw+turn, 360)
	return wanted - turn
}

func (s *System) walk(c *character, mesh *navigation.Mesh, in *intent) {
	s.plan(c, mesh, in)
	corners, level := c.Plan.Corners, math.Abs(in.goal[1]-c.Position[1]) < c.Height
	for c.Corner < len(corners)-1 && way(c.Position, corners[c.Corner]).Len() < max(c.Pace*dt, c.Width/4) {
		c.Corner++
	}
	const exact = 0.02
	ahead, last := mgl64.Vec2{}, c.Corner >= len(corners)-1
	if c.Corner < len(corners) {
		ahead = way(c.Position, corners[c.Corner])
	}
	switch {
	case last && level && way(c.Position, in.goal).Len() <= in.within:
		c.finish(in, true)
	case last && ahead.Len() < exact && c.Plan.Outcome == navigation.Unreachable:
		c.finish(in, false)
	case last && ahead.Len() < exact && (c.Plan.Goal != in.goal || c.Plan.Outcome == navigation.Unfinished):
		c.Plan = nil
	case last && (ahead.Len() < exact || in.quarry == "" && s.crowd.barred(c, ahead)):
		c.finish(in, true)
	default:
		s.advance(c, mesh, in, ahead, last)
	}
}

func (c *character) finish(in *intent, reached bool) {
	// Passing a waypoint costs no speed, and a goal out of reach is tried again with the plan's next renewal.
	if reached {
		c.Plan, c.Corner, c.Stuck = nil, 0, 0
	}
	if !reached || in.within == 0 || in.quarry != "" {
		c.Pace = 0
	}
	if in.done != nil {
		in.done(reached)
	}
}

func (s *System) plan(c *character, mesh *navigation.Mesh, in *intent) {
	const slight = 0.3
	if c.Age++; c.Plan != nil && !s.due(c, replanTicks) {
		moved := c.Plan.Goal.Sub(in.goal).Len()
		if moved < slight || c.Age < soonestReplan && moved < 2 {
			return
		}
	}
	corners, outcome := mesh.Path(c.Position, in.goal)
	if outcome == navigation.Unfinished && way(c.Position, corners[len(corners)-1]).Len() < c.Width {
		outcome = navigation.Unreachable
	}
	c.Plan, c.Corner, c.Age = &plan{in.goal, corners, outcome}, 0, 0
	if in.reports {
		s.report(c, in.goal, outcome == navigation.Unreachable)
	}
}

// report says once that there is no path to a goal, and again only if there has been one since.
func (s *System) report(c *character, goal mgl64.Vec3, unreachable bool) {
	const alike, remembered = 2, 8
	known := slices.IndexFunc(c.Reported, func(earlier mgl64.Vec3) bool { return earlier.Sub(goal).Len() < alike })
	switch {
	case !unreachable && known >= 0:
		c.Reported = slices.Delete(c.Reported, known, known+1)
	case unreachable && known < 0:
		c.Reported = append(c.Reported[max(len(c.Reported)+1-remembered, 0):], goal)
		s.kernel.Events.EmitData(state.NoPath, c.entity.ID, c.label(), state.Goal{Position: goal})
		s.news = append(s.news, func() { s.Listener.NoPath(c.entity.ID, goal) })
	}
}

// advance takes one tick's step along the path, round whoever is in the way.
func (s *System) advance(c *character, mesh *navigation.Mesh, in *intent, ahead mgl64.Vec2, last bool) {
	near := s.neighbours(c)
	direction := c.avoid(ahead, near, in.quarry)
	// It turns before it walks, so it never goes backwards.
	astray := c.turnTo(yawOf(direction))
	wanted := in.speed * max(math.Cos(mgl64.DegToRad(astray)), 0)
	if last && in.within == 0 && in.quarry == "" {
		wanted = min(wanted, math.Sqrt(acceleration*ahead.Len()))
	}
	c.Pace = min(wanted, c.Pace+acceleration*dt)
	length, from := min(c.Pace*dt, ahead.Len()), c.Position
	// Strides shorter than the mesh's margin round a wall cannot cross one.
	w := mesh.Walker()
	strides := math.Ceil(length / (w.Width / 4))
	for range int(strides) {
		to, touching := c.keepApart(c.Position.Add(collider.Raised(direction.Mul(length/strides), 0)), near, in.quarry)
		to = s.clearOfMovables(c, to, direction.Mul(length/strides))
		if on, found := mesh.Nearest(to, navigation.Reach{Across: w.Width, Up: 2 * w.StepHeight, Down: 2 * w.StepHeight}); found {
			c.Position[0], c.Position[2] = on[0], on[2]
		}
		if touching {
			c.Pace, c.Stuck = 0, 0
			return
		}
	}
	c.Squeeze = max(c.Squeeze-1, 0)
	if way(from, c.Position).Dot(ahead) >= 0.2*length*ahead.Len() {
		c.Stuck = max(c.Stuck-1, 0)
	} else if c.Stuck += 2; c.Stuck > 2*patience {
		c.Stuck, c.Squeeze, c.Plan = 0, patience, nil
	}
}

// clearOfMovables steps round the props, platforms and moving doors that the mesh leaves out.
func (s *System) clearOfMovables(c *character, to mgl64.Vec3, stride mgl64.Vec2) mgl64.Vec3 {
	if !s.bodies.Any(bodies.Movable) {
		return to
	}
	step, radius := s.kernel.World().Measures().StepHeight, 0.7*c.Width
	for _, hit := range s.bodies.World().Overlap(s.probe, physics.At(to.Add(mgl64.Vec3{0, step + radius, 0})), radius, c.tags(bodies.Movable)) {
		outward := collider.Ground(hit.Normal)
		if outward.Len() < 0.5 || s.bodies.Body(hit.Body).Entity.Within(c.entity) {
			continue
		}
		// It keeps to the side that it faces, and so does not dither in the middle of a crate.
		outward = outward.Normalize()
		along := mgl64.Vec2{outward[1], -outward[0]}
		if along.Dot(facing(c.Yaw)) < -0.01 {
			along = along.Mul(-1)
		}
		c.turnTo(yawOf(along))
		return c.Position.Add(collider.Raised(along.Mul(stride.Len()).Add(outward.Mul(min(radius-hit.Distance+stride.Dot(outward), radius/4))), 0))
	}
	return to
}

// stand keeps the feet on the floor, or lets them fall. A step is taken over a few ticks, so that the body does not jolt.
func (s *System) stand(c *character, walked float64) {
	measures := s.kernel.World().Measures()
	if support := s.kernel.Entity(c.Support); support != nil {
		travel, turn := support.Motion(c.Position)
		c.Position, c.Yaw = c.Position.Add(travel), math.Remainder(c.Yaw+mgl64.RadToDeg(turn), 360)
	}
	above, below := min(2*measures.StepHeight, c.Height), 2*measures.StepHeight
	if c.Fall > 0 {
		below = c.Fall * dt
	}
	for _, hit := range s.bodies.World().Ray(c.Position.Add(mgl64.Vec3{0, above, 0}), mgl64.Vec3{0, -above - below, 0}, c.tags(bodies.Walkable)) {
		b := s.bodies.Body(hit.Body)
		if hit.Distance == 0 || b.Entity.Within(c.entity) || b.IsProp() && above-hit.Distance > measures.StepHeight {
			continue
		}
		const quickest, unevenness = 0.1, 1e-3
		if rise, most := above-hit.Distance, max(quickest, 1.5*walked, c.Fall*dt); math.Abs(rise) > unevenness {
			c.Position[1] += mgl64.Clamp(rise, -most, most)
		}
		if c.Fall, c.Support = 0, ""; b.Carrier() != nil {
			c.Support = b.Carrier().ID
		}
		return
	}
	// One that was put where there is no floor stays there.
	if c.Position == c.post || !s.bodies.Reaches(c.Position) {
		return
	}
	c.Position[1] -= c.Fall * dt
	if c.Fall, c.Support = min(c.Fall+measures.Gravity*dt, fastestFall), ""; s.bodies.FallenOut(c.Position) {
		*c.mind = *c.fresh()
	}
}
