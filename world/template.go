package world

import (
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/budget"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// maxPartID is the most bytes in a part's full ID. It lies inside the presentation's limit.
const maxPartID = 240

const maxObjects = budget.MaxObjects

// Size is what some objects add to a place.
type Size struct {
	Objects, Instances, Lights int
	// Recipes is keyed by their IDs in the place's catalog.
	Recipes map[string]*surface.Recipe
}

// Count adds one object, without its recipes.
func (s *Size) Count(o *Object) {
	s.Objects, s.Instances = s.Objects+1, s.Instances+o.instances()
	if o.Light != nil {
		s.Lights++
	}
}

// Templates holds a world's prefabs as one of its places shows them. It is not safe for concurrent use.
type Templates struct {
	world         *World
	catalog       map[string]*surface.Recipe
	made, earlier map[string]*Template
	// firstOfName holds the recipe that keeps each ID: the place's, or else that of the first prefab to have one.
	firstOfName map[string]*surface.Recipe
}

// Template is a prefab with all that it nests.
type Template struct {
	// Size is known before any part is made. Its counts stop rising once they are past every limit.
	Size Size

	world  *World
	id     string
	prefab *Prefab
	inner  map[string]*Template
	// renamed gives the ID in the place of each recipe whose own ID is taken by a different one.
	renamed   map[string]string
	cyclic    bool
	cycle     error
	longestID int
	// flat is made on first use. Until then, former is an earlier version's, whose parts it shares where it can.
	flat, former *flatParts
}

// flatParts is a template's parts, nested ones too, with IDs that are local to an instance.
type flatParts struct {
	parts    []*Object
	linked   []bool
	index    map[string]int
	problems diag.Problems
}

// For returns the templates for a version of the world and the place. Those that an edit has not changed are the
// receiver's, which may be nil.
func (t *Templates) For(w *World, p *Place) *Templates {
	if t != nil && maps.Equal(t.world.Prefabs, w.Prefabs) && maps.Equal(t.catalog, p.SurfaceGraphs) {
		return t
	}
	next := &Templates{world: &World{Prefabs: w.Prefabs}, catalog: p.SurfaceGraphs, made: map[string]*Template{}}
	if t != nil {
		next.earlier = t.made
	}
	return next
}

// RecipeID returns what the place's catalog calls one of a prefab's recipes: its own ID, or else "PREFAB/ID" if the
// place, or a prefab that sorts earlier, has a different recipe with that ID.
func (t *Templates) RecipeID(prefab, id string) string {
	if t.firstOfName == nil {
		t.firstOfName = map[string]*surface.Recipe{}
		for _, each := range slices.Backward(t.world.PrefabIDs()) {
			maps.Copy(t.firstOfName, t.world.Prefabs[each].SurfaceGraphs)
		}
		maps.Copy(t.firstOfName, t.catalog)
	}
	if t.firstOfName[id].Equal(t.world.Prefabs[prefab].SurfaceGraphs[id]) {
		return id
	}
	return prefab + "/" + id
}

// Of returns a prefab's template, or nil if there is no such prefab.
func (t *Templates) Of(id string) *Template {
	prefab := t.world.Prefabs[id]
	if made := t.made[id]; made != nil || prefab == nil {
		return made
	}
	// It counts as cyclic while it is being measured, since only a cycle can come back to it.
	made := &Template{world: t.world, id: id, prefab: prefab, cyclic: true, inner: map[string]*Template{}, renamed: map[string]string{}}
	t.made[id], made.Size.Recipes = made, map[string]*surface.Recipe{}
	cyclic := false
	for _, name := range prefab.Objects.Named(PrefabRef) {
		if inner := t.Of(name); inner != nil {
			made.inner[name], cyclic = inner, cyclic || inner.cyclic
			maps.Copy(made.Size.Recipes, inner.Size.Recipes)
		}
	}
	if made.cyclic = cyclic; cyclic {
		made.Size = Size{}
		return made
	}
	for own, recipe := range prefab.SurfaceGraphs {
		name := t.RecipeID(id, own)
		if made.Size.Recipes[name] = recipe; name != own {
			made.renamed[own] = name
		}
	}
	if old := t.earlier[id]; old != nil {
		if old.prefab == prefab && maps.Equal(old.inner, made.inner) && maps.Equal(old.renamed, made.renamed) {
			t.made[id] = old
			return old
		}
		made.former = old.flat
	}
	made.measure()
	return made
}

func (t *Template) measure() {
	for part := range t.prefab.Objects.All() {
		t.Size.Count(part)
		t.longestID = max(t.longestID, len(part.ID))
		if inner := t.inner[part.Prefab]; inner != nil {
			t.Size.Objects = min(t.Size.Objects+inner.Size.Objects, maxObjects+1)
			t.Size.Instances = min(t.Size.Instances+inner.Size.Instances, maxObjects+1)
			t.Size.Lights = min(t.Size.Lights+inner.Size.Lights, maxObjects+1)
			t.longestID = max(t.longestID, len(part.ID)+1+inner.longestID)
		}
	}
}

func (t *Template) flatten() *flatParts {
	if t.flat != nil {
		return t.flat
	}
	flat := &flatParts{index: make(map[string]int, t.Size.Objects)}
	for part := range t.prefab.Objects.All() {
		part = t.withRecipeIDs(part)
		inner := t.inner[part.Prefab]
		if inner == nil {
			flat.add(part, t.former)
			continue
		}
		nested := inner.Instantiate(part, func(id string) *surface.Recipe { return t.Size.Recipes[id] }, nil)
		flat.add(part.Unlinked(), t.former)
		for _, each := range nested.Parts {
			flat.add(each, t.former)
		}
		for _, problem := range nested.Problems {
			// One that is about the nested instance's overrides has yet to say which prefab holds it.
			if problem.Path != "prefab" {
				problem.Path, problem.Message = "prefab", "at "+diag.Join("prefabs", t.id, "objects", part.ID, problem.Path)+", "+problem.Message
			}
			if !slices.Contains(flat.problems, problem) {
				flat.problems = append(flat.problems, problem)
			}
		}
	}
	t.flat, t.former = flat, nil
	return flat
}

func (f *flatParts) add(part *Object, former *flatParts) {
	if i, known := former.position(part.ID); known && fields.Equal(former.parts[i], part) {
		part = former.parts[i]
	}
	f.index[part.ID] = len(f.parts)
	f.parts, f.linked = append(f.parts, part), append(f.linked, part.namesObjects())
}

func (f *flatParts) position(id string) (i int, known bool) {
	if f != nil {
		i, known = f.index[id]
	}
	return i, known
}

func (f *flatParts) has(id string) bool {
	_, known := f.index[id]
	return known
}

func (t *Template) withRecipeIDs(part *Object) *Object {
	if len(t.renamed) == 0 {
		return part
	}
	part = fields.Clone(part)
	for ref := range part.Refs() {
		if name := t.renamed[ref.Name()]; ref.Kind() == RecipeRef && name != "" {
			ref.Set(name)
		}
	}
	return part
}

// Unlinked returns a copy of an instance that names no prefab.
func (o *Object) Unlinked() *Object {
	plain := *o
	plain.Prefab, plain.Overrides = "", nil
	return &plain
}

// Instance is what an object with a prefab adds to its place.
type Instance struct {
	// Parts includes the nested ones. They have their full IDs and their overrides, and none names a prefab.
	Parts []*Object
	// Problems have paths within the object.
	Problems diag.Problems

	flat      *flatParts
	overrides map[string]Override
}

// Instantiate makes the parts of an instance. Catalog finds the recipes that its overrides name. The parts that are
// as in an earlier instance with the same ID, which may be nil, are shared with it.
func (t *Template) Instantiate(o *Object, catalog func(id string) *surface.Recipe, earlier *Instance) *Instance {
	made := &Instance{overrides: o.Overrides}
	if made.Problems = t.refusal(o); made.Problems != nil {
		return made
	}
	flat := t.flatten()
	made.flat, made.Problems, made.Parts = flat, slices.Clip(flat.problems), make([]*Object, len(flat.parts))
	for i, part := range flat.parts {
		if flat.linked[i] {
			made.Parts[i] = part.AsPartOf(o.ID, flat.has)
		} else if made.Parts[i] = earlier.plainCopyOf(part); made.Parts[i] == nil {
			made.Parts[i] = new(*part).below(o.ID, part.Parent != "")
		}
	}
	if len(o.Overrides) > 0 {
		made.override(o.Prefab, func(id string) *surface.Recipe {
			if own := t.Size.Recipes[id]; own != nil {
				return own
			}
			return catalog(id)
		})
	}
	return made
}

func (t *Template) refusal(o *Object) (problems diag.Problems) {
	switch {
	case t.cyclic:
		if t.cycle == nil {
			t.cycle = t.world.CheckCycle(t.id)
		}
		problems.Addf("prefab", "%v", t.cycle)
	case t.Size.Objects > maxObjects:
		problems.Addf("prefab", "the prefab %q has more than the limit of %d parts", t.id, maxObjects)
	case len(o.ID)+1+t.longestID > maxPartID:
		problems.Addf("prefab", "the prefab %q nests too deeply: the IDs on the way to a part add up to more than the limit of %d characters", t.id, maxPartID)
	}
	return problems
}

// plainCopyOf returns what the instance made of a template's part, if it did not override it.
func (in *Instance) plainCopyOf(part *Object) *Object {
	if in == nil {
		return nil
	}
	_, overridden := in.overrides[part.ID]
	if i, known := in.flat.position(part.ID); known && in.flat.parts[i] == part && !overridden {
		return in.Parts[i]
	}
	return nil
}

func (in *Instance) override(prefab string, recipeOf func(id string) *surface.Recipe) {
	for _, id := range slices.Sorted(maps.Keys(in.overrides)) {
		var problems diag.Problems
		if i, known := in.flat.index[id]; known {
			in.Parts[i], problems = in.overrides[id].fit(in.Parts[i], recipeOf)
		} else {
			problems.Warnf("", "the override does nothing: the prefab %q has no part %q", prefab, id)
		}
		in.Problems = append(in.Problems, problems.Under("overrides."+id)...)
	}
}
