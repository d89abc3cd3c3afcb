package edit

import (
	"maps"
	"reflect"
	"slices"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

// retarget points every reference to one thing at another, in all of the world. An empty "to" drops them, as
// Object.DropRefs does.
func retarget(w *world.World, kind world.RefKind, from, to string) *world.World {
	if settings := retargeted(w.Settings(), kind, from, pointAt(kind, from, to)); settings != nil {
		settings.Prefabs, settings.Places = w.Prefabs, w.Places
		w = settings
	}
	return inHolders(w, func(p *world.Place) bool { return retargetIn(p, kind, from, to) })
}

func pointAt(kind world.RefKind, from, to string) func(world.Ref) (drop bool) {
	return func(ref world.Ref) bool {
		if ref.Is(kind, from) && to != "" {
			ref.Set(to)
			return false
		}
		return ref.Is(kind, from)
	}
}

// retargetIn does what retarget does in a shallow copy of one place, and reports whether that changed it.
func retargetIn(p *world.Place, kind world.RefKind, from, to string) (changed bool) {
	change := pointAt(kind, from, to)
	if settings := retargeted(p.Settings(), kind, from, change); settings != nil {
		settings.Objects, settings.SurfaceGraphs = p.Objects, p.SurfaceGraphs
		*p, changed = *settings, true
	}
	for o := range p.Objects.Naming(kind, from) {
		rewrite(p, o, func(o *world.Object) { o.DropRefs(change) })
		changed = true
	}
	return changed
}

// inHolders lets a function change a shallow copy of each place, and of each prefab as a place. It reports whether it did.
func inHolders(w *world.World, change func(*world.Place) bool) *world.World {
	for _, p := range w.Places {
		if own := *p; change(&own) {
			w = w.WithPlace(&own)
		}
	}
	for id, prefab := range w.Prefabs {
		if own := prefab.AsPlace(id); change(own) {
			w = w.WithPrefab(id, own.AsPrefab())
		}
	}
	return w
}

// retargeted returns a changed copy of some settings, or nil if they do not name the thing.
func retargeted[T any](settings *T, kind world.RefKind, from string, change func(world.Ref) bool) *T {
	layout := fields.LayoutOf(reflect.TypeFor[*T]())
	found := false
	layout.VisitRefs(settings, func(ref fields.Ref) bool {
		found = world.Ref{Ref: ref}.Is(kind, from)
		return !found
	})
	if !found {
		return nil
	}
	own := fields.Clone(settings)
	layout.DropRefs(own, func(ref fields.Ref) bool { return change(world.Ref{Ref: ref}) })
	return own
}

// dropRefsTo drops the references to objects that have been removed from a place, and to their parts.
func dropRefsTo(w *world.World, place string, removed []*world.Object) *world.World {
	if p := w.Place(place); p != nil {
		own := *p
		for _, o := range removed {
			retargetIn(&own, world.ObjectRef, o.ID, "")
		}
		w = w.WithPlace(&own)
	}
	if slices.ContainsFunc(removed, func(o *world.Object) bool { return o.Pickup != nil || o.Prefab != "" }) {
		return dropDangling(w)
	}
	return w
}

// dropDangling drops every reference to an object, a part or a pickup that is not there.
func dropDangling(w *world.World) *world.World {
	return inHolders(w, func(p *world.Place) (changed bool) {
		dangles := func(ref world.Ref) bool { return ref.Kind().IsObject() && !w.Resolves(p, ref) }
		for _, kind := range []world.RefKind{world.ObjectRef, world.PickupRef} {
			for _, target := range p.Objects.Named(kind) {
				for o := range p.Objects.Naming(kind, target) {
					if hasRef(o, dangles) {
						rewrite(p, p.Objects.Get(o.ID), func(o *world.Object) { o.DropRefs(dangles) })
						changed = true
					}
				}
			}
		}
		return changed
	})
}

func hasRef(o *world.Object, test func(world.Ref) bool) bool {
	for ref := range o.Refs() {
		if test(ref) {
			return true
		}
	}
	return false
}

// removing makes an operation of a function that changes a place and returns the objects that it removed.
func removing(place string, change func(*world.Place) ([]*world.Object, error)) Op {
	return func(w *world.World) (*world.World, error) {
		var removed []*world.Object
		next, err := inPlace(place, func(p *world.Place) (err error) {
			removed, err = change(p)
			return err
		})(w)
		if err != nil {
			return nil, err
		}
		return dropRefsTo(next, place, removed), nil
	}
}

// redirect points the links to some objects of a place, and to their parts, at the IDs that they have now.
func redirect(w *world.World, place string, renamed map[string]string) *world.World {
	if len(renamed) == 0 {
		return w
	}
	own := *w.Place(place)
	redirectIn(&own, world.ObjectRef, renamed)
	redirectIn(&own, world.PickupRef, renamed)
	w = w.WithPlace(&own)
	return inHolders(w, func(p *world.Place) (changed bool) {
		for _, key := range p.Objects.Named(world.PickupRef) {
			if name, moved := world.Renamed(renamed, key); moved && w.Find(p, key) == nil && w.Pickup(key) == nil {
				changed = retargetIn(p, world.PickupRef, key, name) || changed
			}
		}
		return changed
	})
}

func redirectIn(p *world.Place, kind world.RefKind, renamed map[string]string) {
	for _, target := range p.Objects.Named(kind) {
		if name, moved := world.Renamed(renamed, target); moved {
			retargetIn(p, kind, target, name)
		}
	}
}

// renameObjects gives some objects of a place other IDs, with all that names them. Their own parts are left out.
func renameObjects(w *world.World, place string, renamed map[string]string) *world.World {
	p := *w.Place(place)
	for _, o := range p.Objects.InOrder(slices.Collect(maps.Keys(renamed))) {
		own := *o
		own.ID = renamed[o.ID]
		p.Objects = p.Objects.WithoutParts(o.ID).WithAfter(o.ID, &own).Without(o.ID)
	}
	for from, to := range renamed {
		retargetIn(&p, world.ParentRef, from, to)
	}
	return redirect(w.WithPlace(&p), place, renamed)
}
