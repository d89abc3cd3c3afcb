package bake_test

import (
	"bytes"
	"image/color"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/world/surface"
)

func TestEachPresetPacksItsChannels(t *testing.T) {
	recipe := recipeOf(t, `{"id": "rough", "op": "constant", "value": 0.2}, {"id": "metal", "op": "constant", "value": 0.4},
		{"id": "shade", "op": "constant", "value": 0.6}, {"id": "slope", "op": "multiply", "a": "v", "b": 0.75}`,
		surface.Outputs{Roughness: "rough", Metalness: "metal", Occlusion: "shade", Height: "slope"})
	up, down := color.NRGBA{128, 204, 230, 255}, color.NRGBA{128, 51, 230, 255}
	for _, c := range []struct {
		options bake.Options
		want    map[string]color.NRGBA
	}{
		{bake.Options{}, map[string]color.NRGBA{"metallic-roughness": {255, 51, 102, 255}, "occlusion": {153, 153, 153, 255}, "normal": up}},
		{bake.Options{Preset: bake.Godot}, map[string]color.NRGBA{"orm": {153, 51, 102, 255}, "normal": up}},
		{bake.Options{Preset: bake.Unity}, map[string]color.NRGBA{"mask": {102, 153, 255, 204}, "normal": up}},
		{bake.Options{Preset: bake.Unreal}, map[string]color.NRGBA{"orm": {153, 51, 102, 255}, "normal": down}},
		{bake.Options{Preset: bake.Unreal, Normals: bake.OpenGL}, map[string]color.NRGBA{"normal": up}},
		{bake.Options{Normals: bake.DirectX}, map[string]color.NRGBA{"normal": down}},
	} {
		c.options.Size = 4
		result := bakeFiles(t, recipe, c.options)
		for name, want := range c.want {
			if got := result.maps[name].NRGBAAt(1, 1); distance(got, want) > 1 {
				t.Errorf("%s of %+v: got %v, want %v", name, c.options, got, want)
			}
		}
		material := result.model.Parts[0].Material
		if normal, shade := material.NormalMap.Image.Pixels.NRGBAAt(1, 1), material.OcclusionMap.Image.Pixels.NRGBAAt(1, 1); distance(normal, up) > 1 || shade.R != 153 {
			t.Errorf("the GLB of %+v has the normal %v and the occlusion %v", c.options, normal, shade)
		}
		if got := slices.Sorted(maps.Keys(result.files)); !slices.Equal(got, slices.Sorted(slices.Values(c.options.FileNames()))) {
			t.Errorf("it wrote %v", got)
		}
	}
}

func TestHeightFillsSixteenBitsOverATileOfAnySize(t *testing.T) {
	recipe := recipeOf(t, `{"id": "slope", "op": "dot", "a": "position", "b": [0, -0.25, 0]}`, surface.Outputs{Height: "slope"})
	// The rows fill several strips, and part of one.
	const size = 150
	files, _, err := bake.Files(t.Context(), recipe, bake.Options{Size: size, Tile: 4, Bits: 16})
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(files["height.png"]))
	if err != nil {
		t.Fatal(err)
	}
	for y := range size {
		if got, want := int(picture.At(7, y).(color.Gray16).Y), y*65535/(size-1); got < want-1 || got > want+1 {
			t.Fatalf("row %d is %d, not %d", y, got, want)
		}
	}
	if about := strings.Join(strings.Fields(string(files["maps.json"])), ""); !strings.Contains(about, `"tileMetres":4,"heightMetres":[-0.4966`) {
		t.Errorf("got %s", about)
	}
}

func TestAGrooveIsOccluded(t *testing.T) {
	recipe := recipeOf(t, `{"id": "x", "op": "channel", "a": "position", "axis": "x"}, {"id": "far", "op": "abs", "a": "x"},
		{"id": "groove", "op": "remap", "a": "far", "low": 0.03, "high": 0.04, "toLow": -0.05, "toHigh": 0}`, surface.Outputs{Height: "groove"})
	shade := bakeFiles(t, recipe, bake.Options{Size: 64}).maps["occlusion"]
	if inside, outside := shade.NRGBAAt(32, 32).R, shade.NRGBAAt(10, 32).R; inside > 190 || inside < 60 || outside != 255 {
		t.Errorf("the groove is %d and the flat %d", inside, outside)
	}
}
