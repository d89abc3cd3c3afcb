// Package npcs walks characters over the navigation mesh, and keeps what each has seen and heard.
package npcs

import (
	"cmp"
	"hash/fnv"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/navigation"
	"github.com/atelier/atelier/simulation/navigation/recast"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/simulation/systems/bodies"
	"github.com/atelier/atelier/simulation/systems/doors"
	"github.com/atelier/atelier/world"
)

const dt = kernel.Dt

// Listener is told what happens to NPCs, once all of them have moved.
type Listener interface {
	Arrived(npc string)
	// NoPath comes once for each goal that a script, a route or a followed object has set.
	NoPath(npc string, goal mgl64.Vec3)
	Heard(npc string, at mgl64.Vec3, source string)
}

// System is the NPCs of every place. Those of other places wait.
type System struct {
	kernel.Base
	Listener Listener
	// Rays counts the lines of sight that have been tested.
	Rays int

	kernel *kernel.Kernel
	bodies *bodies.System
	minds  map[state.Ref]*mind
	// noises were made since the NPCs last listened.
	noises []noise

	// The rest is derived. Characters is in order of ID, and is out of date while stale holds.
	attached   map[*kernel.Entity]*character
	characters []*character
	stale      bool
	obstacles  obstacles
	crowd      crowd
	news       []func()
	// probe is a point, for asking what is near one.
	probe *physics.Shape
}

// character is an NPC of the current place. It has no mind until its first tick.
type character struct {
	*mind
	*world.NPC
	entity *kernel.Entity
	// post and postYaw are where it was authored.
	post    mgl64.Vec3
	postYaw float64
	seed    uint64
}

// New returns the system with every NPC at its post.
func New(k *kernel.Kernel, solids *bodies.System, leaves *doors.System) *System {
	s := &System{kernel: k, bodies: solids, minds: map[state.Ref]*mind{}, attached: map[*kernel.Entity]*character{}}
	s.obstacles = obstacles{kernel: k, doors: leaves}
	k.OnPresence(s.obstacles.review)
	return s
}

func (s *System) ref(e *kernel.Entity) state.Ref {
	return state.Ref{Place: s.kernel.Place().ID, Object: e.ID}
}

func (s *System) Attach(e *kernel.Entity) {
	s.obstacles.review(e)
	if e.Object.NPC == nil {
		return
	}
	seed := fnv.New64a()
	seed.Write([]byte(e.ID))
	c := &character{mind: s.minds[s.ref(e)], NPC: e.Object.NPC, entity: e, seed: seed.Sum64()}
	c.post, c.postYaw = postOf(e.Matrix)
	s.attached[e], s.stale = c, true
	if s.kernel.Release(e); c.mind != nil {
		s.pose(c)
	}
}

func postOf(matrix mgl64.Mat4) (position mgl64.Vec3, yaw float64) {
	return matrix.Col(3).Vec3(), yawOf(collider.Ground(matrix.Col(2).Vec3()).Mul(-1))
}

func (s *System) Detach(e *kernel.Entity) {
	s.obstacles.remove(e)
	if e.Object.NPC != nil {
		delete(s.attached, e)
		s.stale = true
	}
}

func (s *System) Sync() {
	if s.probe == nil && len(s.attached) > 0 {
		var err error
		s.probe, err = physics.Sphere(2 * physics.SmallestSize)
		s.kernel.Fail(cmp.Or(recast.Load(), err))
	}
}

func (s *System) all() []*character {
	if s.stale {
		var entities kernel.Set
		for e := range s.attached {
			entities.Add(e)
		}
		s.characters, s.stale = nil, false
		for _, e := range entities.All() {
			s.characters = append(s.characters, s.attached[e])
		}
	}
	return s.characters
}

// awake returns an entity's character with a mind, or nil if it is no NPC.
func (s *System) awake(e *kernel.Entity) *character {
	c := s.attached[e]
	if c != nil && c.mind == nil {
		c.mind = c.fresh()
		s.minds[s.ref(e)] = c.mind
	}
	return c
}

func (s *System) Step(phase kernel.Phase) {
	if phase != kernel.Drive || len(s.attached) == 0 {
		return
	}
	var present []*character
	for _, c := range s.all() {
		if c.mind == nil {
			s.awake(c.entity)
		}
		if !c.entity.Absent() {
			present = append(present, c)
		}
	}
	mesh := s.obstacles.current()
	mesh.Prepare(func(yield func(mgl64.Vec3) bool) {
		for _, c := range present {
			if c.restless() && !yield(c.Position) {
				return
			}
		}
	})
	s.crowd.gather(present)
	s.listen(present)
	for _, c := range present {
		s.act(c, mesh)
		c.dropNegativeZeros()
		s.pose(c)
	}
	for _, c := range present {
		s.look(c)
	}
	s.kernel.Fail(mesh.Err())
	news := s.news
	s.news = nil
	for _, tell := range news {
		tell()
	}
}

func (s *System) act(c *character, mesh *navigation.Mesh) {
	from := c.Position
	intent := s.decide(c, mesh)
	if intent.speed > 0 {
		s.walk(c, mesh, &intent)
	} else {
		c.halt()
	}
	if intent.turns && c.Pace == 0 {
		c.turnTo(intent.yaw)
	}
	s.stand(c, collider.Ground(c.Position.Sub(from)).Len())
}

func (s *System) pose(c *character) {
	turn := mgl64.Rotate3DY(mgl64.DegToRad(c.Yaw - c.postYaw))
	offset := turn.Mat4()
	offset.SetCol(3, c.Position.Sub(turn.Mul3x1(c.post)).Vec4(1))
	s.kernel.Pose(c.entity, offset)
}

// due is true once in an interval, at another tick for each NPC.
func (s *System) due(c *character, interval uint64) bool {
	return (uint64(s.kernel.Tick)%interval+c.seed%interval)%interval == 0
}

// whereIs returns the feet and the head of the traveler, of an NPC, or the origin of any other object as both.
func (s *System) whereIs(id string) (feet, head mgl64.Vec3, found bool) {
	height := s.kernel.World().Measures().Height
	if feet = s.kernel.Traveler.Position; id != state.TravelerID {
		e := s.kernel.Entity(id)
		if e == nil || e.Absent() {
			return feet, head, false
		}
		if feet, height = collider.Apply(e.Offset(), e.Matrix.Col(3).Vec3()), 0; e.Object.NPC != nil {
			height = e.Object.NPC.Height
		}
	}
	return feet, feet.Add(mgl64.Vec3{0, world.HeadShare * height, 0}), true
}

// yawOf returns the degrees about Y that face a direction. 0 faces −Z.
func yawOf(direction mgl64.Vec2) float64 {
	return mgl64.RadToDeg(math.Atan2(0-direction[0], 0-direction[1]))
}

func facing(yaw float64) mgl64.Vec2 {
	sin, cos := math.Sincos(mgl64.DegToRad(yaw))
	return mgl64.Vec2{-sin, -cos}
}

// way returns the level vector from one point to another.
func way(from, to mgl64.Vec3) mgl64.Vec2 { return collider.Ground(to.Sub(from)) }
