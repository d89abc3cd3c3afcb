// Package bodies keeps the current place in the physics engine: its solids, its props, and the volumes that other
// systems ask about. It holds the props of the places that were left, too.
package bodies

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/simulation/physics"
	"github.com/atelier/atelier/world"
)

// The kinds of body, for the tags of a query.
const (
	// Solid blocks props and wheels, and Walkable the traveler. Most bodies are both.
	Solid uint16 = 1 << iota
	Walkable
	Prop
	// Sensor is a trigger, a kinematic body or a listener's, whose touches are reported.
	Sensor
	Water
	// Character is an NPC's body, which blocks the traveler too, and Movable what no navigation mesh has.
	Character
	Movable
)

// Jolt works in single precision, so the origin follows the traveler. Distances are in metres, along each axis.
const (
	originStep = 256
	// mostDrift is how far the traveler gets from the origin before it is moved.
	mostDrift = 512
	// Props stand still beyond propRange, and nothing is solid beyond solidRange.
	propRange  = 1536
	solidRange = 2048
)

// Body is one of the engine's.
type Body struct {
	ID physics.BodyID
	// Entity is the object that it stands for: for a prop, the dynamic one. It is nil for the terrain.
	Entity *kernel.Entity
	// Frame is the body's pose as authored.
	Frame physics.Pose

	key      string
	settings physics.Body
	// offset is the entity's as the engine last had it.
	offset  mgl64.Mat4
	prop    *prop
	retired bool
}

// IsProp reports whether the body is dynamic.
func (b *Body) IsProp() bool { return b.settings.Motion == physics.Dynamic }

// Tags returns a query's tags for the bodies of some kinds that this one does not pass through.
func (b *Body) Tags(kinds uint16) physics.Tags {
	return physics.Tags{Kinds: kinds, Layer: b.settings.Tags.Layer, Mask: b.settings.Tags.Mask}
}

// Is reports whether the body is of a kind.
func (b *Body) Is(kind uint16) bool { return b.settings.Tags.Kinds&kind != 0 }

// Carrier returns the entity that moves the body, or nil.
func (b *Body) Carrier() *kernel.Entity {
	if b.Entity == nil {
		return nil
	}
	return b.Entity.Carrier
}

// TagsOf returns the tags of something on a layer that passes through others.
func TagsOf(kinds uint16, layer int, ignores []int) physics.Tags {
	tags := physics.Tags{Kinds: kinds, Layer: 1 << layer, Mask: math.MaxUint16}
	for _, ignored := range ignores {
		tags.Mask &^= 1 << ignored
	}
	return tags
}

// System is the bodies of the current place.
type System struct {
	kernel.Base
	kernel *kernel.Kernel
	// props holds each place's, by ID.
	props map[string]map[string]*prop
	// loaded is a checkpoint's engine state, until the place has been built.
	loaded *engineState

	world   *physics.World
	place   string
	origin  mgl64.Vec3
	gravity float64
	slots   slots
	ground  ground
	blocker blocker

	byID      map[physics.BodyID]*Body
	byEntity  map[*kernel.Entity][]*Body
	byCarrier map[*kernel.Entity][]*Body
	// counts says how many bodies there are of each kind.
	counts map[uint16]int
	// unbuilt holds the entities whose bodies are to be made anew, retired the bodies to remove, and unsteered
	// the kinematic ones that are not where their carriers are. All are empty between two ticks.
	unbuilt   map[*kernel.Entity]bool
	retired   []*Body
	unsteered map[*Body]bool

	constraints []*Constraint
	stirred     []*Body
	depth       depth
}

// New returns the system.
func New(k *kernel.Kernel) *System {
	s := &System{kernel: k, props: map[string]map[string]*prop{}, unbuilt: map[*kernel.Entity]bool{}}
	k.OnPresence(func(e *kernel.Entity) { s.unbuilt[e] = true })
	k.OnMove(s.follow)
	return s
}

// World returns the engine's world, for queries and impulses. It is replaced from time to time, so do not keep it.
func (s *System) World() *physics.World { return s.world }

// Body returns the body that a query found.
func (s *System) Body(id physics.BodyID) *Body { return s.byID[id] }

// Of returns an entity's bodies.
func (s *System) Of(e *kernel.Entity) []*Body { return s.byEntity[e] }

// Carried returns the bodies that a carrier moves, leaving out those of the carriers that are mounted on it.
func (s *System) Carried(carrier *kernel.Entity) []*Body { return s.byCarrier[carrier] }

// Any reports whether the place has a sensor, water, or something movable.
func (s *System) Any(kind uint16) bool { return s.counts[kind] > 0 }

func (s *System) count(b *Body, change int) {
	for _, kind := range [...]uint16{Sensor, Water, Movable} {
		if b.Is(kind) {
			s.counts[kind] += change
		}
	}
}

// Reaches reports whether a point is near enough to the traveler for what is there to be solid.
func (s *System) Reaches(point mgl64.Vec3) bool { return s.within(point, propRange) }

func (s *System) Attach(e *kernel.Entity) {
	if e.Object.Body == world.Dynamic {
		s.kernel.Release(e)
	} else if e.Object.Body == world.Kinematic && e.Object.NPC == nil {
		s.kernel.Mount(e)
	}
	s.unbuilt[e] = true
	s.depth.add(s.kernel, e)
}

func (s *System) Detach(e *kernel.Entity) {
	delete(s.unbuilt, e)
	s.retire(s.byEntity[e]...)
	s.depth.remove(s.kernel, e)
}

func (s *System) retire(bodies ...*Body) {
	for _, b := range bodies {
		if b != nil && !b.retired {
			b.retired, s.retired = true, append(s.retired, b)
		}
	}
}

func (s *System) Sync() {
	switch place := s.kernel.Place(); {
	case s.loaded != nil:
		s.restore()
	case s.world == nil || s.place != place.ID:
		s.rebuild(originNear(mgl64.Vec3(place.Spawn.Position)))
	case s.gravity != s.kernel.World().Measures().Gravity:
		// Sleeping props must feel it, and springs are tuned to it.
		s.rebuild(s.origin)
	default:
		s.update()
		if !s.kernel.Stepping() {
			s.jump()
		}
	}
}

func originNear(point mgl64.Vec3) (origin mgl64.Vec3) {
	for axis, metres := range point {
		// Adding zero turns −0 into 0.
		origin[axis] = math.Round(metres/originStep)*originStep + 0
	}
	return origin
}

func (s *System) within(point mgl64.Vec3, metres float64) bool {
	d := point.Sub(s.origin)
	return max(math.Abs(d[0]), math.Abs(d[1]), math.Abs(d[2])) <= metres
}

// Focus keeps the origin near the traveler. Moving it builds the place anew.
func (s *System) Focus(traveler mgl64.Vec3) {
	if !s.within(traveler, mostDrift) {
		s.rebuild(originNear(traveler))
	}
}

// rebuild makes the place from the props' own states, all of them awake.
func (s *System) rebuild(origin mgl64.Vec3) {
	if !s.build(origin, slots{}) {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(s.byID)) {
		if s.byID[id].IsProp() {
			s.world.Wake(id)
		}
	}
}

// restore makes the place as a checkpoint has it. If another build would have made other bodies, the props start
// again from their own states.
func (s *System) restore() {
	saved := s.loaded
	s.loaded = nil
	if s.build(saved.Origin, saved.Slots) && s.world.Restore(saved.Native) != nil {
		s.rebuild(saved.Origin)
	}
}

func (s *System) build(origin mgl64.Vec3, numbering slots) (built bool) {
	s.Close()
	var err error
	if s.world, err = physics.NewWorld(origin); err != nil {
		s.kernel.Fail(err)
		return false
	}
	s.place, s.origin, s.slots, s.ground, s.blocker = s.kernel.Place().ID, origin, numbering, ground{}, blocker{}
	s.gravity = s.kernel.World().Measures().Gravity
	s.byID, s.byEntity, s.byCarrier = map[physics.BodyID]*Body{}, map[*kernel.Entity][]*Body{}, map[*kernel.Entity][]*Body{}
	s.counts, s.unsteered, s.retired, s.stirred = map[uint16]int{}, map[*Body]bool{}, nil, nil
	for e := range s.kernel.Entities() {
		s.unbuilt[e] = true
	}
	bodies := s.describeUnbuilt()
	s.slots.numberAll(bodies)
	s.add(bodies)
	s.bindConstraints()
	return s.kernel.Err() == nil
}

// update replaces the bodies of what has changed, and wakes the props around them.
func (s *System) update() {
	added := s.describeUnbuilt()
	if len(added)+len(s.retired) == 0 && !s.constraintsOutdated() {
		return
	}
	s.unbindConstraints()
	slices.SortFunc(s.retired, compareKeys)
	for _, b := range s.retired {
		s.wakeAround(b)
	}
	for _, b := range s.retired {
		s.remove(b)
	}
	s.retired = nil
	s.slots.numberAdded(added)
	if s.add(added); s.kernel.Err() != nil {
		return
	}
	for _, b := range added {
		s.wakeAround(b)
	}
	s.bindConstraints()
}

func compareKeys(a, b *Body) int { return strings.Compare(a.key, b.key) }

func (s *System) wakeAround(b *Body) {
	const margin = 0.1
	state, reach := s.world.Read(b.ID)[0], mgl64.Vec3{margin, margin, margin}
	s.world.WakeIn(state.Low.Sub(reach), state.High.Add(reach))
}

func (s *System) add(bodies []*Body) {
	settings := make([]physics.Body, len(bodies))
	for i, b := range bodies {
		b.settings.ID, s.byID[b.ID] = b.ID, b
		settings[i] = b.settings
		s.count(b, 1)
		if b.Entity != nil {
			s.byEntity[b.Entity] = append(s.byEntity[b.Entity], b)
		}
		if carrier := b.Carrier(); carrier != nil {
			s.byCarrier[carrier] = append(s.byCarrier[carrier], b)
		}
	}
	slices.SortFunc(settings, func(a, b physics.Body) int { return a.ID.Slot() - b.ID.Slot() })
	s.kernel.Fail(s.world.Add(settings...))
}

func (s *System) remove(b *Body) {
	s.world.Remove(b.ID)
	s.slots.release(b)
	s.count(b, -1)
	delete(s.byID, b.ID)
	delete(s.unsteered, b)
	unlist(s.byEntity, b.Entity, b)
	unlist(s.byCarrier, b.Carrier(), b)
}

func unlist(index map[*kernel.Entity][]*Body, e *kernel.Entity, b *Body) {
	if index[e] = slices.DeleteFunc(index[e], func(other *Body) bool { return other == b }); len(index[e]) == 0 {
		delete(index, e)
	}
}

func (s *System) Step(phase kernel.Phase) {
	switch phase {
	case kernel.Physics:
		s.steer()
		s.simulate()
	case kernel.Finish:
		s.jump()
	default:
	}
}

func (s *System) Close() {
	if s.world != nil {
		s.world.Close()
		s.world = nil
	}
	for _, c := range s.constraints {
		c.Native = nil
	}
}
