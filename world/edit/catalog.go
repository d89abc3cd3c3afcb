package edit

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// inCatalog makes an operation of a function that changes each holder of one recipe of a place's catalog: the place,
// and the prefabs that bring that recipe into it. The function is given the recipe's ID in the holder.
func inCatalog(place, id string, change func(holder *world.Place, id string) error) Op {
	return func(w *world.World) (*world.World, error) {
		p := w.Place(place)
		if p == nil {
			return nil, errNoPlace(place)
		}
		var ops []Op
		templates, own := (*world.Templates)(nil).For(w, p), path.Base(id)
		for _, prefab := range w.PrefabsUsed(p.Objects) {
			if w.Prefabs[prefab].SurfaceGraphs[own] != nil && templates.RecipeID(prefab, own) == id {
				ops = append(ops, inPrefab(prefab, func(holder *world.Place) error { return change(holder, own) }))
			}
		}
		if ops == nil || p.Recipe(id) != nil {
			ops = append(ops, inPlace(place, func(holder *world.Place) error { return change(holder, id) }))
		}
		return sequence(ops...)(w)
	}
}

// SetRecipe adds a recipe to a place's catalog, or replaces one, in the prefabs that bring it too. Objects' values for
// parameters that the recipe no longer has, or no longer accepts, are dropped. The recipe's groups become the place's,
// and one that it has changed changes in every recipe; see surface.Groups.Adopt for a recipe that comes from elsewhere.
func SetRecipe(place, id string, r *surface.Recipe) Op {
	if r == nil {
		return DeleteRecipe(place, id)
	}
	recipe := r.Canonical()
	return sequence(shareGroups(place, id, recipe), inCatalog(place, id, func(p *world.Place, id string) error {
		storeRecipe(p, id, recipe)
		changeLookValues(p, id, func(values map[string]surface.Value) map[string]surface.Value { return fittingValues(recipe, values) })
		for user := range p.Objects.UsingRecipe(id) {
			dropUnfitParameters(p, user, id, recipe)
		}
		return nil
	}))
}

// adoptRecipe gives a catalog a recipe from another, unless it has an equal one, and returns its ID there.
func adoptRecipe(p *world.Place, id string, recipe *surface.Recipe) string {
	if recipe == nil {
		return id // Validation refuses the reference.
	}
	id = freeID(path.Base(id), func(candidate string) bool { return p.Recipe(candidate) != nil && !p.Recipe(candidate).Equal(recipe) })
	if p.Recipe(id) == nil {
		storeRecipe(p, id, recipe)
	}
	return id
}

func dropUnfitParameters(p *world.Place, o *world.Object, id string, recipe *surface.Recipe) {
	fits := true
	for ref := range o.Refs() {
		if ref.Is(world.RecipeRef, id) && len(ref.Parameters()) > 0 && len(recipe.CheckOverrides(ref.Parameters())) > 0 {
			fits = false
		}
	}
	if fits {
		return
	}
	rewrite(p, o, func(o *world.Object) {
		for ref := range o.Refs() {
			if ref.Is(world.RecipeRef, id) {
				maps.DeleteFunc(ref.Parameters(), func(name string, value surface.Value) bool {
					return len(recipe.CheckOverrides(map[string]surface.Value{name: value})) > 0
				})
			}
		}
	})
}

// storeRecipe gives the place a catalog of its own with the recipe set, or removed for nil.
func storeRecipe(p *world.Place, id string, r *surface.Recipe) {
	catalog := make(map[string]*surface.Recipe, len(p.SurfaceGraphs)+1)
	maps.Copy(catalog, p.SurfaceGraphs)
	if catalog[id] = r; r == nil {
		delete(catalog, id)
	} else {
		p.SurfaceGroups = p.SurfaceGroups.Including(r.Groups)
	}
	p.SurfaceGraphs = catalog
}

// DuplicateRecipe adds a copy of a recipe under a new ID.
func DuplicateRecipe(place, from, to string) Op {
	return inPlace(place, func(p *world.Place) error { return duplicateRecipe(p, from, to) })
}

func duplicateRecipe(p *world.Place, from, to string) error {
	switch {
	case p.SurfaceGraphs[from] == nil:
		return errNoRecipe(from)
	case p.SurfaceGraphs[to] != nil:
		return fmt.Errorf("there is already a recipe %q", to)
	}
	storeRecipe(p, to, p.SurfaceGraphs[from])
	return nil
}

// RenameRecipe changes a recipe's ID, and every reference to it.
func RenameRecipe(place, from, to string) Op {
	if from == to {
		return sequence()
	}
	return inCatalog(place, from, func(p *world.Place, from string) error {
		if from == to {
			return nil
		}
		if err := duplicateRecipe(p, from, to); err != nil {
			return err
		}
		retargetIn(p, world.RecipeRef, from, to)
		storeRecipe(p, from, nil)
		return nil
	})
}

// DeleteRecipe removes a recipe from the catalog. It fails while any object or the terrain names it.
func DeleteRecipe(place, id string) Op {
	const mostNamed = 3
	return inCatalog(place, id, func(p *world.Place, id string) error {
		if p.SurfaceGraphs[id] == nil {
			return errNoRecipe(id)
		}
		if p.Terrain.Wears(id) {
			return fmt.Errorf("the recipe %q is still used by the terrain", id)
		}
		if p.Atmosphere.Look.Is(id) {
			return fmt.Errorf("the recipe %q is still the place's look", id)
		}
		users := slices.Collect(p.Objects.UsingRecipe(id))
		if len(users) == 0 {
			storeRecipe(p, id, nil)
			return nil
		}
		var named []string
		for _, user := range users[:min(len(users), mostNamed)] {
			named = append(named, fmt.Sprintf("%q", user.Label()))
		}
		if len(users) > mostNamed {
			named = append(named, fmt.Sprintf("and %d more", len(users)-mostNamed))
		}
		return fmt.Errorf("the recipe %q is still used by %s", id, strings.Join(named, ", "))
	})
}

func errNoRecipe(id string) error { return fmt.Errorf("there is no recipe %q", id) }

// FreeRecipeID returns a valid recipe ID, as near to the wanted text as it can be, that the place does not use.
func FreeRecipeID(p *world.Place, wanted string) string {
	return freeID(idFrom(wanted, "recipe", surface.ValidID), func(id string) bool { return p.SurfaceGraphs[id] != nil })
}
