package presentation

import (
	"errors"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/world/surface"
)

func sameRecipe(a, b *surface.Recipe) bool { return a == b || reflect.DeepEqual(a, b) }

func copyRecipe(recipe *surface.Recipe) *surface.Recipe {
	own := *recipe
	own.Nodes = slices.Clone(own.Nodes)
	return &own
}

func checkRecipe(recipe *surface.Recipe) error {
	if recipe == nil {
		return errors.New("it is missing")
	}
	return nil
}

// carriedRecipe travels in the recipe's own file format, in both forms of a message.
type carriedRecipe struct{ recipe *surface.Recipe }

func (r carriedRecipe) MarshalJSON() ([]byte, error) { return json.Marshal(r.recipe) }

func (r *carriedRecipe) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &r.recipe) }
