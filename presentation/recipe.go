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

// encodedRecipe travels in the recipe's own file format, in both forms of a message.
type encodedRecipe struct{ recipe *surface.Recipe }

func (r encodedRecipe) MarshalJSON() ([]byte, error) { return jsonfile.Compact(r.recipe) }

func (r *encodedRecipe) UnmarshalJSON(data []byte) error {
	recipe, problems := surface.Parse("", data)
	r.recipe = recipe
	return problems.Err()
}
