package edit

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// partStore turns the changes to what a view shows into overrides, and into changes of a prefab.
type partStore struct {
	View
	// world is the outcome so far, and shown the place as the operations left it, with its parts.
	world *world.World
	shown *world.Place
	// editedPrefab is set once the prefab that the view is inside has changed.
	editedPrefab string
}

func isPart(id string) bool { return strings.Contains(id, "/") }

// store returns the world that the view would show as next. Before is the place as it showed in w.
func (v View) store(w *world.World, before *world.Place, next *world.World) (*world.World, error) {
	opened := v.Showing(v.Inside + "/").Open
	if inside := next.Place(v.Place).Objects.Get(v.Inside); inside == nil || next.Prefabs[inside.Prefab] == nil {
		v.Inside = ""
	}
	next, err := v.settleParents(before, next)
	if err != nil {
		return nil, err
	}
	s := &partStore{View: v, shown: next.Place(v.Place)}
	authored := *s.shown
	authored.Objects = authored.Objects.WithoutParts(opened...)
	changes := world.Diff(before, s.shown)
	s.world = next.WithPlace(&authored)
	for _, change := range changes.Objects {
		if isPart(change.ID) && !s.goesWithItsInstance(before, change.ID) {
			if err := s.change(change); err != nil {
				return nil, err
			}
		}
	}
	if changes.Reordered && v.Inside != "" {
		s.reorderParts()
	}
	return s.finish(w.Place(v.Place))
}

// settleParents makes parts of what has been added or moved into the instance that the view is inside. Anything else
// that has been put under a part goes under that part's instance, since only parts can have a part as their parent.
func (v View) settleParents(before *world.Place, next *world.World) (*world.World, error) {
	p := *next.Place(v.Place)
	var moved, joining []string
	for _, change := range world.Diff(before, &p).Objects {
		o := change.After
		if o == nil || change.Before != nil && change.Before.Parent == o.Parent {
			continue
		}
		moved = append(moved, o.ID)
		if v.Inside != "" && !isPart(o.ID) && (change.Before == nil || o.Parent == v.Inside || v.holds(o.Parent)) {
			joining = append(joining, o.ID)
		}
	}
	joined := map[string]string{}
	for _, o := range p.Objects.Assemblies(joining...) {
		if !isPart(o.ID) {
			joined[o.ID] = v.Inside + "/" + o.ID
		}
	}
	for _, id := range moved {
		o := p.Objects.Get(id)
		parent := o.Parent
		switch {
		case joined[id] != "" && joined[parent] == "" && !v.holds(parent):
			parent = v.Inside
		case v.holds(path.Dir(parent)):
			parent = v.Overrider(parent)
		case !isPart(id) && joined[id] == "":
			parent, _, _ = strings.Cut(parent, "/")
		}
		if err := reparent(&p, parent, []*world.Object{o}); err != nil {
			return nil, err
		}
	}
	return renameObjects(next.WithPlace(&p), v.Place, joined), nil
}

// goesWithItsInstance reports whether one of the instances that a part lay in is gone, or no longer shows that prefab.
func (s *partStore) goesWithItsInstance(before *world.Place, id string) bool {
	for isPart(id) {
		id = path.Dir(id)
		if was, now := before.Objects.Get(id), s.shown.Objects.Get(id); was == nil || now == nil || was.Prefab != now.Prefab {
			return true
		}
	}
	return false
}

func (s *partStore) change(change world.ObjectChange) error {
	before, after := change.Before, change.After
	direct := path.Dir(change.ID) == s.Inside
	switch {
	case direct && after == nil:
		return s.inPrefab(func(p *world.Place) error {
			p.Objects = p.Objects.Without(path.Base(change.ID))
			return nil
		})
	case direct && before == nil:
		return s.changeInPrefab(after, nil)
	case before == nil:
		return fmt.Errorf("%q cannot be an object's ID", change.ID)
	case after == nil:
		return s.refuse(before, "removed")
	case after.Parent != before.Parent && (!direct || after.Parent != s.Inside && !s.holds(after.Parent)):
		return s.refuse(before, "moved out")
	case after.Prefab != before.Prefab && !direct:
		return s.refuse(before, "unpacked or replaced")
	}
	changed := fields.Difference(before, after)
	if after.Prefab == before.Prefab {
		// A nested instance only shows its overrides. Their changes are those of its parts.
		delete(changed, "overrides")
	} else {
		changed["overrides"] = nil
	}
	if s.holds(change.ID) {
		return s.changeInPrefab(after, changed)
	}
	instance := s.Overrider(change.ID)
	return s.inHolder(instance, func(p *world.Place) error { return s.override(p, instance, after, changed) })
}

func (s *partStore) refuse(part *world.Object, what string) error {
	return fmt.Errorf("%q is a part of the prefab %q, and cannot be %s here: edit that prefab, or unpack its instance",
		part.Label(), s.shown.Objects.Get(path.Dir(part.ID)).Prefab, what)
}

// inHolder changes what stores an instance: the place, or for a nested one, the prefab that it is a part of.
func (s *partStore) inHolder(instance string, change func(*world.Place) error) (err error) {
	if !isPart(instance) {
		s.world, err = inPlace(s.Place, change)(s.world)
		return err
	}
	owner := s.world.Find(s.world.Place(s.Place), path.Dir(instance))
	if owner == nil {
		return errNoObject(instance)
	}
	s.world, err = inPrefab(owner.Prefab, change)(s.world)
	return err
}

// inPrefab changes the prefab that the view is inside.
func (s *partStore) inPrefab(change func(*world.Place) error) (err error) {
	s.editedPrefab = s.shown.Objects.Get(s.Inside).Prefab
	s.world, err = inPrefab(s.editedPrefab, change)(s.world)
	return err
}

// changeInPrefab stores some fields of a part, or with no mask a whole new one, in the prefab that the view is inside.
// Overrides that would hide the change in this instance are dropped.
func (s *partStore) changeInPrefab(part *world.Object, changed fields.Mask) error {
	err := s.inPrefab(func(p *world.Place) error {
		local, err := s.localized(p, part, changed)
		switch instance, _, nested := strings.Cut(local.ID, "/"); {
		case err != nil:
			return err
		case nested:
			return s.override(p, instance, local, changed)
		case changed != nil:
			local = fields.Overlay(p.Objects.Get(local.ID), local, changed)
		}
		put(p, local)
		return nil
	})
	for instance := s.Inside; err == nil && instance != "."; instance = path.Dir(instance) {
		err = s.dropOverridden(instance, part.ID, changed)
	}
	return err
}

// localized returns the changed fields of a part as the prefab is to hold them, and gives that the recipes they name.
func (s *partStore) localized(prefab *world.Place, part *world.Object, changed fields.Mask) (_ *world.Object, err error) {
	local := part
	if changed != nil {
		local = fields.Overlay(world.NewObject(part.ID), part, changed)
	}
	local = fields.Clone(local)
	local.ID = part.ID[len(s.Inside)+1:]
	for ref := range local.Refs() {
		switch kind, name := ref.Kind(), ref.Name(); {
		case name == "":
		case kind == world.RecipeRef:
			ref.Set(adoptRecipe(prefab, name, s.shown.Recipe(name)))
		case (kind.IsObject() || kind == world.ParentRef) && s.holds(name):
			ref.Set(name[len(s.Inside)+1:])
		case kind == world.ParentRef:
			ref.Set("")
		case kind == world.ObjectRef:
			err = fmt.Errorf("in the prefab, %q can be linked only to its other parts: make this link in one instance", part.Label())
		}
	}
	return local, err
}

// override stores some fields of a part in its instance, which p holds. Those that are now as the prefab has them are
// no longer overridden.
func (s *partStore) override(p *world.Place, id string, part *world.Object, changed fields.Mask) error {
	instance, key := *p.Objects.Get(id), part.ID[len(id)+1:]
	old := instance.Overrides[key]
	instance.Overrides = withOverride(instance.Overrides, key, world.Override{})
	parts := (*world.Templates)(nil).For(s.world, p).Of(instance.Prefab).Instantiate(&instance, p.Recipe, nil).Parts
	at := slices.IndexFunc(parts, func(o *world.Object) bool { return o.ID == part.ID })
	if at < 0 {
		return errNoObject(part.ID)
	}
	values := fields.Overlay(old.Apply(parts[at]), part, changed)
	override := world.NewOverride(values, fields.Difference(parts[at], values).Union(old.Named.Minus(changed)))
	if err := override.Check(parts[at]); err != nil {
		return fmt.Errorf("%s: %w", parts[at].Label(), err)
	}
	instance.Overrides = withOverride(instance.Overrides, key, override)
	p.Objects = p.Objects.With(&instance)
	return nil
}

// dropOverridden takes some fields out of the override that an instance has for a part.
func (s *partStore) dropOverridden(id, part string, dropped fields.Mask) error {
	key := part[len(id)+1:]
	old, has := s.Overrides(s.world, id)[key]
	if !has || len(old.Named) > 0 && old.Named.Minus(dropped).Equal(old.Named) {
		return nil
	}
	return s.inHolder(id, func(p *world.Place) error {
		instance := *p.Objects.Get(path.Base(id))
		stored := instance.Overrides[key]
		instance.Overrides = withOverride(instance.Overrides, key, world.NewOverride(stored.Values, stored.Named.Minus(dropped)))
		p.Objects = p.Objects.With(&instance)
		return nil
	})
}

func (s *partStore) reorderParts() {
	id := s.shown.Objects.Get(s.Inside).Prefab
	prefab := *s.world.Prefabs[id]
	prefab.Objects = world.NewObjects(slices.SortedStableFunc(prefab.Objects.All(), func(a, b *world.Object) int {
		return s.shown.Objects.Compare(s.Inside+"/"+a.ID, s.Inside+"/"+b.ID)
	})...)
	s.world = s.world.WithPrefab(id, &prefab)
}

// finish mends what an edit of the prefab has left, and gives the place its own catalog again.
func (s *partStore) finish(original *world.Place) (*world.World, error) {
	w := s.world
	if s.editedPrefab != "" {
		if err := w.CheckCycle(s.editedPrefab); err != nil {
			return nil, err
		}
		w = dropDangling(w)
		prefab := w.Prefabs[s.editedPrefab].AsPlace(s.editedPrefab)
		for id := range prefab.SurfaceGraphs {
			if !isNamed(prefab.Objects, world.RecipeRef, id) {
				storeRecipe(prefab, id, nil)
			}
		}
		w = w.WithPrefab(s.editedPrefab, prefab.AsPrefab())
	}
	return inPlace(s.Place, func(p *world.Place) error {
		s.storeCatalog(w, p, original)
		return nil
	})(w)
}

// storeCatalog keeps the recipes that were the place's own, that its objects name, or that no prefab holds any more.
func (s *partStore) storeCatalog(w *world.World, p, original *world.Place) {
	p.SurfaceGraphs = maps.Clone(s.shown.SurfaceGraphs)
	maps.DeleteFunc(p.SurfaceGraphs, func(id string, _ *surface.Recipe) bool { return original.Recipe(id) == nil })
	used := append(w.PrefabsUsed(p.Objects), w.PrefabsUsed(original.Objects)...)
	for _, id := range slices.Sorted(maps.Keys(s.shown.SurfaceGraphs)) {
		recipe := s.shown.Recipe(id)
		held := slices.ContainsFunc(used, func(prefab string) bool { return w.Prefabs[prefab].SurfaceGraphs[path.Base(id)].Equal(recipe) })
		if p.Recipe(id) != nil || !isNamed(p.Objects, world.RecipeRef, id) && held {
			continue
		}
		if to := adoptRecipe(p, id, recipe); to != id {
			retargetIn(p, world.RecipeRef, id, to)
		}
	}
}

func isNamed(objects world.Objects, kind world.RefKind, target string) bool {
	for range objects.Naming(kind, target) {
		return true
	}
	return false
}
