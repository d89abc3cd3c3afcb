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

// inGroupUsers changes a place's groups, given as a recipe of no nodes, and then each recipe that holds any.
func inGroupUsers(place string, change func(*surface.Recipe) *surface.Recipe) Op {
	return func(w *world.World) (*world.World, error) {
		p := w.Place(place)
		if p == nil {
			return nil, errNoPlace(place)
		}
		ops := []Op{inPlace(place, func(p *world.Place) error {
			p.SurfaceGroups = change(&surface.Recipe{Groups: p.SurfaceGroups}).Groups
			return nil
		})}
		catalog := wholeCatalog(w, p)
		for _, id := range slices.Sorted(maps.Keys(catalog)) {
			changed := change(catalog[id])
			if changed == catalog[id] {
				continue
			}
			changed.Groups = changed.Groups.UsedBy(changed.Nodes)
			ops = append(ops, inCatalog(place, id, func(holder *world.Place, id string) error {
				storeRecipe(holder, id, changed.Canonical())
				return nil
			}))
		}
		return sequence(ops...)(w)
	}
}

// shareGroups gives the place, and its recipes, the groups that a new version of one recipe has changed.
// A recipe that held another version of such a group keeps it.
func shareGroups(place, id string, recipe *surface.Recipe) Op {
	return func(w *world.World) (*world.World, error) {
		p := w.Place(place)
		if p == nil || len(recipe.Groups) == 0 {
			return w, nil
		}
		former := p.SurfaceGroups
		if old := wholeCatalog(w, p)[id]; old != nil {
			former = old.Groups.Including(former)
		}
		return inGroupUsers(place, func(user *surface.Recipe) *surface.Recipe {
			changed := maps.Clone(recipe.Groups)
			maps.DeleteFunc(changed, func(id string, next *surface.Group) bool {
				own := user.Groups[id]
				return own == nil || own.Equal(next) || !own.Equal(former[id])
			})
			if len(changed) == 0 {
				return user
			}
			next := *user
			next.Groups = changed.Including(user.Groups).Including(recipe.Groups)
			return &next
		})(w)
	}
}

// RenameGroupPorts makes every instance of one of a place's groups use its ports' new names. Nodes that fed only ports
// that have gone are removed. Follow it with a SetRecipe whose group has those names.
func RenameGroupPorts(place, group string, renames Renames) Op {
	return func(w *world.World) (*world.World, error) {
		p := w.Place(place)
		if p == nil || p.SurfaceGroups[group] == nil || len(renames) == 0 {
			return w, nil
		}
		shared, follow := p.SurfaceGroups[group], map[string]string{}
		for _, node := range shared.Nodes {
			follow[node.ID] = renames.Follow(node.ID)
		}
		return inGroupUsers(place, func(user *surface.Recipe) *surface.Recipe {
			if !user.Groups[group].Equal(shared) {
				return user
			}
			return user.FollowPorts(group, follow).WithoutUnused()
		})(w)
	}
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
