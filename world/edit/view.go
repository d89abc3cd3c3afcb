package edit

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// View shows the parts of some instances as ordinary objects of their place, so that any operation can change them.
// A change to a part is stored as an override, or in the prefab if the view is inside that part's instance.
type View struct {
	Place string
	// Open lists the place's own instances whose parts are shown.
	Open []string
	// Inside is the instance, perhaps a nested one, through which its prefab is being edited, or "".
	// Objects that are added to the place then become parts of that prefab.
	Inside string
}

// Showing returns the view with the instances open that some objects are parts of.
func (v View) Showing(ids ...string) View {
	for _, id := range ids {
		if source, _, isPart := strings.Cut(id, "/"); isPart && !slices.Contains(v.Open, source) {
			v.Open = append(slices.Clip(v.Open), source)
		}
	}
	return v
}

// Of returns the world as the view shows it: the place has the open instances' parts, and the recipes that its
// prefabs bring. That world is for reading and for making operations. It is not valid, and is never stored.
func (v View) Of(w *world.World) *world.World {
	p := w.Place(v.Place)
	if p == nil || len(w.Prefabs) == 0 {
		return w
	}
	shown, templates := *p, (*world.Templates)(nil).For(w, p)
	shown.SurfaceGraphs = broughtRecipes(templates, p)
	maps.Copy(shown.SurfaceGraphs, p.SurfaceGraphs)
	var placed []world.Placed
	for _, instance := range p.Objects.InOrder(v.Showing(v.Inside + "/").Open) {
		after := instance.ID
		for _, part := range partsOf(w, p, templates, instance) {
			placed, after = append(placed, world.Placed{Object: part, After: after}), part.ID
		}
	}
	if placed == nil && len(shown.SurfaceGraphs) == len(p.SurfaceGraphs) {
		return w
	}
	shown.Objects = p.Objects.Spliced(nil, placed)
	return w.WithPlace(&shown)
}

// Transaction returns one that runs the given transaction on what the view shows, and stores the outcome.
func (v View) Transaction(tx Transaction) Transaction {
	run := sequence(tx.Ops...)
	tx.Ops = []Op{func(w *world.World) (*world.World, error) {
		shown := v.Of(w)
		if shown == w && v.Inside == "" {
			return run(w)
		}
		next, err := run(shown)
		if err != nil {
			return nil, err
		}
		if next.Place(v.Place) == nil {
			return run(w) // The place has been deleted or renamed.
		}
		return v.store(w, shown.Place(v.Place), next)
	}}
	return tx
}

// broughtRecipes returns a new map of the recipes that a place's prefabs bring into its catalog.
func broughtRecipes(templates *world.Templates, p *world.Place) map[string]*surface.Recipe {
	brought := map[string]*surface.Recipe{}
	for _, id := range p.Objects.Named(world.PrefabRef) {
		if template := templates.Of(id); template != nil {
			maps.Copy(brought, template.Size.Recipes)
		}
	}
	return brought
}

// partsOf returns an instance's parts. A nested instance among them keeps its prefab, and has all the overrides that
// apply to its own parts, so that a copy of it looks the same.
func partsOf(w *world.World, p *world.Place, templates *world.Templates, instance *world.Object) []*world.Object {
	template := templates.Of(instance.Prefab)
	if template == nil {
		return nil
	}
	parts := template.Instantiate(instance, p.Recipe, nil).Parts
	alone, owners := &world.Place{Objects: world.NewObjects(instance)}, map[string]*world.Object{instance.ID: instance}
	if len(w.Prefabs[instance.Prefab].Objects.Named(world.PrefabRef)) == 0 {
		return parts
	}
	for i, part := range parts {
		if authored := w.Find(alone, part.ID); authored != nil && authored.Prefab != "" {
			nested := *part
			nested.Prefab, nested.Overrides = authored.Prefab, withOuter(authored, owners[path.Dir(part.ID)])
			parts[i], owners[part.ID] = &nested, &nested
		}
	}
	return parts
}

// withOuter returns a nested instance's overrides, with those that its owner has for its parts on top.
func withOuter(nested, owner *world.Object) map[string]world.Override {
	overrides := nested.Overrides
	for key, outer := range owner.Overrides {
		if key, below := strings.CutPrefix(key, path.Base(nested.ID)+"/"); below {
			if inner, has := overrides[key]; has {
				outer = world.NewOverride(outer.Apply(inner.Values), inner.Named.Union(outer.Named))
			}
			overrides = withOverride(overrides, key, outer)
		}
	}
	return overrides
}

// withOverride returns a copy of some overrides with one set, or removed if it names nothing.
func withOverride(overrides map[string]world.Override, key string, override world.Override) map[string]world.Override {
	own := make(map[string]world.Override, len(overrides)+1)
	maps.Copy(own, overrides)
	if own[key] = override; len(override.Named) == 0 {
		delete(own, key)
	}
	if len(own) == 0 {
		return nil
	}
	return own
}

// holds reports whether an object is a part of the instance that the view is inside, at any depth.
func (v View) holds(id string) bool { return v.Inside != "" && strings.HasPrefix(id, v.Inside+"/") }

// Overrider returns the instance whose overrides store the view's changes to a part: the outermost one, or while the
// view is inside one, the outermost that is nested in that.
func (v View) Overrider(part string) string {
	outer := ""
	if v.holds(path.Dir(part)) {
		outer = v.Inside + "/"
	}
	instance, _, _ := strings.Cut(part[len(outer):], "/")
	return outer + instance
}

// Overrides returns those that are stored with an instance, which may be nested, by the IDs of their parts in it.
func (v View) Overrides(w *world.World, instance string) map[string]world.Override {
	if p := w.Place(v.Place); p != nil {
		if o := w.Find(p, instance); o != nil {
			return o.Overrides
		}
	}
	return nil
}

// Revert takes back what a part's Overrider overrides at or below the path of a field, or with none, all of it.
// The part may be gone. The operation is for the world itself, and not for what the view shows.
func (v View) Revert(part string, field ...string) Op {
	return func(w *world.World) (*world.World, error) {
		s, instance := &partStore{View: v, world: w}, v.Overrider(part)
		err := s.dropOverridden(instance, part, v.overridden(w, part, field))
		return dropDangling(s.world), err
	}
}

// Promote moves what Revert would take back into the prefab, so that all of its instances have it.
func (v View) Promote(part string, field ...string) Op {
	return func(w *world.World) (*world.World, error) {
		inside := View{Place: v.Place, Inside: v.Overrider(part)}
		s := &partStore{View: inside, world: w, shown: inside.Of(w).Place(v.Place)}
		if s.shown == nil || s.shown.Objects.Get(part) == nil {
			return nil, errNoObject(part)
		}
		if err := s.changeInPrefab(s.shown.Objects.Get(part), v.overridden(w, part, field)); err != nil {
			return nil, err
		}
		return s.finish(w.Place(v.Place))
	}
}

func (v View) overridden(w *world.World, part string, field []string) fields.Mask {
	instance := v.Overrider(part)
	return v.Overrides(w, instance)[strings.TrimPrefix(part, instance+"/")].Named.Within(field...)
}
