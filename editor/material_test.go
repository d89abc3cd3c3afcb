package editor_test

import (
	"fmt"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

const paintRecipe = `{"format": 1, "nodes": [
  {"id": "tint", "op": "constant", "value": [1, 0, 0]}, {"id": "wear", "op": "constant", "value": 0.5},
  {"id": "zero", "op": "constant", "value": 0}, {"id": "glow", "op": "input", "source": "emission"}],
 "outputs": {"color": "tint", "roughness": "wear", "metalness": "zero", "emission": "glow"}}`

// paintedYard has two posts that share a recipe, and room for as many more recipes as are spare.
func paintedYard(spare int) string {
	catalog := `"paint": ` + paintRecipe
	for i := range 7 - spare {
		catalog += fmt.Sprintf(`, "spare%d": %s`, i, paintRecipe)
	}
	return `{"format": 1, "name": "Yard", "places": [{"id": "yard", "surfaceGraphs": {` + catalog + `}, "objects": [
 {"id": "west", "name": "West", "shape": "box", "material": {"graph": "paint"}},
 {"id": "east", "name": "East", "shape": "box", "position": [2, 0, 0], "material": {"graph": "paint"}},
 {"id": "crate", "name": "Crate", "shape": "box", "position": [4, 0, 0]}]}]}`
}

func saveMaterial(w *windowtest.Window, path string) *world.Place {
	w.ClickIn("Material dialog", "Save")
	w.Until("the edit", w.Dirty)
	return w.SaveWorld(path).Places[0]
}

func roughnessOf(recipe *surface.Recipe) float32 {
	return surface.Compile(recipe).Evaluator(nil, nil).Evaluate(new(surface.DefaultInputs())).Roughness
}

func TestTheMaterialDialogKeepsValuesAndRefusesBadSource(t *testing.T) {
	path := windowtest.WriteWorld(t, paintedYard(0))
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.ClickIn("Outliner", "West")
	w.Key("m")
	w.WaitPrefix("Editing this recipe also changes East")
	w.Fill("Wear", "0,75")
	w.Click("Close")
	w.WaitGone("Material dialog")
	expect(t, "dirty before Save", w.Dirty(), false)
	w.Key("m")
	waitField(w, "Wear", 0, "0.75")
	expect(t, "the shared roughness", roughnessOf(saveMaterial(w, path).SurfaceGraphs["paint"]), 0.75)

	w.Key("m")
	w.Click("Advanced recipe source")
	retype := func(source string) {
		w.Click("Recipe source")
		w.Key("ctrl+a")
		w.Type(strings.Join(strings.Fields(source), ""))
		w.Click("Use source")
	}
	const short = `{"format": 1, "nodes": [{"id": "c", "op": "input", "source": "color"}, {"id": "r", "op": "constant", "value": 65}],
	 "outputs": {"color": "c", "roughness": "r", "metalness": "r", "emission": "c"}}`
	retype(short)
	if complaint := w.WaitPrefix("line 1, column "); !strings.Contains(complaint, "nodes.r") {
		t.Errorf("the complaint is %q", complaint)
	}
	retype(strings.Replace(short, "65", "0.125", 1))
	w.Click("Edit a copy")
	w.Click("Extend the budget")
	place := saveMaterial(w, path)
	copied := place.SurfaceGraphs[place.Objects.Get("west").Material.Graph]
	expect(t, "the budget and both recipes", fmt.Sprintln(place.Budget, roughnessOf(copied), roughnessOf(place.SurfaceGraphs["paint"])), "extended 0.125 0.75\n")

	w.Key("m")
	w.Click("Gloss")
	w.ClickIn("Outliner", "Crate")
	w.Key("Delete")
	w.WaitGone("Crate")
	w.FindIn("Material dialog", "West")
	w.RequestClose()
	w.Click("Keep")
	w.Wait("Save your changes?")
	w.ClickToExit("Save")
	place = windowtest.ReadWorld(t, path).Places[0]
	material := place.Objects.Get("west").Material
	expect(t, "the finish and the catalog", fmt.Sprintf("%q %v %d", material.Graph, material.Roughness, len(place.SurfaceGraphs)), `"" 0.15 9`)
}

func TestTheCatalogRenamesAssignsExportsAndImports(t *testing.T) {
	path, folder := windowtest.WriteWorld(t, paintedYard(7)), t.TempDir()
	w := windowtest.Start(t, windowtest.Options{World: path, NoRenderer: true})
	w.Click("Recipes")
	w.ClickIn("Catalog", "paint")
	w.Wait("2 objects")
	w.Click("Rename the recipe…")
	w.Enter("red paint")
	w.Wait(`"red paint" cannot be a recipe's name`)
	w.Enter("enamel")
	w.ClickIn("Outliner", "Crate")
	w.Click("Assign")
	w.Wait("3 objects")

	file := filepath.Join(folder, "lacquer.recipe.json")
	w.Click("Export a recipe file…")
	w.GivePath(file)
	waitFile(w, file)
	w.Click("Export texture maps…")
	w.Choose("Pixels a side", "256")
	w.Click("Bake…")
	w.GivePath(filepath.Join(folder, "maps"))
	waitFile(w, filepath.Join(folder, "maps", "color.png"))
	colors, err := png.Decode(strings.NewReader(fileText(t, filepath.Join(folder, "maps", "color.png"))))
	mustDo(t, err)
	red, green, _, _ := colors.At(9, 9).RGBA()
	expect(t, "the baked size and colour", fmt.Sprint(colors.Bounds().Dx(), red, green), "256 65535 0")

	model := filepath.Join(folder, "maps", "material.glb")
	w.Click("Export texture maps…")
	w.Choose("Pixels a side", "256")
	w.Choose("Bake over", "A model file…")
	w.Click("Unwrap it afresh")
	w.Click("Bake…")
	w.GivePath(model)
	w.Wait("Name a folder for the maps")
	w.GivePath(filepath.Join(folder, "unwrapped"))
	inspected, err := loader.Inspect(model)
	mustDo(t, err)
	recipe, _ := surface.Parse("", []byte(paintRecipe))
	files, _, err := bake.Files(t.Context(), recipe, bake.Options{Size: 256, Model: inspected.Model, Unwrap: true})
	mustDo(t, err)
	for name, want := range files {
		waitFile(w, filepath.Join(folder, "unwrapped", name))
		expect(t, name+" being the command line's", fileText(t, filepath.Join(folder, "unwrapped", name)) == string(want), true)
	}

	w.Click("Delete the recipe")
	w.Wait("Not done: Delete the recipe enamel")
	w.Click("Duplicate the recipe")
	w.Wait("unused")
	w.Click("Delete the recipe")
	w.WaitGone("unused")
	w.Click("Import a recipe…")
	w.GivePath(file)
	w.Wait("lacquer")
	mustDo(t, os.WriteFile(file, []byte(paintRecipe[:40]), 0o600))
	w.Click("Import a recipe…")
	w.GivePath(file)
	w.Wait("Cannot import lacquer.recipe.json")

	place := w.SaveWorld(path).Places[0]
	expect(t, "the catalog", fmt.Sprint(slices.Sorted(maps.Keys(place.SurfaceGraphs))), "[enamel lacquer]")
	expect(t, "the wearers", len(slices.Collect(place.Objects.UsingRecipe("enamel"))), 3)
	expect(t, "the same recipe", place.SurfaceGraphs["lacquer"].Equal(place.SurfaceGraphs["enamel"]), true)
}
