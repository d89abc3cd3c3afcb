package assets_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

func TestShippedRecipesAreCanonicalAndFreeOfWarnings(t *testing.T) {
	files, err := os.ReadDir("recipes")
	if err != nil || len(files) != len(assets.Gallery()) {
		t.Errorf("the gallery lists %d of %d files: %v", len(assets.Gallery()), len(files), err)
	}
	for i, entry := range assets.Gallery() {
		recipe, problems := surface.Parse(entry.ID, entry.Source)
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		if !bytes.Equal(surface.Marshal(recipe), entry.Source) {
			t.Errorf("run atelier fmt on %s", entry.ID)
		}
		if needed, _ := recipe.NeededFormat(); recipe.Format != needed || (i < len(assets.Starters())) != (needed == 1) {
			t.Errorf("%s has format %d and needs %d", entry.ID, recipe.Format, needed)
		}
	}
}

// A copy that differed would take a second catalog slot when the gallery's recipe is chosen in that world.
func TestTemplatesHoldTheGallerysOwnRecipes(t *testing.T) {
	for _, name := range assets.Templates() {
		text, _ := assets.Template(name)
		parsed, problems := world.Parse(name, text)
		if err := problems.Err(); err != nil {
			t.Fatal(err)
		}
		for _, place := range parsed.Places {
			for _, entry := range assets.Gallery() {
				if held := place.SurfaceGraphs[entry.ID]; held != nil && !bytes.Equal(surface.Marshal(held), entry.Source) {
					t.Errorf("%s, in %s, differs from the gallery's", entry.ID, name)
				}
			}
		}
	}
}

// A copy that differed would become a second group when the gallery's recipe and the shipped group met in one place.
func TestShippedGroupsAreSoundAndTheGalleryHoldsThemUnchanged(t *testing.T) {
	if problems := assets.Groups().Validate(); len(problems) > 0 {
		t.Fatal(problems)
	}
	used := surface.Groups{}
	for _, entry := range assets.Gallery() {
		recipe, _ := surface.Parse(entry.ID, entry.Source)
		for id, group := range recipe.Groups {
			if used[id] = group; !group.Equal(assets.Groups()[id]) {
				t.Errorf("%s, in %s, differs from the shipped group", id, entry.ID)
			}
		}
		if entry.ID == "weathered-wall" && len(recipe.Nodes) > 20 {
			t.Errorf("the wall has %d nodes", len(recipe.Nodes))
		}
	}
	for _, id := range []string{"edge-wear", "moss-on-ledges", "dirt-in-cavities", "tile-scatter"} {
		if used[id] == nil {
			t.Errorf("no recipe shows %s", id)
		}
	}
}
