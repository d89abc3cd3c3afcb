package edit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// wholeCatalog returns a place's recipes, with those that its prefabs bring.
func wholeCatalog(w *world.World, p *world.Place) map[string]*surface.Recipe {
	catalog := broughtRecipes((*world.Templates)(nil).For(w, p), p)
	maps.Copy(catalog, p.SurfaceGraphs)
	return catalog
}

// shareGroups gives the place, and its other recipes, the groups that a new version of one recipe has changed.
func shareGroups(place, id string, recipe *surface.Recipe) Op {
	return func(w *world.World) (*world.World, error) {
		p := w.Place(place)
		if p == nil || len(recipe.Groups) == 0 {
			return w, nil
		}
		catalog, former := wholeCatalog(w, p), p.SurfaceGroups
		if old := catalog[id]; old != nil {
			former = old.Groups.Including(former)
		}
		shared := followGroups(&surface.Recipe{Groups: p.SurfaceGroups}, former, recipe.Groups).Groups
		ops := []Op{inPlace(place, func(p *world.Place) error {
			p.SurfaceGroups = shared.Including(recipe.Groups)
			return nil
		})}
		for _, other := range slices.Sorted(maps.Keys(catalog)) {
			followed := followGroups(catalog[other], former, recipe.Groups)
			if other == id || followed == catalog[other] {
				continue
			}
			followed.Groups = followed.Groups.Including(recipe.Groups).UsedBy(followed.Nodes)
			ops = append(ops, inCatalog(place, other, func(holder *world.Place, id string) error {
				storeRecipe(holder, id, followed.Canonical())
				return nil
			}))
		}
		return sequence(ops...)(w)
	}
}

// followGroups returns the recipe with the next version of each group whose former version it has.
func followGroups(r *surface.Recipe, former, next surface.Groups) *surface.Recipe {
	changed, followed := surface.Groups{}, r
	for _, id := range slices.Sorted(maps.Keys(next)) {
		if own := r.Groups[id]; own != nil && !own.Equal(next[id]) && own.Equal(former[id]) {
			changed[id], followed = next[id], followed.WithGroup(id, next[id])
		}
	}
	if followed != r {
		// A changed group has followed the renamed ports of those inside it already.
		followed.Groups = changed.Including(followed.Groups)
	}
	return followed
}

// DeleteGroup removes one of a place's groups. It fails while a recipe or another group uses it.
func DeleteGroup(place, id string) Op {
	return inPlace(place, func(p *world.Place) error {
		if p.SurfaceGroups[id] == nil {
			return fmt.Errorf("there is no group %q", id)
		}
		for _, user := range slices.Sorted(maps.Keys(p.SurfaceGraphs)) {
			if p.SurfaceGraphs[user].Groups[id].Equal(p.SurfaceGroups[id]) {
				return fmt.Errorf("the group %q is still used by the recipe %q", id, user)
			}
		}
		for _, user := range slices.Sorted(maps.Keys(p.SurfaceGroups)) {
			if p.SurfaceGroups.UsedBy(p.SurfaceGroups[user].Nodes)[id] != nil {
				return fmt.Errorf("the group %q is still used by the group %q", id, user)
			}
		}
		p.SurfaceGroups = maps.Clone(p.SurfaceGroups)
		delete(p.SurfaceGroups, id)
		return nil
	})
}
