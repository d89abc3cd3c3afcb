package npcs

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/navigation"
	"github.com/atelier/atelier/world"
)

// mostNoises is how many one tick can carry. Later ones are not heard.
const mostNoises = 256

// MoveTo sends an NPC somewhere, before anything that it would do by itself.
func (s *System) MoveTo(e *kernel.Entity, goal mgl64.Vec3, run bool) {
	if c := s.awake(e); c != nil {
		c.Order = &order{goal, run}
	}
}

// Halt ends what MoveTo began.
func (s *System) Halt(e *kernel.Entity) {
	if c := s.awake(e); c != nil && c.Order != nil {
		c.Order, c.Home, c.HomeYaw = nil, c.Position, c.Yaw
		c.halt()
	}
}

// Moving reports whether an NPC is on its way to where MoveTo sent it, and whether it has found that there is no path.
func (s *System) Moving(e *kernel.Entity) (moving, noPath bool) {
	c := s.attached[e]
	if c == nil || c.mind == nil || c.Order == nil {
		return false, false
	}
	return true, c.Plan != nil && c.Plan.Outcome == navigation.Unreachable && c.Plan.Goal.Sub(c.Order.Goal).Len() < c.Width
}

// Place puts an NPC somewhere at once, turns it, or both. It then stands there, unless it has more to do.
func (s *System) Place(e *kernel.Entity, position *mgl64.Vec3, yaw *float64) {
	c := s.awake(e)
	if c == nil {
		return
	}
	if position != nil {
		c.Position, c.Home, c.Support, c.Fall = *position, *position, "", 0
		c.halt()
	}
	if yaw != nil {
		c.Yaw = yawOf(facing(*yaw))
		c.HomeYaw = c.Yaw
	}
	c.dropNegativeZeros()
	s.pose(c)
}

// Sense says what an NPC knows of a target. It changes nothing, so one that is not being watched is only glanced at.
func (s *System) Sense(e *kernel.Entity, target string) (seen bool, awareness float64) {
	c := s.attached[e]
	if c == nil || e.Absent() {
		return false, 0
	}
	watched := c.mind != nil && (target == state.TravelerID || target == c.target())
	if c.mind == nil {
		c = new(*c)
		c.mind = c.fresh()
	}
	it := c.sightOf(target)
	if !watched && it == (sight{Target: target}) {
		s.glance(c, &it)
	}
	return it.Seen, it.Awareness
}

// Watch has an NPC keep an eye on a target for a while, so that its awareness can rise.
func (s *System) Watch(e *kernel.Entity, target string) {
	if c := s.awake(e); c != nil && target != state.TravelerID && target != c.target() {
		c.watch(target).Interest = interest
	}
}

// MakeNoise is heard in the next tick by the NPCs within a radius, through walls too.
func (s *System) MakeNoise(at mgl64.Vec3, radius float64, source string) {
	if len(s.attached) > 0 && len(s.noises) < mostNoises {
		s.noises = append(s.noises, noise{at, radius, source})
	}
}

// Arrive forgets the noises of the place that was left.
func (s *System) Arrive(world.Spawn) {
	if s.kernel.Entering() {
		s.noises = nil
	}
}

func (s *System) Holds(condition state.Condition) bool {
	return condition == state.Chased && slices.ContainsFunc(s.all(), func(c *character) bool {
		return c.mind != nil && c.Alert && c.Reaction == world.Chase && c.Target == "" && !c.entity.Absent()
	})
}

// Nearest describes the NPCs that are nearest to the traveler.
func (s *System) Nearest(most int) (described []state.NPC) {
	feet := mgl64.Vec3(s.kernel.Traveler.Position)
	near := slices.DeleteFunc(slices.Clone(s.all()), func(c *character) bool { return c.mind == nil || c.entity.Absent() })
	slices.SortStableFunc(near, func(a, b *character) int {
		return cmp.Compare(a.Position.Sub(feet).LenSqr(), b.Position.Sub(feet).LenSqr())
	})
	for _, c := range near[:min(len(near), most)] {
		it := state.NPC{ID: c.entity.ID, Position: c.Position, Yaw: c.Yaw, Awareness: c.sightOf(c.target()).Awareness}
		if c.Plan != nil {
			it.Paths = []state.Path{pathOf(c.Position, c.Plan.Corners[c.Corner:], c.Plan.Goal, c.Plan.Outcome)}
		}
		described = append(described, it)
	}
	return described
}

func pathOf(from mgl64.Vec3, corners []mgl64.Vec3, goal mgl64.Vec3, outcome navigation.Outcome) state.Path {
	path := state.Path{Points: [][3]float64{from}, Goal: goal, Blocked: outcome == navigation.Unreachable}
	for _, corner := range corners {
		path.Points = append(path.Points, corner)
	}
	return path
}

// Survey returns the mesh within some metres of a point, and the paths that the patrols which start there would take.
func (s *System) Survey(around mgl64.Vec3, radius float64) (state.Survey, error) {
	var survey state.Survey
	mesh := s.obstacles.current()
	for _, edge := range mesh.Edges(collider.Box{Min: around, Max: around}.Grown(radius)) {
		survey.Edges = append(survey.Edges, state.Edge{From: edge.From, To: edge.To, Wall: edge.Wall})
	}
	for _, c := range s.all() {
		route := c.entity.Object.Route
		if route == nil || c.Behaviour != world.Patrol || way(around, c.post).Len() > 2*radius {
			continue
		}
		it, from := state.NPC{ID: c.entity.ID, Position: c.post, Yaw: c.postYaw}, c.post
		for leg := range route.Legs() {
			offset, _ := route.Stop(leg + 1)
			goal := c.post.Add(mgl64.Vec3(offset))
			corners, outcome := mesh.Path(from, goal)
			if it.Paths = append(it.Paths, pathOf(from, corners, goal, outcome)); len(corners) > 0 {
				from = corners[len(corners)-1]
			}
		}
		survey.Patrols = append(survey.Patrols, it)
	}
	return survey, mesh.Err()
}

// Footing returns the moving object that an NPC stands on, if any, and whether it is falling.
func (s *System) Footing(e *kernel.Entity) (support *kernel.Entity, falling bool) {
	c := s.attached[e]
	if c == nil || c.mind == nil {
		return nil, false
	}
	return s.kernel.Entity(c.Support), c.Fall > 0
}
