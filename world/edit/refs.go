package edit

import (
	"reflect"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

// retarget points every reference to one thing at another. An empty "to" drops them, as Object.DropRefs does.
// Scope is the place whose references count, or "" for all of the world's.
func retarget(w *world.World, scope string, kind world.RefKind, from, to string) *world.World {
	change := func(ref world.Ref) (drop bool) {
		if ref.Is(kind, from) && to != "" {
			ref.Set(to)
			return false
		}
		return ref.Is(kind, from)
	}
	if scope == "" {
		if settings := retargeted(w.Settings(), kind, from, change); settings != nil {
			settings.Places = w.Places
			w = settings
		}
	}
	for _, p := range w.Places {
		if scope != "" && scope != p.ID {
			continue
		}
		next, changed := *p, false
		if settings := retargeted(p.Settings(), kind, from, change); settings != nil {
			next, changed = *settings, true
			next.Objects, next.SurfaceGraphs = p.Objects, p.SurfaceGraphs
		}
		for o := range p.Objects.Naming(kind, from) {
			rewrite(&next, o, func(o *world.Object) { o.DropRefs(change) })
			changed = true
		}
		if changed {
			w = w.WithPlace(&next)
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

// dropRefsTo drops the references to objects that have been removed from a place.
func dropRefsTo(w *world.World, place string, removed []*world.Object) *world.World {
	for _, o := range removed {
		if w.Place(place) != nil {
			w = retarget(w, place, world.ObjectRef, o.ID, "")
		}
		if o.Pickup != nil && w.Pickup(o.ID) == nil {
			w = retarget(w, "", world.PickupRef, o.ID, "")
		}
	}
	return w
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
