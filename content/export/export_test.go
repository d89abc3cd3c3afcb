package export_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/export"
	"github.com/atelier/atelier/world"
)

func worldWith(t *testing.T, members string) *world.World {
	t.Helper()
	parsed, problems := world.Parse("test", []byte(`{"format": 1, "places": [{"id": "yard", `+members+`}]}`))
	if parsed == nil {
		t.Fatal(problems)
	}
	return parsed
}

func exported(t *testing.T, members string) (model *mesh.Model, warnings []string) {
	t.Helper()
	var glb bytes.Buffer
	report, err := export.Place(t.Context(), &glb, worldWith(t, members), "yard", loader.New(""), nil)
	if err != nil {
		t.Fatal(err)
	}
	file, err := gltf.Read(fstest.MapFS{"yard.glb": {Data: glb.Bytes()}}, "yard.glb")
	if err != nil {
		t.Fatal(err)
	}
	return file.Model, report.Warnings
}

func TestObjectsKeepTheirPlacesAndMaterials(t *testing.T) {
	model, warnings := exported(t, `"objects": [
		{"id": "group", "position": [10, 0, 0], "scale": [-2, 1, 1]},
		{"id": "pane", "name": "Red pane", "parent": "group", "shape": "box", "position": [1, 2, 3], "hidden": true,
		 "material": {"color": "#ff0000", "roughness": 0.25, "opacity": 0.5}}]`)
	want := mesh.Bounds{Min: [3]float64{7, 1.5, 2.5}, Max: [3]float64{9, 2.5, 3.5}}
	if diff := cmp.Diff(want, model.Bounds(), cmpopts.EquateApprox(0, 1e-6)); diff != "" {
		t.Error(diff)
	}
	part := model.Parts[0]
	if got := part.Material; part.Name != "Red pane" || got.Color != [4]float32{1, 0, 0, 0.5} || got.Roughness != 0.25 || got.Alpha != mesh.Blend {
		t.Errorf("%s has %+v", part.Name, got)
	}
	if len(warnings) > 0 {
		t.Error(warnings)
	}
}

func TestARecipeIsBakedWhereEachObjectStands(t *testing.T) {
	model, warnings := exported(t, `"surfaceGraphs": {"here": {"format": 1, "nodes": [
		{"id": "at", "op": "input", "source": "worldPosition"}, {"id": "now", "op": "input", "source": "time"},
		{"id": "dark", "op": "constant", "value": [0, 0, 0]}],
		"outputs": {"color": "at", "roughness": "now", "metalness": "now", "emission": "dark"}}},
		"objects": [
		{"id": "east", "shape": "box", "position": [5, -5, -5], "material": {"graph": "here"}},
		{"id": "high", "shape": "box", "position": [-5, 5, -5], "material": {"graph": "here"}}]`)
	for i, want := range [][]byte{{255, 0, 0}, {0, 255, 0}} {
		pixels, uv := model.Parts[i].Material.ColorMap.Image.Pixels, model.Parts[i].Mesh.Vertices[0].UV[0]
		last := float32(pixels.Rect.Dx() - 1)
		if got := pixels.Pix[pixels.PixOffset(int(uv[0]*last), int(uv[1]*last)):][:3]; !bytes.Equal(got, want) {
			t.Errorf("%s is %v, want %v", model.Parts[i].Name, got, want)
		}
	}
	if len(warnings) != 2 || !strings.Contains(warnings[0], "recipe here: nodes.now") || !strings.Contains(warnings[1], "HDR") {
		t.Errorf("the frozen time and the clamped colour are not reported once each: %q", warnings)
	}
}

func TestTheTerrainIsTheGroundThatTravelersWalkOn(t *testing.T) {
	rows := slices.Repeat([]string{`""`}, 17)
	rows[9] = `"0*10 250 0*6"`
	members := `"terrain": {"size": 32, "cells": 16, "foliage": {}, "heights": [` + strings.Join(rows, ",") + `]}`
	model, warnings := exported(t, members)
	for _, at := range [][2]float64{{4, 2}, {3.5, 0.7}, {2.4, 1.5}, {5.1, 2.6}} {
		want, _ := worldWith(t, members).StartPlace().Terrain.HeightAt(at[0], at[1])
		hit, found := model.Parts[0].Mesh.Raycast(mgl64.Vec3{at[0], 10, at[1]}, mgl64.Vec3{0, -1, 0})
		if !found || want == 0 || math.Abs(hit.Position[1]-want) > 1e-5 || hit.Normal[1] <= 0 {
			t.Errorf("at %v: got %+v, want a height of %v", at, hit, want)
		}
	}
	if !slices.Equal(warnings, []string{"grass and flowers are left out"}) {
		t.Error(warnings)
	}
}

func TestNothingIsWrittenAfterAFailure(t *testing.T) {
	var glb bytes.Buffer
	missing := worldWith(t, `"objects": [{"id": "fox", "name": "Statue", "model": "models/Fox.glb"}]`)
	if _, err := export.Place(t.Context(), &glb, missing, "yard", loader.New(t.TempDir()), nil); err == nil || !strings.Contains(err.Error(), "Statue: models/Fox.glb") {
		t.Errorf("a missing model gave %v", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := export.Place(cancelled, &glb, worldWith(t, `"objects": [{"id": "a", "shape": "box"}]`), "yard", loader.New(""), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
	if glb.Len() > 0 {
		t.Errorf("%d bytes were written", glb.Len())
	}
}

func TestAWrittenFactorIsExportedAndOneLeftOutKeepsTheModels(t *testing.T) {
	write := func(folder, members string) []byte {
		var glb bytes.Buffer
		if _, err := export.Place(t.Context(), &glb, worldWith(t, members), "yard", loader.New(folder), nil); err != nil {
			t.Fatal(err)
		}
		return glb.Bytes()
	}
	folder := t.TempDir()
	metal := write(folder, `"objects": [{"id": "a", "shape": "box", "material": {"roughness": 0.25, "metalness": 1}}]`)
	if err := os.WriteFile(filepath.Join(folder, "metal.glb"), metal, 0o666); err != nil {
		t.Fatal(err)
	}
	glb := write(folder, `"objects": [{"id": "own", "model": "metal.glb"}, {"id": "written", "model": "metal.glb", "material": {"roughness": 0.8, "metalness": 0}}]`)
	file, err := gltf.Read(fstest.MapFS{"yard.glb": {Data: glb}}, "yard.glb")
	if err != nil {
		t.Fatal(err)
	}
	got := map[string][2]float32{}
	for _, part := range file.Model.Parts {
		nodes := file.Model.Nodes
		got[nodes[nodes[part.Node].Parent].Name] = [2]float32{part.Material.Roughness, part.Material.Metalness}
	}
	if diff := cmp.Diff(map[string][2]float32{"own": {0.25, 1}, "written": {0.8, 0}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestScattersAndSplinesAreExported(t *testing.T) {
	w := worldWith(t, `"terrain": {}, "objects": [{"id": "wall", "spline": {"points": [[0, 0, 0], [9, 0, 0]], "profile": {"height": 7}}},
		{"id": "ditch", "spline": {"points": [[0, -3, 9], [9, -3, 9]], "followGround": false, "path": {}}}]`)
	grove, stone := world.NewObject("grove"), world.NewObject("stone")
	stone.Shape, grove.Scatter = world.Box, &world.Scatter{Prefab: "stone", Count: 5, Scale: world.Vec2{1, 1}, Density: 1}
	w = w.WithPrefab("stone", &world.Prefab{Objects: world.NewObjects(stone)}).WithPlace(w.Places[0].WithObject(grove))
	var glb bytes.Buffer
	if _, err := export.Place(t.Context(), &glb, w, "yard", loader.New(""), nil); err != nil {
		t.Fatal(err)
	}
	file, err := gltf.Read(fstest.MapFS{"yard.glb": {Data: glb.Bytes()}}, "yard.glb")
	if err != nil {
		t.Fatal(err)
	}
	if box := file.Model.Bounds(); len(file.Model.Parts) != 7 || box.Min[1] != -3 || box.Max[1] != 7 {
		t.Errorf("%d parts fill %v", len(file.Model.Parts), box)
	}
}
