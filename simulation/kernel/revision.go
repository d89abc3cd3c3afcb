package kernel

import (
	"cmp"
	"iter"
	"slices"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/world"
)

// Revision is a change of the world under a play.
type Revision struct {
	// Before is nil when the systems see the world for the first time.
	Before, After *world.World
	// Played marks a change that play made, rather than an edit.
	Played bool
	// changes holds the objects of each place that play differently.
	changes map[string][]world.ObjectChange
}

// Objects visits each object that was added, removed or changed in a way that bears on play, with its place.
// An object whose model or script has changed is the same before and after.
func (r *Revision) Objects() iter.Seq2[string, world.ObjectChange] {
	return func(yield func(string, world.ObjectChange) bool) {
		for _, place := range r.After.Places {
			if r.Before == nil {
				for o := range place.Objects.All() {
					if !yield(place.ID, world.ObjectChange{ID: o.ID, After: o}) {
						return
					}
				}
			}
			for _, change := range r.changes[place.ID] {
				if !yield(place.ID, change) {
					return
				}
			}
		}
	}
}

func (k *Kernel) revise(r *Revision) (lost error) {
	for _, system := range k.systems {
		lost = cmp.Or(lost, system.Revise(r))
	}
	return lost
}

// Adopt switches to edited content between two ticks, at the cost of what changed.
func (k *Kernel) Adopt(next *Content) error {
	if k.failure != nil {
		return k.failure
	}
	old := k.content
	k.content = next
	k.change(&Revision{After: k.spawns.carry(old.Expanded.World, next.Expanded.World)}, next.reloadedSince(old))
	return k.failure
}

// change switches to another world: the systems forget what no longer fits, and the entities that differ are
// attached anew.
func (k *Kernel) change(r *Revision, reloaded []world.AssetPath) {
	next := r.After
	r.Before, r.changes = k.world, map[string][]world.ObjectChange{}
	var restyled []world.ObjectChange
	for _, place := range next.Places {
		for _, change := range world.Diff(k.world.Place(place.ID), place).Objects {
			if !k.playsAlike(place.ID, change) {
				r.changes[place.ID] = append(r.changes[place.ID], change)
			} else if place.ID == k.place.ID {
				restyled = append(restyled, change)
			}
		}
		for _, path := range reloaded {
			for o := range place.Objects.Naming(world.AssetKindOf(string(path)), string(path)) {
				r.changes[place.ID] = append(r.changes[place.ID], world.ObjectChange{ID: o.ID, Before: o, After: o})
			}
		}
	}
	k.world = next
	_ = k.revise(r) // An edit is expected to outdate some state.
	place := next.Place(k.place.ID)
	if place == nil {
		start := next.StartPlace()
		k.Travel(start, start.Spawn)
		k.Events.Emit(state.Respawned, start.ID, "")
		return
	}
	for _, change := range restyled {
		k.entities[change.ID].Object = change.After
	}
	k.reattach(place, r.changes[place.ID])
	k.Sync()
}

// playsAlike reports whether two versions of an object differ only in their looks. A field that is not
// named here counts as bearing on play, which is the safe mistake.
func (k *Kernel) playsAlike(place string, change world.ObjectChange) bool {
	a, b := change.Before, change.After
	if a == nil || b == nil || len(a.Variants) != len(b.Variants) || a.HasClipEvents() != b.HasClipEvents() {
		return false
	}
	alike := *a
	alike.Name, alike.Material, alike.Parts, alike.Animation, alike.Light, alike.Outline = b.Name, b.Material, b.Parts, b.Animation, b.Light, b.Outline
	alike.CastShadow, alike.ReceiveShadow, alike.Motion, alike.Detail = b.CastShadow, b.ReceiveShadow, b.Motion, b.Detail
	alike.ModelVariant, alike.ModelLights = b.ModelVariant, b.ModelLights
	alike.Hidden, alike.Locked, alike.Variants = b.Hidden, b.Locked, slices.Clone(a.Variants)
	for i := range alike.Variants {
		alike.Variants[i].Material = b.Variants[i].Material
	}
	if e := k.entities[a.ID]; e != nil && place == k.place.ID {
		if alike.Scale = b.Scale; e.scale != k.solidScale(b) {
			return false
		}
	}
	if a.Water != nil && b.Water != nil {
		alike.Water = b.Water
	}
	return fields.Equal(&alike, b)
}

// reattach replaces the entities of changed objects, with their descendants and whatever was built from them.
func (k *Kernel) reattach(place *world.Place, changes []world.ObjectChange) {
	var ids []string
	for _, change := range changes {
		ids = append(ids, k.outermostWhole(change.ID, change.ID))
		if change.After != nil {
			ids = append(ids, k.outermostWhole(change.After.Parent, change.ID))
		}
	}
	slices.Sort(ids)
	former := map[string]*Entity{}
	for _, id := range ids {
		k.detach(id, former)
	}
	k.place = place
	for id := range former {
		ids = append(ids, id)
	}
	for _, root := range place.Objects.Roots(ids...) {
		k.attach(root, k.entities[root.Parent], former)
	}
}

// outermostWhole returns the highest entity, from one upwards, that was built from its descendants.
func (k *Kernel) outermostWhole(from, otherwise string) string {
	for e := k.entities[from]; e != nil; e = e.Parent {
		if e.whole {
			otherwise = e.ID
		}
	}
	return otherwise
}
