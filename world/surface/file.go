package surface

import (
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
)

// Parse reads and admits a recipe file, and returns the recipe in canonical order with any warnings.
// When the file is refused, the recipe is nil and the problems give every reason.
func Parse(file string, data []byte) (*Recipe, diag.Problems) {
	var recipe Recipe
	problems := jsonfile.Read(file, data, &recipe, func(r *Recipe) diag.Problems { return Check(r).Problems })
	if problems.Err() != nil {
		return nil, problems
	}
	return recipe.ordered(), problems
}

// ParseDraft reads a recipe without admitting it: its wires may be missing or mistyped.
func ParseDraft(file string, data []byte) (*Recipe, diag.Problems) {
	var recipe Recipe
	problems := jsonfile.Read(file, data, &recipe, nil)
	if problems.Err() != nil {
		return nil, problems
	}
	return &recipe, problems
}

// Marshal writes a recipe or a draft in canonical form. It returns nil for one that JSON cannot hold,
// because a number is not finite or some text is not UTF-8; Validate refuses those.
func Marshal(r *Recipe) []byte {
	data, err := jsonfile.Encode(r.ordered())
	if err != nil {
		return nil
	}
	return data
}
