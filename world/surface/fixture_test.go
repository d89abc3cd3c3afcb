package surface_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"github.com/atelier/atelier/world/surface"
	"github.com/atelier/atelier/world/surface/internal/recipetest"
)

// TestSavedRecipesKeepTheirBytesAndTheirLook pins each format. A new hash or a new noise would
// change every world that people have saved.
func TestSavedRecipesKeepTheirBytesAndTheirLook(t *testing.T) {
	for file, want := range map[string]string{
		"../../testdata/formats/recipe-1.recipe.json": "[0.717 0.617 0.511 0.157 0.261 0.000 0.000 0.000 0.000 1.000 0.000 0.000 0.000]",
		"../../testdata/formats/recipe-2.recipe.json": "[0.628 0.540 0.451 0.440 0.681 0.936 0.186 0.473 0.087 0.340 -0.083 0.029 0.655]",
		"../../testdata/formats/recipe-3.recipe.json": "[0.503 0.455 0.467 0.433 0.186 0.403 0.403 0.403 0.698 1.000 0.020 0.478 0.270]",
	} {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		recipe := parse(t, string(source))
		if !bytes.Equal(surface.Marshal(recipe), source) {
			t.Errorf("saving %s would change it", file)
		}
		const points = 64
		evaluator := surface.Compile(recipe).Evaluator(nil, nil)
		var mean [17]float32
		for i := float32(0); i < points; i++ {
			in := surface.DefaultInputs()
			in.LocalPosition, in.View, in.Time = [3]float32{i/61 - 0.5, 0.4 - i/73, i / 97}, [3]float32{0.6, 0.8, 0}, float64(i)/10
			for n, x := range recipetest.Numbers(evaluator.Evaluate(&in)) {
				mean[n] += x / points
			}
		}
		if got := fmt.Sprintf("%.3f", mean[:13]); got != want {
			t.Errorf("%s: the outputs average %s, not %s", file, got, want)
		}
	}
}

// FuzzParse demands that whatever is admitted can be saved, read back and evaluated.
func FuzzParse(f *testing.F) {
	f.Add([]byte(blend))
	f.Add(surface.Marshal(recipetest.New(1).Recipe(2)))
	f.Fuzz(func(t *testing.T, source []byte) {
		recipe, _ := surface.Parse("fuzz", source)
		if recipe == nil {
			return
		}
		if !parse(t, string(surface.Marshal(recipe))).Equal(recipe) {
			t.Error("saving changed the recipe")
		}
		if result := surface.Compile(recipe).Evaluator(nil, nil).Evaluate(new(surface.DefaultInputs())); !(result.Roughness >= 0.06) {
			t.Errorf("got %+v", result)
		}
	})
}

// BenchmarkCheck is the work behind the meters and ranges after each edit, on a recipe of 128 nodes.
func BenchmarkCheck(b *testing.B) {
	recipe := newBuilder(2).spread("sin", 124).Recipe
	for b.Loop() {
		surface.Check(recipe)
	}
}
