package export_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/export"
)

func TestAnImageAndItsMapsTravelAndAreExportedInMetres(t *testing.T) {
	downloads, folder := t.TempDir(), t.TempDir()
	for i, name := range []string{"Brick_BaseColor_1k.png", "brick_nor_gl_1k.png", "brick_nor_dx_1k.png", "Brick-Roughness-1k.png", "brick_ao_1k.png", "slate_ao_1k.png"} {
		var file bytes.Buffer
		picture := image.NewGray(image.Rect(0, 0, 4, 2))
		picture.Set(0, 0, color.Gray{Y: uint8(10 + i)})
		if err := png.Encode(&file, picture); err != nil || os.WriteFile(filepath.Join(downloads, name), file.Bytes(), 0o600) != nil {
			t.Fatal(name, err)
		}
	}
	path, err := loader.ImportImage(filepath.Join(downloads, "Brick_BaseColor_1k.png"), folder)
	assets := loader.New(folder)
	if files := assets.Files(path); err != nil || len(files) != 4 || !slices.Contains(assets.Dependencies(path), files[3]) {
		t.Fatal(files, err)
	}
	w := worldWith(t, `"objects": [
		{"id": "wall", "shape": "box", "scale": [6, 3, 0.3], "material": {"image": "`+path+`", "tile": 2, "metalness": 1}},
		{"id": "doorway", "parent": "wall", "shape": "box", "position": [0, -0.15, 0], "scale": [0.2, 0.72, 2], "cut": true}]`)
	var glb bytes.Buffer
	if report, err := export.Place(t.Context(), &glb, w, "yard", assets, nil); err != nil || report.Omitted != nil {
		t.Fatal(report, err)
	}
	file, err := gltf.Read(fstest.MapFS{"yard.glb": {Data: glb.Bytes()}}, "yard.glb")
	if err != nil || len(file.Model.Parts) != 1 {
		t.Fatal(err)
	}
	part := file.Model.Parts[0]
	for i, want := range []color.NRGBA{{10, 10, 10, 255}, {13, 13, 255, 255}, {11, 11, 11, 255}, {14, 14, 14, 255}} {
		if got := (*part.Material.Maps()[i]).Image.Pixels.NRGBAAt(0, 0); got != want {
			t.Errorf("map %d holds %v, want %v", i, got, want)
		}
	}
	m := part.Mesh.Transformed(file.Model.Pose("", 0)[0].Matrix)
	if _, hit := m.Raycast([3]float64{0, -1, 5}, [3]float64{0, 0, -1}); hit || part.Material.Roughness != 1 {
		t.Error("the doorway is closed, or the roughness map is dimmed")
	}
	for triangle := range slices.Chunk(m.Indices, 3) {
		for i, index := range triangle {
			a, b := m.Vertices[index], m.Vertices[triangle[(i+1)%3]]
			metres := math.Hypot(math.Hypot(float64(a.Position[0]-b.Position[0]), float64(a.Position[1]-b.Position[1])), float64(a.Position[2]-b.Position[2]))
			if spanned := math.Hypot(2*float64(a.UV[0][0]-b.UV[0][0]), float64(a.UV[0][1]-b.UV[0][1])); math.Abs(spanned-metres) > 1e-4 {
				t.Fatalf("an edge of %g m spans %g m of the picture", metres, spanned)
			}
		}
	}
}
