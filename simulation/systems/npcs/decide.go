package npcs

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/internal/splitmix"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/navigation"
	"github.com/atelier/atelier/world"
)

// searchTicks is how long an NPC looks round where it heard a noise.
const searchTicks = 75

// intent is what an NPC wants in one tick. With no speed it stands.
type intent struct {
	goal  mgl64.Vec3
	speed float64
	// within is how near to the goal is near enough, and quarry is who stands there and is not to be walked round.
	within float64
	quarry string
	// done is called on reaching the goal, or as near to it as there is a path.
	done func(reached bool)
	// reports says that someone chose the goal, and wants to know if there is no path to it.
	reports bool
	// turns asks it to face a yaw whenever it stands.
	turns bool
	yaw   float64
}

func (c *character) target() string { return cmp.Or(c.Target, state.TravelerID) }

// restless reports whether the NPC is likely to need the mesh in this tick.
func (c *character) restless() bool {
	return c.Plan != nil || c.Order != nil || c.Behaviour != world.Stand && (c.Behaviour != world.Patrol || c.entity.Object.Route != nil)
}

func (s *System) decide(c *character, mesh *navigation.Mesh) intent {
	switch {
	case c.Order != nil:
		return s.obey(c)
	case c.Clue != nil && c.Reaction != world.Ignore:
		return s.react(c, mesh)
	case c.Wait > 0:
		c.Wait--
		return intent{}
	}
	feet, _, found := s.whereIs(c.target())
	switch route := c.entity.Object.Route; {
	case c.Behaviour == world.Patrol && route != nil && len(route.Waypoints) > 0:
		return c.patrol(route)
	case c.Behaviour == world.Wander:
		return c.wander(mesh)
	case c.Behaviour == world.FollowTarget && found:
		return c.follow(feet)
	case c.Behaviour == world.Flee && found:
		return s.flee(c, mesh, feet)
	case c.Behaviour == world.FollowTarget || c.Behaviour == world.Flee || c.Support != "" || way(c.Position, c.Home).Len() < c.Width && c.Plan == nil:
		return intent{turns: c.Support == "", yaw: c.HomeYaw}
	}
	return intent{goal: c.Home, speed: c.Speed, done: func(bool) { c.Home = c.Position }}
}

func (s *System) obey(c *character) intent {
	speed, walked := c.Speed, c.Pace > 0
	if c.Order.Run {
		speed = c.RunSpeed
	}
	return intent{goal: c.Order.Goal, speed: speed, reports: true, done: func(reached bool) {
		if !reached {
			return
		}
		if c.Order, c.Home, c.HomeYaw = nil, c.Position, c.Yaw; walked {
			s.kernel.Events.Emit(state.Arrived, c.entity.ID, c.label())
		}
		s.news = append(s.news, func() { s.Listener.Arrived(c.entity.ID) })
	}}
}

func (s *System) react(c *character, mesh *navigation.Mesh) intent {
	towards, inSight := yawOf(way(c.Position, *c.Clue)), c.Alert && c.sightOf(c.target()).Seen
	if !c.Alert && c.Search >= searchTicks {
		c.Clue, c.Search = nil, 0
		return intent{}
	}
	switch {
	case c.Reaction == world.RunAway && c.Alert:
		return s.flee(c, mesh, *c.Clue)
	case c.Reaction != world.Chase:
		c.Search++
		return intent{turns: true, yaw: towards}
	case inSight:
		c.Search = 0
		return intent{goal: *c.Clue, speed: c.RunSpeed, quarry: c.target(), turns: true, yaw: towards}
	case c.Search > 0:
		// It looks to one side, and then round to the other.
		const sweep, firstSide = 4, 20
		if c.Search++; c.Search < firstSide {
			return intent{turns: true, yaw: c.Yaw + sweep}
		}
		return intent{turns: true, yaw: c.Yaw - sweep}
	}
	going := intent{goal: *c.Clue, speed: c.Speed, within: c.Width, done: func(bool) { c.Search = 1 }}
	if c.Alert {
		going.speed, going.within = c.RunSpeed, 0
	}
	return going
}

func (c *character) patrol(route *world.Route) intent {
	offset, wait := route.Stop(c.Stop)
	going := intent{goal: c.post.Add(mgl64.Vec3(offset)), speed: c.Speed, reports: true, done: func(bool) {
		c.Stop, c.Wait = (c.Stop+1)%route.Legs(), int(math.Round(wait/dt))
	}}
	if wait == 0 {
		going.within = c.Width / 2
	}
	return going
}

func (c *character) random() float64 {
	c.Draws++
	return splitmix.Share(c.seed, c.Draws)
}

// spotReach is how far from a chosen point the floor may be.
var spotReach = navigation.Reach{Across: 1.5, Up: 3, Down: 3}

func (c *character) wander(mesh *navigation.Mesh) intent {
	const shortestPause, longestPause = 1, 4
	rest := func(bool) {
		c.Spot, c.Wait = nil, int((shortestPause+(longestPause-shortestPause)*c.random())/dt)
	}
	if c.Spot == nil {
		away := facing(360 * c.random()).Mul(c.Range * math.Sqrt(c.random()))
		spot, found := mesh.Nearest(c.Home.Add(collider.Raised(away, 0)), spotReach)
		if !found || way(c.Home, spot).Len() > c.Range {
			return intent{}
		}
		c.Spot = &spot
	}
	return intent{goal: *c.Spot, speed: c.Speed, within: c.Width / 2, done: rest}
}

func (c *character) follow(leader mgl64.Vec3) intent {
	// The slack keeps it from starting and stopping with each of the leader's steps.
	const slack, farBehind = 0.5, 3
	lead := leader.Sub(c.Position).Len() - c.Gap
	going := intent{goal: leader, within: c.Gap, quarry: c.target(), turns: true, yaw: yawOf(way(c.Position, leader))}
	// A traveler who climbs out of reach is no mistake of the world's.
	going.reports = c.target() != state.TravelerID
	if lead > slack || c.Pace > 0 {
		going.speed = c.Speed + max(c.RunSpeed-c.Speed, 0)*mgl64.Clamp((lead-slack)/farBehind, 0, 1)
	}
	return going
}

func (s *System) flee(c *character, mesh *navigation.Mesh, threat mgl64.Vec3) intent {
	const rethink = 20
	away := way(threat, c.Position)
	if c.Position.Sub(threat).Len() >= c.Range {
		c.Spot = nil
		return intent{turns: true, yaw: yawOf(away.Mul(-1))}
	}
	if c.Spot == nil || s.due(c, rethink) {
		c.Spot = new(c.refuge(mesh, threat))
	}
	return intent{goal: *c.Spot, speed: c.RunSpeed, turns: true, yaw: yawOf(away.Mul(-1))}
}

// refuge tries ways that lead less and less directly away from a threat, and returns the end of the best.
func (c *character) refuge(mesh *navigation.Mesh, threat mgl64.Vec3) mgl64.Vec3 {
	const stride = 5
	best, away := c.Position, yawOf(way(threat, c.Position))
	now := c.Position.Sub(threat).Len()
	for _, swerve := range []float64{0, 45, -45, 90, -90} {
		spot, found := mesh.Nearest(c.Position.Add(collider.Raised(facing(away+swerve).Mul(stride), 0)), spotReach)
		if !found {
			continue
		}
		corners, _ := mesh.Path(c.Position, spot)
		if len(corners) == 0 || corners[0].Sub(threat).Len() < now/2 {
			continue
		}
		if end := corners[len(corners)-1]; end.Sub(threat).Len() > best.Sub(threat).Len()+c.Width {
			best = end
		}
		if best.Sub(threat).Len() > now+stride/2 {
			break
		}
	}
	return best
}
