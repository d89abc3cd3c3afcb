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
		if settings := retargeted(w.Settings(), change); settings != nil {
			settings.Places = w.Places
			w = settings
		}
	}
	for _, p := range w.Places {
		if scope != "" && scope != p.ID {
			continue
		}
		next, changed := *p, false
		if settings := retargeted(p.Settings(), change); settings != nil {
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

// retargeted returns a changed copy of some settings, or nil if they stay the same.
func retargeted[T any](settings *T, change func(world.Ref) bool) *T {
	layout := fields.LayoutOf(reflect.TypeFor[*T]())
	for range layout.Refs(settings) {
		own := fields.Clone(settings)
		if layout.DropRefs(own, func(ref fields.Ref) bool { return change(world.Ref{Ref: ref}) }); !fields.Equal(own, settings) {
			return own
		}
		break
	}
	return nil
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
