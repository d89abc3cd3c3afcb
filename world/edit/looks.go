package edit

import (
	"maps"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

// changeLookValues replaces a place's values for its look, if that is the given recipe.
func changeLookValues(p *world.Place, id string, change func(map[string]surface.Value) map[string]surface.Value) {
	if look := p.Atmosphere.Look; look.Is(id) && len(look.Parameters) > 0 {
		p.Atmosphere.Look = &world.Look{Graph: id, Parameters: change(look.Parameters)}
	}
}

// fittingValues returns those of some values that a recipe's parameters take.
func fittingValues(recipe *surface.Recipe, values map[string]surface.Value) map[string]surface.Value {
	values = maps.Clone(values)
	maps.DeleteFunc(values, func(name string, value surface.Value) bool {
		return len(recipe.CheckOverrides(map[string]surface.Value{name: value})) > 0
	})
	return values
}
