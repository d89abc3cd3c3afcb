package kernel

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// Entity is an object of the current place. An edit that bears on play replaces it with a new one.
type Entity struct {
	ID     string
	Object *world.Object
	Parent *Entity
	// Matrix is the authored world matrix.
	Matrix mgl64.Mat4
	// Carrier is the nearest entity that moves this one, itself included, or nil.
	Carrier *Entity
	// Listener is the nearest entity that wants to know what this one touches, itself included, or nil.
	Listener *Entity

	// scale is the one in Matrix, which lags behind a scale that keeps changing.
	scale    world.Vec3
	children []*Entity
	motion   *motion
	variant  int
	// hiddenBy lists the systems that hide the entity, and absent includes what it inherits.
	hiddenBy         []System
	absent, detached bool
	// whole marks an entity that was built from its descendants, and so is replaced with any of them.
	whole bool
}

// CompareEntities orders entities by ID, which is the order for anything whose result must repeat.
func CompareEntities(a, b *Entity) int { return strings.Compare(a.ID, b.ID) }

// Entity returns an entity of the current place, or nil.
func (k *Kernel) Entity(id string) *Entity { return k.entities[id] }

// Entities visits the entities of the current place, in no fixed order.
func (k *Kernel) Entities() iter.Seq[*Entity] { return maps.Values(k.entities) }

// Absent reports whether the entity, or one above it, has been removed from play by the story.
func (e *Entity) Absent() bool { return e.absent }

// Detached reports whether the entity has left the place, or has been replaced.
func (e *Entity) Detached() bool { return e.detached }

// Variant returns 1 + the index of the variant in force, or 0 for none.
func (e *Entity) Variant() int { return e.variant }

// Parts returns the entity and its descendants, parents first and siblings by ID. From then on, an edit to any
// of them attaches the entity anew.
func (e *Entity) Parts() []*Entity {
	e.whole = true
	return e.appendFamily(nil)
}

func (e *Entity) appendFamily(family []*Entity) []*Entity {
	family = append(family, e)
	for _, child := range e.Children() {
		family = child.appendFamily(family)
	}
	return family
}

// Children returns the entity's children, in order of ID.
func (e *Entity) Children() []*Entity {
	return slices.SortedFunc(slices.Values(e.children), CompareEntities)
}

// Within reports whether the entity is another, or lies below it.
func (e *Entity) Within(other *Entity) bool {
	for e != nil && e != other {
		e = e.Parent
	}
	return e != nil
}

// Listen makes an entity that is being attached the Listener of itself and of what is below it.
func (k *Kernel) Listen(e *Entity) {
	e.Listener = e
	k.listeners++
}

// Listeners counts the entities that listen.
func (k *Kernel) Listeners() int { return k.listeners }

// Label is what a player calls an object: its name, else an ID that someone chose, else a plain noun.
func Label(o *world.Object, noun string) string {
	const mintedLength = 36
	if label := o.Label(); o.Name != "" || len(label) != mintedLength && !strings.HasPrefix(label, state.SpawnPrefix) {
		return label
	}
	return noun
}

// attach makes entities of an object and its descendants. Former holds the ones that they replace.
func (k *Kernel) attach(o *world.Object, parent *Entity, former map[string]*Entity) {
	e := &Entity{ID: o.ID, Object: o, Parent: parent, scale: k.solidScale(o)}
	e.Matrix = world.Compose(o.Position, o.Rotation, e.scale)
	if parent != nil {
		e.Listener = parent.Listener
		e.Matrix, e.Carrier, e.absent = parent.Matrix.Mul4(e.Matrix), parent.Carrier, parent.absent
		parent.children = append(parent.children, e)
	}
	k.entities[e.ID] = e
	for _, system := range k.systems {
		system.Attach(e)
	}
	// A carrier that an edit leaves in its authored place moves on from where it was, so riders go with it.
	if was := former[e.ID]; was != nil && e.motion != nil && was.Matrix == e.Matrix && (was.motion != nil || k.stepping) {
		if e.motion.before, e.motion.fresh = was.Offset(), false; k.stepping {
			e.motion.before = was.OffsetBefore()
		}
	}
	for child := range k.place.Objects.Children(o.ID) {
		k.attach(child, e, former)
	}
}

// detach removes an entity and its descendants, and notes them in former if that is given.
func (k *Kernel) detach(id string, former map[string]*Entity) {
	top := k.entities[id]
	if top == nil {
		return
	}
	if top.Parent != nil {
		top.Parent.children = slices.DeleteFunc(top.Parent.children, func(e *Entity) bool { return e == top })
	}
	for _, e := range slices.Backward(top.appendFamily(nil)) {
		for _, system := range slices.Backward(k.systems) {
			system.Detach(e)
		}
		if e.unmount(); e.Listener == e {
			k.listeners--
		}
		e.detached = true
		delete(k.entities, e.ID)
		if e.live() {
			k.journal.add(e.ID)
		}
		if former != nil {
			former[e.ID] = e
		}
	}
}

// OnPresence asks to be told of each entity that comes or goes with the story.
func (k *Kernel) OnPresence(observer func(*Entity)) { k.onPresent = append(k.onPresent, observer) }

// Hide removes an entity and its descendants from play for as long as any system asks for that.
func (k *Kernel) Hide(e *Entity, by System, hidden bool) {
	if hidden == slices.Contains(e.hiddenBy, by) {
		return
	}
	if e.hiddenBy = slices.DeleteFunc(e.hiddenBy, func(s System) bool { return s == by }); hidden {
		e.hiddenBy = append(e.hiddenBy, by)
	}
	k.journal.add(e.ID)
	for _, member := range e.appendFamily(nil) {
		if absent := len(member.hiddenBy) > 0 || member.Parent != nil && member.Parent.absent; absent != member.absent {
			member.absent = absent
			for _, observer := range k.onPresent {
				observer(member)
			}
		}
	}
}

// SetVariant chooses an entity's look: 1 + the index of a variant, or 0 for its own.
func (k *Kernel) SetVariant(e *Entity, variant int) {
	if variant != e.variant {
		e.variant = variant
		k.journal.add(e.ID)
	}
}

// Set is entities in order of ID. Its zero value is empty.
type Set struct {
	list   []*Entity
	stale  bool
	sorted int
}

// Add puts an entity in the set. It leaves by itself once it is detached and Drop has been called.
func (s *Set) Add(e *Entity) { s.list = append(s.list, e) }

// Drop notes that one of the set's entities is being detached.
func (s *Set) Drop() { s.stale = true }

// All returns the entities. The caller must leave the list alone.
func (s *Set) All() []*Entity {
	if s.stale || s.sorted != len(s.list) {
		s.list = slices.DeleteFunc(slices.Clone(s.list), (*Entity).Detached)
		slices.SortFunc(s.list, CompareEntities)
		s.list = slices.Compact(s.list)
		s.stale, s.sorted = false, len(s.list)
	}
	return s.list
}
