package edit

import (
	"maps"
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
	renamed := make(map[string]surface.Value, len(values))
	for name, value := range values {
		if to := r.Follow(name); to != "" {
			renamed[to] = value
		}
	}
	return renamed
}

// RenameParameters moves every object's, part's and variant's values for a recipe to their parameters' new names.
// Follow it with the SetRecipe that has those names.
func RenameParameters(place, recipe string, renames Renames) Op {
	if len(renames) == 0 {
		return sequence()
	}
	return inPlace(place, func(p *world.Place) error {
		for user := range p.Objects.UsingRecipe(recipe) {
			rewrite(p, user, func(o *world.Object) {
				for ref := range o.Refs() {
					if values := ref.Parameters(); ref.Is(world.RecipeRef, recipe) {
						renamed := renames.Apply(values)
						clear(values)
						maps.Copy(values, renamed)
					}
				}
			})
		}
		return nil
	})
}
