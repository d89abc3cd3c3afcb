package presentation

import (
	"errors"

	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/world/surface"
)

func checkRecipe(recipe *surface.Recipe) error {
	if recipe == nil {
		return errors.New("it is missing")
	}
	return surface.Validate(recipe).Err()
}

// carriedRecipe travels in the recipe's own file format, in both forms of a message.
type carriedRecipe struct{ recipe *surface.Recipe }

func (r carriedRecipe) MarshalJSON() ([]byte, error) { return jsonfile.Compact(r.recipe) }

func (r *carriedRecipe) UnmarshalJSON(data []byte) error {
	recipe, problems := surface.Parse("", data)
	r.recipe = recipe
	return problems.Err()
}
