package surface

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
)

// File is what a recipe file holds.
type File struct {
	Recipe
	// Layout is the workshop's own, and never enters a world.
	Layout jsontext.Value `json:"layout" help:"The workshop's frames, notes and places of cards."`
}

// ParseFile reads and admits a recipe file, and returns it with the recipe in canonical order, and any warnings.
// When the file is refused, it is nil and the problems give every reason.
func ParseFile(name string, data []byte) (*File, diag.Problems) {
	var file File
	problems := jsonfile.Read(name, data, &file, func(f *File) diag.Problems { return Check(&f.Recipe).Problems })
	if problems.Err() != nil {
		return nil, problems
	}
	file.Recipe = *file.ordered()
	return &file, problems
}

// Marshal writes the file in canonical form.
func (f *File) Marshal() ([]byte, error) { return jsonfile.Encode(File{*f.ordered(), f.Layout}) }

// Parse is ParseFile for the recipe alone.
func Parse(name string, data []byte) (*Recipe, diag.Problems) {
	file, problems := ParseFile(name, data)
	if file == nil {
		return nil, problems
	}
	return &file.Recipe, problems
}

// ParseDraft reads a recipe without admitting it: its wires may be missing or mistyped.
func ParseDraft(name string, data []byte) (*Recipe, diag.Problems) {
	var file File
	problems := jsonfile.Read(name, data, &file, nil)
	if problems.Err() != nil {
		return nil, problems
	}
	return &file.Recipe, problems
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
