package edit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
)

func errNoPrefab(id string) error    { return fmt.Errorf("there is no prefab %q", id) }
func errPrefabTaken(id string) error { return fmt.Errorf("there is already a prefab %q", id) }

// inPrefab makes an operation of a function that changes one prefab as a place.
func inPrefab(id string, change func(*world.Place) error) Op {
	return func(w *world.World) (*world.World, error) {
		p := w.Prefabs[id].AsPlace(id)
		if p == nil {
			return nil, errNoPrefab(id)
		}
		if err := change(p); err != nil {
			return nil, err
		}
		return w.WithPrefab(id, p.AsPrefab()), nil
	}
}

// FreePrefabID returns a valid prefab ID, as near to the wanted text as it can be, that the world does not use.
func FreePrefabID(w *world.World, wanted string) string {
	return freeID(idFrom(wanted, "prefab", world.ValidID), func(id string) bool { return w.Prefabs[id] != nil })
}

// MakePrefab returns the operation that turns objects, and all below them, into a new prefab and its first instance,
// and the ID that the instance will have. Nothing moves, and every link holds. One plain group becomes the instance
// itself; anything else gets a new one at its foot.
func MakePrefab(w *world.World, place, prefab string, ids ...string) (op Op, instance string, err error) {
	p := w.Place(place)
	if p == nil {
		return nil, "", errNoPlace(place)
	}
	roots := p.Objects.Roots(ids...)
	if len(roots) == 0 {
		return nil, "", errNoSelection
	}
	if len(roots) == 1 && onlyGroups(roots[0]) && roots[0].Body == world.Static && !isPart(roots[0].ID) {
		return childrenAsPrefab(place, prefab, roots[0].ID), roots[0].ID, nil
	}
	instance = world.NewID()
	return sequence(groupAtFoot(place, instance, ids), childrenAsPrefab(place, prefab, instance)), instance, nil
}

func groupAtFoot(place, id string, ids []string) Op {
	return inPlace(place, func(p *world.Place) error {
		members := p.Objects.Roots(ids...)
		if len(members) == 0 {
			return errNoSelection
		}
		group := world.NewObject(id)
		group.Parent = commonAncestor(p.Objects, members)
		low, high := p.Bounds(ids...)
		foot := mgl64.Vec3{(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2}
		for axis, coordinate := range mgl64.TransformCoordinate(foot, inverse(p.WorldMatrix(group.Parent))) {
			group.Position[axis] = mgl64.Round(coordinate, 2)
		}
		put(p, group)
		p.Objects = p.Objects.WithAfter(p.Objects.Previous(members[0].ID), p.Objects.Get(id))
		return reparent(p, id, members)
	})
}

// childrenAsPrefab moves all that lies below a group into a new prefab, and makes the group an instance of it.
func childrenAsPrefab(place, id, group string) Op {
	return func(w *world.World) (*world.World, error) {
		switch {
		case w.Prefabs[id] != nil:
			return nil, errPrefabTaken(id)
		case w.Place(place) == nil || w.Place(place).Objects.Get(group) == nil:
			return nil, errNoObject(group)
		}
		p, prefab := *w.Place(place), new(world.Prefab).AsPlace(id)
		members := p.Objects.Assemblies(group)[1:]
		slices.SortFunc(members, func(a, b *world.Object) int { return p.Objects.Compare(a.ID, b.ID) })
		local, full, instance := partIDs(members), map[string]string{}, *p.Objects.Get(group)
		for old, name := range local {
			full[old] = group + "/" + name
		}
		instance.Prefab, instance.Overrides = id, nil
		for _, o := range members {
			part, outside := asPart(o, local, prefab, &p)
			prefab.Objects = prefab.Objects.With(part)
			for key, override := range outside {
				instance.Overrides = withOverride(instance.Overrides, key, override)
			}
		}
		for _, o := range slices.Collect(p.Objects.Descendants(group)) {
			p.Objects = p.Objects.Without(o.ID)
		}
		if name := nameOfCopy(&instance); name == "" || numbered.ReplaceAllString(name, "") == groupName {
			instance.Name = labelsOf(p.Objects).claim(id)
		}
		p.Objects = p.Objects.With(&instance)
		for name, recipe := range prefab.SurfaceGraphs {
			if p.Recipe(name).Equal(recipe) && !isNamed(p.Objects, world.RecipeRef, name) {
				storeRecipe(&p, name, nil)
			}
		}
		return redirect(w.WithPlace(&p).WithPrefab(id, prefab.AsPrefab()), place, full), nil
	}
}

// partIDs gives each object a readable ID within a prefab, which none of the pickups outside that they name has.
func partIDs(members []*world.Object) map[string]string {
	ids, taken := make(map[string]string, len(members)), map[string]bool{}
	for _, o := range members {
		for ref := range o.Refs() {
			if ref.Kind() == world.PickupRef {
				taken[strings.Split(ref.Name(), "/")[0]] = true
			}
		}
	}
	for _, o := range members {
		delete(taken, o.ID)
	}
	for _, o := range members {
		wanted := path.Base(o.ID)
		if uuid.Validate(wanted) == nil {
			wanted = idFrom(strings.ToLower(cmp.Or(o.Name, o.Prefab, string(o.Shape))), "part", world.ValidID)
		}
		ids[o.ID] = freeID(wanted, func(id string) bool { return taken[id] })
		taken[ids[o.ID]] = true
	}
	return ids
}

// asPart returns an object as a prefab holds it. A prefab cannot name the other objects of a place, so its links to
// those are returned as overrides.
func asPart(o *world.Object, local map[string]string, prefab, from *world.Place) (*world.Object, map[string]world.Override) {
	leadsOut := func(ref world.Ref) bool {
		_, inside := world.Renamed(local, ref.Name())
		return ref.Kind() == world.ObjectRef && ref.Name() != "" && !inside
	}
	part, outside := fields.Clone(o), map[string]world.Override{}
	if hasRef(o, leadsOut) {
		part.DropRefs(leadsOut)
		outside[local[o.ID]] = world.NewOverride(o, fields.Difference(part, o))
		for key, override := range o.Overrides {
			if !fields.Equal(override, part.Overrides[key]) {
				outside[local[o.ID]+"/"+key] = override
			}
		}
	}
	for ref := range part.Refs() {
		if ref.Kind() == world.RecipeRef && ref.Name() != "" {
			ref.Set(adoptRecipe(prefab, ref.Name(), from.Recipe(ref.Name())))
		} else if name, inside := world.Renamed(local, ref.Name()); inside && ref.Kind().IsObject() {
			ref.Set(name)
		}
	}
	part.ID, part.Parent = local[o.ID], local[o.Parent]
	return part, outside
}

// AddInstance returns the operation that adds an instance of a prefab at a point, and the ID that it will have.
func AddInstance(place, prefab string, at world.Vec3) (op Op, id string) {
	id = world.NewID()
	return inPlace(place, func(p *world.Place) error {
		o := world.NewObject(id)
		o.Name, o.Prefab, o.Position = labelsOf(p.Objects).claim(prefab), prefab, at
		put(p, o)
		return nil
	}), id
}

// Unpack replaces the parts of instances with ordinary objects that look the same and keep their links. Nested
// instances stay instances.
func Unpack(place string, ids ...string) Op {
	return func(w *world.World) (*world.World, error) {
		var renamed map[string]string
		next, err := inPlace(place, func(p *world.Place) (err error) {
			renamed, err = unpack(w, p, p.Objects.InOrder(ids))
			return err
		})(w)
		if err != nil {
			return nil, err
		}
		return redirect(next, place, renamed), nil
	}
}

// unpack returns the new ID of each part.
func unpack(w *world.World, p *world.Place, instances []*world.Object) (map[string]string, error) {
	renamed, templates := map[string]string{}, (*world.Templates)(nil).For(w, p)
	for _, instance := range instances {
		if instance.Prefab == "" || renamed[instance.ID] != "" {
			continue
		}
		if err := w.CheckCycle(instance.Prefab); err != nil {
			return nil, err
		}
		parts := slices.DeleteFunc(partsOf(w, p, templates, instance), func(o *world.Object) bool { return path.Dir(o.ID) != instance.ID })
		if len(parts) != w.Prefabs[instance.Prefab].Objects.Len() {
			return nil, fmt.Errorf("%q is too large to be unpacked", instance.Label())
		}
		for _, part := range parts {
			renamed[part.ID] = world.NewID()
		}
		p.Objects = p.Objects.WithoutParts(instance.ID).With(instance.Unlinked())
		after, brought := instance.ID, templates.Of(instance.Prefab).Size.Recipes
		for _, part := range parts {
			o := fields.Clone(part)
			o.ID, o.Name, o.Parent = renamed[part.ID], nameOfCopy(part), cmp.Or(renamed[part.Parent], part.Parent)
			for ref := range o.Refs() {
				if ref.Kind() == world.RecipeRef && brought[ref.Name()] != nil {
					ref.Set(adoptRecipe(p, ref.Name(), brought[ref.Name()]))
				}
			}
			p.Objects, after = p.Objects.WithAfter(after, o), o.ID
		}
	}
	return renamed, nil
}

// RenamePrefab changes a prefab's ID, and every reference to it.
func RenamePrefab(from, to string) Op {
	return func(w *world.World) (*world.World, error) {
		switch {
		case w.Prefabs[from] == nil:
			return nil, errNoPrefab(from)
		case from == to:
			return w, nil
		case w.Prefabs[to] != nil:
			return nil, errPrefabTaken(to)
		}
		return retarget(w.WithPrefab(to, w.Prefabs[from]).WithPrefab(from, nil), world.PrefabRef, from, to), nil
	}
}

// Instances lists the objects of a place, or of a prefab as one, that are instances of a prefab.
func Instances(p *world.Place, prefab string) []*world.Object {
	return slices.DeleteFunc(slices.Collect(p.Objects.Naming(world.PrefabRef, prefab)), func(o *world.Object) bool { return o.Prefab != prefab })
}

// UnpackAll unpacks every instance of a prefab, in every place and in every other prefab.
func UnpackAll(prefab string) Op {
	return func(w *world.World) (_ *world.World, err error) {
		for _, p := range w.Places {
			if w, err = Unpack(p.ID, objectIDsOf(Instances(p, prefab))...)(w); err != nil {
				return nil, err
			}
		}
		for _, id := range w.PrefabIDs() {
			if w, err = unpackNested(w, id, prefab); err != nil {
				return nil, err
			}
		}
		return w, nil
	}
}

// unpackNested unpacks the instances of a prefab that are parts of another. The overrides of those parts, and the
// links to them, follow in each instance of the outer prefab.
func unpackNested(w *world.World, outer, prefab string) (*world.World, error) {
	p := w.Prefabs[outer].AsPlace(outer)
	renamed, err := unpack(w, p, Instances(p, prefab))
	if err != nil || !isNamed(w.Prefabs[outer].Objects, world.PrefabRef, prefab) {
		return w, err
	}
	redirectIn(p, world.ObjectRef, renamed)
	redirectIn(p, world.PickupRef, renamed)
	return followParts(w, w.WithPrefab(outer, p.AsPrefab()), outer, renamed), nil
}

// followParts rewrites the overrides of, and the links to, the parts of a prefab that have other IDs in next.
func followParts(w, next *world.World, prefab string, renamed map[string]string) *world.World {
	within := func(p *world.Place, id string) string { return renamedPart(w, p, id, prefab, renamed) }
	return inHolders(next, func(p *world.Place) (changed bool) {
		for o := range p.Objects.All() {
			own := fields.Clone(o)
			for key, override := range o.Overrides {
				if name := within(p, o.ID+"/"+key)[len(o.ID)+1:]; name != key {
					own.Overrides[name] = fields.Clone(override)
					delete(own.Overrides, key)
				}
			}
			for ref := range own.Refs() {
				if ref.Kind().IsObject() {
					ref.Set(within(p, ref.Name()))
				}
				for i := 0; ref.Kind() == world.PickupRef && i < len(w.Places) && !next.Resolves(p, ref); i++ {
					ref.Set(within(w.Places[i], ref.Name()))
				}
			}
			if !fields.Equal(o, own) {
				p.Objects, changed = p.Objects.With(own), true
			}
		}
		return changed
	})
}

// renamedPart returns the new ID of id, if it is a renamed part of an instance of prefab, or else id.
func renamedPart(w *world.World, p *world.Place, id, prefab string, renamed map[string]string) string {
	for owner := path.Dir(id); owner != "."; owner = path.Dir(owner) {
		if o := w.Find(p, owner); o != nil && o.Prefab == prefab {
			if name, moved := world.Renamed(renamed, id[len(owner)+1:]); moved {
				return owner + "/" + name
			}
		}
	}
	return id
}

// DeletePrefab removes a prefab, with its instances and all below them. UnpackAll first keeps those.
func DeletePrefab(id string) Op {
	return func(w *world.World) (*world.World, error) {
		if w.Prefabs[id] == nil {
			return nil, errNoPrefab(id)
		}
		w = inHolders(w.WithPrefab(id, nil), func(p *world.Place) bool {
			removed := objectIDsOf(families(p.Objects, objectIDsOf(Instances(p, id))))
			p.Objects = p.Objects.Spliced(removed, nil)
			return len(removed) > 0
		})
		return dropDangling(retarget(w, world.PrefabRef, id, "")), nil
	}
}

func objectIDsOf(objects []*world.Object) []string {
	ids := make([]string, len(objects))
	for i, o := range objects {
		ids[i] = o.ID
	}
	return ids
}
