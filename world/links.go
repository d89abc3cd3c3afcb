package world

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
)

// link says that the object of some rank names a target.
type link struct {
	kind   RefKind
	target string
	rank   rank
}

// isPickup is the kind of the link, with no target, that lists the pickups.
const isPickup RefKind = "isPickup"

func (l link) Compare(other link) int {
	if l.kind != other.kind {
		return cmp.Compare(l.kind, other.kind)
	}
	if order := strings.Compare(l.target, other.target); order != 0 {
		return order
	}
	return l.rank.Compare(other.rank)
}

// appendLinks lists everything that the object names, once each. A root's link names the parent "".
func (o *Object) appendLinks(links []link, r rank) []link {
	for ref := range o.Refs() {
		if l := (link{ref.Kind(), ref.Name(), r}); (l.target != "" || l.kind == ParentRef) && !slices.Contains(links, l) {
			links = append(links, l)
		}
	}
	if o.Pickup != nil {
		links = append(links, link{isPickup, "", r})
	}
	return links
}

// Naming visits, in order, the objects that have a reference to something.
func (s Objects) Naming(kind RefKind, target string) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for l, o := range s.byLink.Ascend(link{kind: kind, target: target}) {
			if l.kind != kind || l.target != target || !yield(o) {
				return
			}
		}
	}
}

// Named lists, sorted, what the references of one kind name. It skips the objects that share a target.
func (s Objects) Named(kind RefKind) (targets []string) {
	for from, found := (link{kind: kind}), true; found; {
		found = false
		for l := range s.byLink.Ascend(from) {
			if found = l.kind == kind; found {
				targets, from.target = append(targets, l.target), l.target+"\x00"
			}
			break
		}
	}
	return targets
}

// Children visits the objects whose parent is id, in order. The ID "" gives the roots.
func (s Objects) Children(id string) iter.Seq[*Object] { return s.Naming(ParentRef, id) }

// UsingRecipe visits the objects that name a recipe, in their material, a part or a variant.
func (s Objects) UsingRecipe(id string) iter.Seq[*Object] { return s.Naming(RecipeRef, id) }

// UsingModel visits the objects that show a model.
func (s Objects) UsingModel(path AssetPath) iter.Seq[*Object] {
	return s.Naming(ModelRef, string(path))
}

// OpenedBy visits the doors whose key is the pickup.
func (s Objects) OpenedBy(pickupID string) iter.Seq[*Object] { return s.Naming(PickupRef, pickupID) }

// LeadingTo visits the gateways to a place.
func (s Objects) LeadingTo(placeID string) iter.Seq[*Object] { return s.Naming(PlaceRef, placeID) }

// Descendants visits everything below an object, each parent before its children.
func (s Objects) Descendants(id string) iter.Seq[*Object] {
	return func(yield func(*Object) bool) { s.descend(id, id, yield) }
}

// descend never returns to top, so it ends even in a cycle that validation has yet to refuse.
func (s Objects) descend(top, id string, yield func(*Object) bool) bool {
	for child := range s.Children(id) {
		if child.ID != top && child.ID != "" && (!yield(child) || !s.descend(top, child.ID, yield)) {
			return false
		}
	}
	return true
}

// Ancestors visits an object's parent, then that one's parent, and so on.
func (s Objects) Ancestors(id string) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		o := s.Get(id)
		for depth := 0; o != nil && o.Parent != "" && depth < maxNesting; depth++ {
			if o = s.Get(o.Parent); o == nil || !yield(o) {
				return
			}
		}
	}
}

// Roots returns those of the objects that exist and are not below another of them, in order.
// They are what moves when all of them are selected.
func (s Objects) Roots(ids ...string) []*Object {
	chosen := make(map[string]bool, len(ids))
	for _, id := range ids {
		chosen[id] = true
	}
	return slices.DeleteFunc(s.InOrder(ids), func(o *Object) bool {
		for ancestor := range s.Ancestors(o.ID) {
			if chosen[ancestor.ID] {
				return true
			}
		}
		return false
	})
}

// Assemblies lists some objects with all below them, each once and after its parent. It leaves out the parts of any
// instance among them, since a copy of that instance has its own.
func (s Objects) Assemblies(ids ...string) (members []*Object) {
	listed := map[string]bool{}
	for _, root := range s.Roots(ids...) {
		members, listed[root.ID] = append(members, root), true
		for o := range s.Descendants(root.ID) {
			if listed[o.ID] = true; !listed[path.Dir(o.ID)] {
				members = append(members, o)
			}
		}
	}
	return members
}

// Recipes lists the recipes that the object names.
func (o *Object) Recipes() (recipes []string) {
	for ref := range o.Refs() {
		if ref.Kind() == RecipeRef && ref.Name() != "" && !slices.Contains(recipes, ref.Name()) {
			recipes = append(recipes, ref.Name())
		}
	}
	return recipes
}

// Assets lists the files that the world names, sorted.
func (w *World) Assets() (paths []AssetPath) {
	for _, name := range append(w.named(slices.Collect(maps.Keys(assetKinds))...), w.recipeImages()...) {
		paths = append(paths, AssetPath(FileOf(name)))
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), AssetPath.IsCharacter)
}

func (w *World) recipeImages() (names []string) {
	for _, p := range w.Holders() {
		for _, recipe := range p.SurfaceGraphs {
			names = append(names, recipe.Images()...)
		}
	}
	return names
}

// Flags lists the story flags that anything in the world sets or asks for, sorted.
func (w *World) Flags() []string { return w.named(FlagRef, SetsFlagRef) }

// named lists, sorted, what the references of some kinds name in the world's settings and objects.
func (w *World) named(kinds ...RefKind) (names []string) {
	collect := func(refs iter.Seq[Ref]) {
		for ref := range refs {
			if slices.Contains(kinds, ref.Kind()) && ref.Name() != "" {
				names = append(names, ref.Name())
			}
		}
	}
	collect(refsOf(worldLayout, w.Settings()))
	for _, p := range w.Holders() {
		collect(refsOf(placeLayout, p.Settings()))
		for _, kind := range kinds {
			names = append(names, p.Objects.Named(kind)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Pickups lists the pickups of every place: its own in order, and then those that are parts of instances.
func (w *World) Pickups() (pickups []*Object) {
	for _, p := range w.Places {
		pickups = slices.AppendSeq(pickups, p.Objects.Naming(isPickup, ""))
		for part := range w.parts(p) {
			if part.Pickup != nil {
				pickups = append(pickups, part)
			}
		}
	}
	return pickups
}

// parts visits the parts of a place's instances, as far as a place has room for them.
func (w *World) parts(p *Place) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		templates, room := (*Templates)(nil).For(w, p), maxObjects
		for _, id := range p.Objects.Named(PrefabRef) {
			template := templates.Of(id)
			for o := range p.Objects.Naming(PrefabRef, id) {
				if template == nil || o.Prefab != id || template.Size.Objects > room || p.Objects.HasParts(o.ID) {
					continue
				}
				room -= template.Size.Objects
				if slices.ContainsFunc(template.Instantiate(o, p.Recipe, nil).Parts, func(part *Object) bool { return !yield(part) }) {
					return
				}
			}
		}
	}
}

// Pickup returns the pickup with an ID, from whichever place holds it, or nil. It may be a part of an instance.
func (w *World) Pickup(id string) *Object {
	for _, p := range w.Places {
		if o := w.pickupIn(p, id); o != nil {
			return o
		}
	}
	return nil
}

func (w *World) pickupIn(p *Place, id string) *Object {
	if o := w.Find(p, id); o != nil && o.Pickup != nil {
		return o
	}
	return nil
}

func (w *World) setsFlag(flag string) bool {
	for _, p := range w.Holders() {
		for range p.Objects.Naming(SetsFlagRef, flag) {
			return true
		}
	}
	return false
}
