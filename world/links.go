package world

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// link says that the object of some rank names a target.
type link struct {
	kind   linkKind
	target string
	rank   rank
}

type linkKind uint8

const (
	parentLink linkKind = iota
	recipeLink
	modelLink
	keyLink
	placeLink
	// pickupLink has no target: it lists the pickups.
	pickupLink
	setsFlagLink
	needsFlagLink
)

func (l link) Compare(other link) int {
	if l.kind != other.kind {
		return cmp.Compare(l.kind, other.kind)
	}
	if l.target != other.target {
		return strings.Compare(l.target, other.target)
	}
	return l.rank.Compare(other.rank)
}

// appendLinks lists everything that the object names, once each.
func (o *Object) appendLinks(links []link, r rank) []link {
	links = append(links, link{parentLink, o.Parent, r})
	add := func(kind linkKind, target string) {
		if l := (link{kind, target, r}); target != "" && !slices.Contains(links, l) {
			links = append(links, l)
		}
	}
	add(modelLink, string(o.Model))
	for _, recipe := range o.Recipes() {
		add(recipeLink, recipe)
	}
	if o.Door != nil {
		add(keyLink, o.Door.Key)
		add(needsFlagLink, o.Door.Flag)
	}
	if o.Gateway != nil {
		add(placeLink, o.Gateway.Place)
	}
	if o.Pickup != nil {
		links = append(links, link{pickupLink, "", r})
		add(setsFlagLink, o.Pickup.Sets)
	}
	if o.Dialogue != nil {
		add(setsFlagLink, o.Dialogue.Sets)
	}
	for _, variant := range o.Variants {
		add(needsFlagLink, variant.Flag)
		if variant.Dialogue != nil {
			add(setsFlagLink, variant.Dialogue.Sets)
		}
	}
	return links
}

func (s Objects) linkedTo(kind linkKind, target string) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for l, o := range s.byLink.Ascend(link{kind: kind, target: target}) {
			if l.kind != kind || l.target != target || !yield(o) {
				return
			}
		}
	}
}

// targets lists what the links of one kind name, in order. It leaps over the objects that share a target.
func (s Objects) targets(kind linkKind) (targets []string) {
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
func (s Objects) Children(id string) iter.Seq[*Object] { return s.linkedTo(parentLink, id) }

// UsingRecipe visits the objects that name a recipe, in their material, a part or a variant.
func (s Objects) UsingRecipe(id string) iter.Seq[*Object] { return s.linkedTo(recipeLink, id) }

// UsingModel visits the objects that show a model.
func (s Objects) UsingModel(path AssetPath) iter.Seq[*Object] {
	return s.linkedTo(modelLink, string(path))
}

// OpenedBy visits the doors whose key is the pickup.
func (s Objects) OpenedBy(pickupID string) iter.Seq[*Object] { return s.linkedTo(keyLink, pickupID) }

// LeadingTo visits the gateways to a place.
func (s Objects) LeadingTo(placeID string) iter.Seq[*Object] { return s.linkedTo(placeLink, placeID) }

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
	var roots []ranked
	for id := range chosen {
		entry := s.byID.Get(objectID(id))
		top := entry.object != nil
		for ancestor := range s.Ancestors(id) {
			top = top && !chosen[ancestor.ID]
		}
		if top {
			roots = append(roots, entry)
		}
	}
	slices.SortFunc(roots, func(a, b ranked) int { return a.rank.Compare(b.rank) })
	objects := make([]*Object, len(roots))
	for i, entry := range roots {
		objects[i] = entry.object
	}
	return objects
}

// Recipes lists the recipes that the object names, in its material, parts and variants.
func (o *Object) Recipes() (recipes []string) {
	add := func(id string) {
		if id != "" && !slices.Contains(recipes, id) {
			recipes = append(recipes, id)
		}
	}
	add(o.Material.Graph)
	for _, part := range o.Parts {
		add(part.Graph)
	}
	for _, variant := range o.Variants {
		if variant.Material != nil {
			add(variant.Material.Graph)
		}
	}
	return recipes
}

// Assets lists the models and images that the world names, sorted.
func (w *World) Assets() []AssetPath {
	var paths []AssetPath
	for _, p := range w.Places {
		for _, path := range p.Objects.targets(modelLink) {
			paths = append(paths, AssetPath(path))
		}
		for _, recipe := range p.SurfaceGraphs {
			for _, path := range recipe.Images() {
				paths = append(paths, AssetPath(path))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Flags lists the story flags that anything in the world sets or asks for, sorted.
func (w *World) Flags() []string {
	var flags []string
	for _, p := range w.Places {
		flags = slices.Concat(flags, p.Objects.targets(setsFlagLink), p.Objects.targets(needsFlagLink))
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}

// Pickups lists the pickups of every place, in order.
func (w *World) Pickups() (pickups []*Object) {
	for _, p := range w.Places {
		pickups = slices.AppendSeq(pickups, p.Objects.linkedTo(pickupLink, ""))
	}
	return pickups
}

// Pickup returns the pickup with an ID, from whichever place holds it, or nil.
func (w *World) Pickup(id string) *Object {
	for _, p := range w.Places {
		if o := p.Objects.Get(id); o != nil && o.Pickup != nil {
			return o
		}
	}
	return nil
}

func (w *World) setsFlag(flag string) bool {
	for _, p := range w.Places {
		for range p.Objects.linkedTo(setsFlagLink, flag) {
			return true
		}
	}
	return false
}
