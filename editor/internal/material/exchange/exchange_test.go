package exchange

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

const pictured = `{"format": 2, "nodes": [
  {"id": "uv", "op": "input", "source": "uv"}, {"id": "bark", "op": "image", "a": "uv", "path": "écorce.png"},
  {"id": "half", "op": "constant", "value": 0.5}, {"id": "glow", "op": "input", "source": "emission"}],
 "outputs": {"color": "bark", "roughness": "half", "metalness": "half", "emission": "glow"}}`

var brown = color.NRGBA{R: 120, G: 60, B: 20, A: 255}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// recipeFile writes a recipe, and the one-pixel picture that it names, into a new folder.
func recipeFile(t *testing.T, source string) string {
	t.Helper()
	folder, picture := t.TempDir(), image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.SetNRGBA(0, 0, brown)
	var encoded bytes.Buffer
	must(t, png.Encode(&encoded, picture))
	must(t, os.WriteFile(filepath.Join(folder, "écorce.png"), encoded.Bytes(), 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "bark"+Suffix), []byte(source), 0o600))
	return filepath.Join(folder, "bark"+Suffix)
}

func bakedColor(t *testing.T, b baking) color.Color {
	t.Helper()
	folder := t.TempDir()
	b.size, b.layout, b.assets = 4, cmp.Or(b.layout, flatTile), cmp.Or(b.assets, loader.New(""))
	_, err := b.write(t.Context(), folder, func(float64) {})
	must(t, err)
	data, err := os.ReadFile(filepath.Join(folder, "color.png"))
	must(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	return color.NRGBAModel.Convert(picture.At(1, 1))
}

func TestARecipeTakesItsImagesAlong(t *testing.T) {
	first, second, exported := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "out"+Suffix)
	file, err := readRecipe(recipeFile(t, pictured), first)
	must(t, err)
	must(t, writeRecipe(file, first, exported))
	must(t, os.RemoveAll(first))
	file, err = readRecipe(exported, second)
	must(t, err)
	if got := bakedColor(t, baking{recipe: file.Recipe, assets: loader.New(second)}); got != brown {
		t.Errorf("baked %v, want %v", got, brown)
	}
}

func TestARefusedImportNamesTheNodeAndCopiesNothing(t *testing.T) {
	for _, path := range []string{"absent.png", "../écorce.png", "bark" + Suffix} {
		folder := t.TempDir()
		_, err := readRecipe(recipeFile(t, strings.Replace(pictured, "écorce.png", path, 1)), folder)
		if copied, _ := os.ReadDir(folder); err == nil || !strings.Contains(err.Error(), "nodes.bark") || len(copied) > 0 {
			t.Errorf("%s gave the error %v, and copied %v", path, err, copied)
		}
	}
}

func TestABakeStartsFromTheObjectsOwnSurface(t *testing.T) {
	object := world.NewObject("trunk")
	object.Material.Color = world.Color{brown.R, brown.G, brown.B}
	if got := bakedColor(t, baking{recipe: surface.Original(), object: object}); got != brown {
		t.Errorf("baked %v, want %v", got, brown)
	}
}

func TestABakeOverTheObjectsModelHasItsColourScaleAndValues(t *testing.T) {
	folder := t.TempDir()
	_, err := bake.Write(t.Context(), folder, surface.Original(), bake.Options{Size: 4})
	must(t, err)
	recipe, problems := surface.Parse("", []byte(`{"format": 2, "nodes": [
	  {"id": "own", "op": "input", "source": "color"}, {"id": "size", "op": "input", "source": "size"},
	  {"id": "sized", "op": "multiply", "a": "own", "b": "size"}, {"id": "gain", "op": "parameter", "value": 0, "min": 0, "max": 1},
	  {"id": "shown", "op": "scale", "a": "sized", "factor": "gain"}],
	 "outputs": {"color": "shown", "roughness": "gain", "metalness": "gain", "emission": "own"}}`))
	must(t, problems.Err())
	object := world.NewObject("slab")
	object.Model, object.Scale, object.Material.Color = "material.glb", world.Vec3{1, 0.5, 1}, world.Color{0, 255, 255}
	object.Material.Parameters = map[string]surface.Value{"gain": surface.Number(1)}
	for overridden, want := range map[bool]color.NRGBA{false: {A: 255}, true: {G: 188, B: 255, A: 255}} {
		job := baking{recipe: recipe, object: object, assets: loader.New(folder), layout: ownModel, overridden: overridden}
		if got := bakedColor(t, job); got != want {
			t.Errorf("with the object's values (%v) it baked %v, want %v", overridden, got, want)
		}
	}
}

func TestABakeDoesNotReplaceWhatItReads(t *testing.T) {
	folder := t.TempDir()
	_, err := bake.Write(t.Context(), folder, surface.Original(), bake.Options{Size: 4})
	must(t, err)
	reading, problems := surface.Parse("", []byte(strings.Replace(pictured, "écorce.png", "color.png", 1)))
	must(t, problems.Err())
	for name, job := range map[string]baking{
		"color.png":    {recipe: reading, layout: flatTile},
		"material.glb": {recipe: surface.Original(), layout: otherModel, modelFile: filepath.Join(folder, "material.glb")},
	} {
		job.size, job.assets = 4, loader.New(folder)
		if _, err := job.write(t.Context(), folder, func(float64) {}); err == nil || !strings.Contains(err.Error(), name+", which is an input") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestACancelledBakeWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	folder := filepath.Join(t.TempDir(), "maps")
	_, err := baking{recipe: surface.Original(), assets: loader.New(""), size: 256, layout: seamlessTile}.write(ctx, folder, func(float64) { cancel() })
	if _, absent := os.Stat(folder); !errors.Is(err, context.Canceled) || absent == nil {
		t.Errorf("got %v, and looking for the folder gave %v", err, absent)
	}
}
