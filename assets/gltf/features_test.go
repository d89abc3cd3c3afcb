package gltf

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/atelier/atelier/assets/mesh"
)

type floats struct {
	kind    string
	numbers []float32
}

// withData returns the quad with further accessors, numbered from 1, and some changes.
func withData(data []floats, pairs ...string) string {
	var accessors, views, buffers string
	for i, d := range data {
		accessors += fmt.Sprintf(`, {"bufferView": %d, "componentType": 5126, "count": %d, "type": %q}`, i+1, len(d.numbers)/widths[d.kind], d.kind)
		views += fmt.Sprintf(`, {"buffer": %d, "byteLength": %d}`, i+1, 4*len(d.numbers))
		buffers += fmt.Sprintf(`, {"uri": "data:;base64,%s", "byteLength": %d}`, base64.StdEncoding.EncodeToString(floatBytes(d.numbers...)), 4*len(d.numbers))
	}
	return changed(append(pairs, `"VEC3"}`, `"VEC3"}`+accessors, `0, "byteLength": 48}`, `0, "byteLength": 48}`+views, `bin", "byteLength": 48}`, `bin", "byteLength": 48}`+buffers)...)
}

func modelOf(t *testing.T, text string) *mesh.Model {
	t.Helper()
	file, err := readText(text)
	if err != nil {
		t.Fatal(err)
	}
	if len(file.Warnings) > 0 {
		t.Errorf("warnings: %q", file.Warnings)
	}
	return file.Model
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s: %s", what, diff)
	}
}

// morphing has a target that lifts the top edge and one that leans it, and a clip of both.
func morphing(nodeWeights string) string {
	return withData([]floats{
		{"VEC3", []float32{7: 1, 10: 1, 11: 0}}, {"VEC3", []float32{8: 1, 11: 1}}, {"SCALAR", []float32{0, 2}}, {"SCALAR", []float32{0, 0, 4, 2}},
	},
		`"POSITION": 0}}]`, `"POSITION": 0}, "targets": [{"POSITION": 1}, {"POSITION": 2}]}], "weights": [1, 0], "extras": {"targetNames": ["Tall"]}`,
		`"mesh": 0`, `"mesh": 0`+nodeWeights,
		`"scenes"`, `"animations": [{"name": "grow", "samplers": [{"input": 3, "output": 4}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}], "scenes"`)
}

func TestMorphTargetsRestAtTheirWeightsAndFollowAClip(t *testing.T) {
	model := modelOf(t, morphing(""))
	shape := model.Parts[0].Mesh
	same(t, "at the mesh's weights", model.Bounds().Max, [3]float64{1, 2, 0})
	same(t, "at the node's", modelOf(t, morphing(`, "weights": [0.5, 0]`)).Bounds().Max, [3]float64{1, 1.5, 0})
	same(t, "the names", []string{shape.Targets[0].Name, shape.Targets[1].Name}, []string{"Tall", "Target 2"})
	weights := model.Pose("grow", 1)[0].Morph
	same(t, "the clip's weights", weights, []float32{2, 1})
	same(t, "the weights at rest", model.Pose("", 0)[0].Morph, []float32(nil))
	same(t, "the morphed box", []mesh.Bounds{shape.Morphed(weights).Bounds, shape.MorphedBounds(weights)}, slices.Repeat([]mesh.Bounds{{Max: [3]float64{1, 3, 1}}}, 2))
	same(t, "a leaning facet's normal", shape.Morphed([]float32{0, 1}).Vertices[0].Normal, [3]float32{0, -math.Sqrt2 / 2, math.Sqrt2 / 2})
	same(t, "the mirrored mesh, morphed", shape.Mirrored().Morphed(weights).Vertices, shape.Morphed(weights).Mirrored().Vertices)
}

func TestAChannelForOtherTargetsIsLeftOutWithAWarning(t *testing.T) {
	file, err := readText(strings.Replace(morphing(""), `"output": 4`, `"output": 3`, 1))
	if err != nil || len(file.Model.Clips[0].Tracks) > 0 || !strings.Contains(fmt.Sprint(file.Warnings), "animations.0.samplers.0 is left out") {
		t.Errorf("got %+v, %v", file, err)
	}
}

// rigged has eight joints, each a metre further along X, and every vertex weighs them equally.
func rigged() string {
	var nodes string
	for i := range 8 {
		nodes += fmt.Sprintf(`, {"name": "Bone %d", "translation": [%d, 0, 0]}`, i, i)
	}
	each := func(numbers ...float32) floats { return floats{"VEC4", slices.Repeat(numbers, 4)} }
	return withData([]floats{each(3, 2, 1, 0), each(4, 5, 6, 7), each(1, 1, 1, 1)},
		`"POSITION": 0`, `"POSITION": 0, "JOINTS_0": 1, "JOINTS_1": 2, "WEIGHTS_0": 3, "WEIGHTS_1": 3`,
		`{"mesh": 0}`, `{"mesh": 0, "skin": 0}`+nodes, `"scenes"`, `"skins": [{"joints": [1, 2, 3, 4, 5, 6, 7, 8]}], "scenes"`)
}

func TestEightJointsMoveAVertex(t *testing.T) {
	same(t, "the box", modelOf(t, rigged()).Bounds(), mesh.Bounds{Min: [3]float64{3.5, 0, 0}, Max: [3]float64{4.5, 1, 0}})
}

func TestPointsAndLinesAreSpelledOutAndUnlit(t *testing.T) {
	for mode, want := range [][2][]uint32{{{0, 1, 2, 3}}, {1: {0, 1, 2, 3}}, {1: {0, 1, 1, 2, 2, 3, 3, 0}}, {1: {0, 1, 1, 2, 2, 3}}} {
		part := modelOf(t, changed(`"mode": 5`, fmt.Sprint(`"mode": `, mode))).Parts[0]
		same(t, fmt.Sprint("mode ", mode), []any{[2][]uint32{part.Mesh.Points, part.Mesh.Lines}, len(part.Mesh.Indices), part.Material.Unlit}, []any{want, 0, true})
	}
}

func TestGPUInstancesLieWithinTheirNodeAndShareAMesh(t *testing.T) {
	model := modelOf(t, withData([]floats{{"VEC3", []float32{0, 0, 0, 5, 0, 0}}, {"VEC4", []float32{0, 0, 0, 1, 0, 0, 1, 0}}},
		`"mesh": 0`, `"mesh": 0, "scale": [2, 1, 1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "ROTATION": 2, "_ID": 0}}}`,
		`"scenes"`, `"extensionsRequired": ["EXT_mesh_gpu_instancing"], "scenes"`))
	same(t, "the parts", model.PartBounds(), []mesh.Bounds{{Max: [3]float64{2, 1, 0}}, {Min: [3]float64{8, -1, 0}, Max: [3]float64{10, 0, 0}}})
	same(t, "the repeat", model.Parts[1].Repeats, 1)
}

func TestAVariantChangesOnlyTheMaterialsThatItMaps(t *testing.T) {
	model := modelOf(t, changed(`"mode": 5`, `"mode": 5, "material": 0, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}}`,
		`"scenes"`, `"materials": [{"name": "Own"}, {"name": "Wet"}], "extensions": {"KHR_materials_variants": {"variants": [{"name": "Sun"}, {"name": "Rain"}]}}, "scenes"`))
	part := model.Parts[0]
	same(t, "the names", append(model.Variants, part.MaterialIn(0).Name, part.MaterialIn(1).Name, part.MaterialIn(2).Name), strings.Fields("Sun Rain Own Own Wet"))
}

func lit(lights string) string {
	return changed(`{"mesh": 0}`, `{"mesh": 0, "camera": 0, "children": [1], "extensions": {"KHR_lights_punctual": {"light": 0}}},
		{"name": "Plan", "camera": 1, "extensions": {"KHR_lights_punctual": {"light": 1}}}, {"camera": 0}`,
		`"scenes"`, `"cameras": [{"name": "Hero", "type": "perspective", "perspective": {"yfov": 1}}, {"type": "orthographic", "orthographic": {"ymag": 3}}],
		"extensions": {"KHR_lights_punctual": {"lights": [`+lights+`]}}, "scenes"`)
}

func TestLightsAndCamerasOfTheSceneAreRead(t *testing.T) {
	white := [3]float64{1, 1, 1}
	model := modelOf(t, lit(`{"type": "spot", "spot": {"innerConeAngle": 0.67}}, {"type": "point", "color": [1, 0, 0], "intensity": 30, "range": 4}`))
	same(t, "the lights", model.Lights, []mesh.Light{{Kind: mesh.SpotLight, Color: white, Intensity: 1, Angle: 45}, {Node: 1, Color: [3]float64{1, 0, 0}, Intensity: 30, Range: 4}})
	same(t, "the cameras", model.Cameras, []mesh.Camera{{Name: "Hero", FOV: mgl64.RadToDeg(1)}, {Name: "Plan", Node: 1, Height: 6}})
	same(t, "lights in Blender's lumens", modelOf(t, lit(`{"type": "directional", "intensity": 2049}, {"type": "point", "intensity": 68.3}`)).Lights,
		[]mesh.Light{{Kind: mesh.SunLight, Color: white, Intensity: 3}, {Node: 1, Color: white, Intensity: 0.1}})
}

func TestInnerConesAndTangentMorphsAreLeftOutWithAWarning(t *testing.T) {
	for want, text := range map[string]string{
		"lights.0: the inner cone":  lit(`{"type": "spot", "spot": {}}, {"type": "point"}`),
		"tangents of morph targets": strings.Replace(morphing(""), `{"POSITION": 2}`, `{"POSITION": 2, "TANGENT": 1}`, 1),
	} {
		file, err := readText(text)
		if err != nil || len(file.Warnings) != 1 || !strings.Contains(file.Warnings[0], want) {
			t.Errorf("want a warning of %q, got %+v, %v", want, file, err)
		}
	}
}

func TestAKTX2TextureUsesItsFallbackOrIsRefused(t *testing.T) {
	const dot = "data:;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
	textured := func(fallback string) string {
		return changed(`"mode": 5`, `"mode": 5, "material": 0`, `"scenes"`, `"extensionsUsed": ["KHR_texture_basisu"], "materials": [{"emissiveTexture": {"index": 0}}],
			"textures": [{`+fallback+`"extensions": {"KHR_texture_basisu": {"source": 0}}}], "images": [{"uri": "a.ktx2"}, {"uri": "`+dot+`"}], "scenes"`)
	}
	if modelOf(t, textured(`"source": 1, `)).Parts[0].Material.EmissionMap == nil {
		t.Error("the fallback is not used")
	}
	if _, err := readText(textured("")); err == nil || !strings.Contains(err.Error(), "KTX2") || !strings.Contains(err.Error(), "PNG, JPEG or WebP") {
		t.Errorf("got %v", err)
	}
}
