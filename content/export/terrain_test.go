package export_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/export"
)

func TestTerrainPaintsAreExportedAsTiledMaps(t *testing.T) {
	var picture, glb bytes.Buffer
	folder := t.TempDir()
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "turf.png"), picture.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	w := worldWith(t, `"surfaceGraphs": {"red": {"format": 1, "nodes": [{"id": "c", "op": "constant", "value": [1, 0, 0]}, {"id": "n", "op": "constant", "value": 0}],
			"outputs": {"color": "c", "roughness": "n", "metalness": "n", "emission": "c"}}},
		"terrain": {"size": 32, "cells": 16, "materials": {"grass": {"image": "turf.png", "tile": 4}, "soil": {"graph": "red"}},
			"paint": [["255*17"`+strings.Repeat(`, ""`, 16)+`], [], []]}`)
	report, err := export.Place(t.Context(), &glb, w, "yard", loader.New(folder), nil)
	if err != nil || report.Omitted != nil {
		t.Fatal(err, report)
	}
	file, err := gltf.Read(fstest.MapFS{"yard.glb": {Data: glb.Bytes()}}, "yard.glb")
	if err != nil || len(file.Model.Parts) != 2 {
		t.Fatal(err, file)
	}
	grass, soil := file.Model.Parts[0], file.Model.Parts[1]
	if uv := grass.Mesh.Vertices[0].UV[0]; uv != [2]float32{-4, -4} || grass.Material.ColorMap.Image.Pixels.Rect.Dx() != 8 || grass.Material.Alpha != mesh.Opaque {
		t.Errorf("the grass begins at UV %v, with %+v", uv, grass.Material)
	}
	if texel := soil.Material.ColorMap.Image.Pixels.NRGBAAt(5, 5); texel.R != 255 || texel.G != 0 || soil.Material.Alpha != mesh.Blend || len(soil.Mesh.Indices) != 16*6 {
		t.Errorf("the soil is %v, on %d indices", texel, len(soil.Mesh.Indices))
	}
	if first, second := soil.Mesh.Vertices[0].Color[3], soil.Mesh.Vertices[1].Color[3]; first != 1 || second != 0 {
		t.Errorf("the soil's cover goes from %v to %v", first, second)
	}
}
