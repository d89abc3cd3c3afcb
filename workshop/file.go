package workshop

import (
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

// FileOf returns a recipe file that also holds the frames, notes and places of the cards in a view, as View returns
// it. Without a view that can be read, it is the recipe alone.
func FileOf(recipe *surface.Recipe, view []byte) *surface.File {
	file := &surface.File{Recipe: *recipe}
	if parsed, err := draft.ParseView(view); err == nil {
		file.Layout, _ = jsonfile.Compact(parsed.FileLayout(recipe)) // It has just been read from JSON.
	}
	return file
}

// ViewOf returns the view that a recipe file holds, for Options.View, or nil if it has none that can be read.
func ViewOf(file *surface.File) []byte {
	var layout draft.FileLayout
	if _, problems := jsonfile.Decode("", file.Layout, &layout); problems.Err() != nil {
		return nil
	}
	data, _ := layout.View().Marshal() // It has just been read from JSON.
	return data
}
