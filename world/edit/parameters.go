package edit

import (
	"maps"
	"path"
	"slices"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// Renames gives the new name of each renamed parameter of a recipe, by its old name. All happen at once, so two
// parameters may swap names. An empty new name means that the parameter has gone.
type Renames map[string]string

// Follow returns what a parameter is now called, or "" if it has gone or another has taken its name.
func (r Renames) Follow(name string) string {
	if to, renamed := r[name]; renamed {
		return to
	}
	if r.gives(name) {
		return ""
	}
	return name
}

func (r Renames) gives(name string) bool {
	return slices.Contains(slices.Collect(maps.Values(r)), name)
}

// Then returns the renames that do what r and then next do.
func (r Renames) Then(next Renames) Renames {
	both := Renames{}
	for from, to := range next {
		if !r.gives(from) {
			both[from] = to
		}
	}
	for from, to := range r {
		both[from] = next.Follow(to)
	}
	maps.DeleteFunc(both, func(from, to string) bool { return from == to })
	return both
}

// Apply returns a new map of values under their parameters' new names.
func (r Renames) Apply(values map[string]surface.Value) map[string]surface.Value {
	return renameKeys(r, values)
}

func renameKeys[M ~map[string]V, V any](r Renames, values M) M {
	renamed := make(M, len(values))
	for name, value := range values {
		if to := r.Follow(name); to != "" {
			renamed[to] = value
		}
	}
	return renamed
}

// RenameParameters moves every object's, part's, variant's and override's values for a recipe to their parameters'
// new names. Follow it with the SetRecipe that has those names.
func RenameParameters(place, recipe string, renames Renames) Op {
	if len(renames) == 0 {
		return sequence()
	}
	return func(w *world.World) (*world.World, error) {
		var holders []*world.Place
		next, err := inCatalog(place, recipe, func(p *world.Place, id string) error {
			holders = append(holders, new(*p))
			changeLookValues(p, id, renames.Apply)
			for user := range p.Objects.UsingRecipe(id) {
				rewrite(p, user, func(o *world.Object) { renames.applyTo(o, id) })
			}
			return nil
		})(w)
		if err != nil {
			return nil, err
		}
		// An override can give values without naming the recipe, which its part does.
		isRenamed := func(p *world.Place, part string, namesRecipe bool) bool {
			o := w.Find(p, part)
			if o == nil || path.Base(o.Material.Graph) != path.Base(recipe) {
				return false
			}
			if !namesRecipe {
				owner := w.Find(p, path.Dir(part))
				p = w.Prefabs[owner.Prefab].AsPlace(owner.Prefab)
			}
			return slices.ContainsFunc(holders, func(holder *world.Place) bool { return holder.ID == p.ID })
		}
		return inHolders(next, func(p *world.Place) bool { return renames.applyToOverrides(p, isRenamed) }), nil
	}
}

func (r Renames) applyToOverrides(p *world.Place, isRenamed func(p *world.Place, part string, namesRecipe bool) bool) (changed bool) {
	for _, prefab := range p.Objects.Named(world.PrefabRef) {
		for _, instance := range Instances(p, prefab) {
			for key, override := range instance.Overrides {
				named := override.Named["material"]["parameters"]
				_, namesRecipe := override.Named["material"]["graph"]
				if len(named) == 0 || !isRenamed(p, instance.ID+"/"+key, namesRecipe) {
					continue
				}
				rewrite(p, p.Objects.Get(instance.ID), func(o *world.Object) {
					own := o.Overrides[key]
					if own.Named["material"]["parameters"] = renameKeys(r, named); !namesRecipe {
						own.Values.Material.Parameters = r.Apply(own.Values.Material.Parameters)
					}
				})
				changed = true
			}
		}
	}
	return changed
}

func (r Renames) applyTo(o *world.Object, recipe string) {
	for ref := range o.Refs() {
		if values := ref.Parameters(); ref.Is(world.RecipeRef, recipe) {
			renamed := r.Apply(values)
			clear(values)
			maps.Copy(values, renamed)
		}
	}
}
