package npcs

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/world"
)

const (
	// rayInterval is for how many ticks a ray that reached its target stands for the next ones.
	rayInterval = 5
	// interest is for how many ticks an NPC goes on watching someone that a script has asked about.
	interest = 150
	// hunch is the awareness down to which a pursuer still guesses where its target went, round a corner.
	hunch = 0.7
	// A running traveler makes a noise every stepTicks, which carries stepNoise metres.
	stepTicks, stepNoise = 15, 6
)

// sight is what an NPC knows of one target.
type sight struct {
	Target    string  `json:"target"`
	Seen      bool    `json:"seen,omitzero"`
	Awareness float64 `json:"awareness,omitzero"`
	// Trusted counts down to the next ray, and Interest to when scripts are taken to have stopped asking.
	Trusted  int `json:"trusted,omitzero"`
	Interest int `json:"interest,omitzero"`
}

type noise struct {
	Position mgl64.Vec3 `json:"position"`
	Radius   float64    `json:"radius"`
	Source   string     `json:"source"`
}

func compareSights(a, b sight) int { return strings.Compare(a.Target, b.Target) }

func (c *character) tags(kinds uint16) physics.Tags {
	return bodies.TagsOf(kinds, c.entity.Object.Layer, c.entity.Object.Ignores)
}

func (c *character) sightOf(target string) sight {
	if at, known := slices.BinarySearchFunc(c.Sights, sight{Target: target}, compareSights); known {
		return c.Sights[at]
	}
	return sight{Target: target}
}

// watch returns the sight of a target, which it adds if need be.
func (c *character) watch(target string) *sight {
	at, known := slices.BinarySearchFunc(c.Sights, sight{Target: target}, compareSights)
	if !known {
		c.Sights = slices.Insert(c.Sights, at, sight{Target: target})
	}
	return &c.Sights[at]
}

func (s *System) look(c *character) {
	c.watch(state.TravelerID)
	c.watch(c.target())
	for i := range c.Sights {
		it := &c.Sights[i]
		s.glance(c, it)
		if it.Interest = max(it.Interest-1, 0); it.Seen {
			it.Awareness = min(it.Awareness+dt/max(c.NoticeTime, dt)+1e-12, 1)
		} else {
			it.Awareness = max(it.Awareness-dt/max(c.ForgetTime, dt)-1e-12, 0)
		}
	}
	s.notice(c, c.sightOf(c.target()))
	c.Sights = slices.DeleteFunc(c.Sights, func(it sight) bool { return it == sight{Target: it.Target} })
}

// glance casts a ray in every tick in which a target is in the cone but hidden, so it is seen as soon as it shows.
func (s *System) glance(c *character, it *sight) {
	_, head, found := s.whereIs(it.Target)
	eye := c.Position.Add(mgl64.Vec3{0, world.HeadShare * c.Height, 0})
	switch line := head.Sub(eye); {
	case !found || line.Len() > c.VisionRange || math.Abs(math.Remainder(yawOf(collider.Ground(line))-c.Yaw, 360)) > c.VisionFov/2:
		it.Seen, it.Trusted = false, 0
	case it.Trusted > 1:
		it.Trusted--
	case s.hidden(c, it.Target, eye, line):
		it.Seen, it.Trusted = false, 0
	default:
		it.Seen, it.Trusted = true, rayInterval
	}
}

// hidden looks through other characters, the traveler's vehicle, and what is mostly see-through.
func (s *System) hidden(c *character, target string, eye, line mgl64.Vec3) bool {
	const seeThrough = 0.5
	wanted := s.kernel.Entity(target)
	if target == state.TravelerID {
		wanted = s.kernel.Entity(s.kernel.Traveler.Vehicle)
	}
	s.Rays++
	return line.Len() > 1e-3 && slices.ContainsFunc(s.bodies.World().Ray(eye, line, c.tags(bodies.Solid)), func(hit physics.Hit) bool {
		e := s.bodies.Body(hit.Body).Entity
		return e == nil || e.Object.NPC == nil && e.Object.Material.Opacity > seeThrough && !e.Within(c.entity) && !e.Within(wanted)
	})
}

func (s *System) notice(c *character, it sight) {
	switch {
	case !c.Alert && it.Awareness == 1:
		c.Alert, c.Search = true, 0
		s.kernel.Events.Emit(state.Noticed, c.entity.ID, c.label())
	case c.Alert && it.Awareness == 0:
		c.Alert, c.Clue, c.Search, c.Spot = false, nil, 0, nil
		s.kernel.Events.Emit(state.LostSight, c.entity.ID, c.label())
	}
	if feet, _, found := s.whereIs(it.Target); found && c.Alert && it.Awareness > hunch {
		c.Clue = &feet
	}
}

// listen hands out the noises since the last tick.
func (s *System) listen(present []*character) {
	traveler, measures := s.kernel.Traveler, s.kernel.World().Measures()
	const margin = 0.1
	if s.kernel.Tick%stepTicks == 0 && traveler.Grounded && collider.Ground(traveler.Velocity).Len() > measures.WalkSpeed+margin {
		s.MakeNoise(traveler.Position, stepNoise, state.TravelerID)
	}
	for _, n := range s.noises {
		for _, c := range present {
			if n.Source == c.entity.ID || n.Position.Sub(c.Position).Len() > min(n.Radius, c.Hearing) {
				continue
			}
			if c.Reaction != world.Ignore && !c.Alert {
				c.Clue, c.Search = &n.Position, 0
			}
			s.news = append(s.news, func() { s.Listener.Heard(c.entity.ID, n.Position, n.Source) })
		}
	}
	s.noises = nil
}
