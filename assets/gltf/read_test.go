package gltf

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

func floatBytes(numbers ...float32) []byte {
	var data []byte
	for _, number := range numbers {
		data = little.AppendUint32(data, math.Float32bits(number))
	}
	return data
}

var quadCorners = floatBytes(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0)

// quad is a unit square drawn as a strip, with its buffer in a file of its own.
const quad = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
 "meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 48}],
 "buffers": [{"uri": "the%20quad.bin", "byteLength": 48}]}`

func readText(text string) (*File, error) {
	return Read(fstest.MapFS{"models/quad.gltf": {Data: []byte(text)}, "models/the quad.bin": {Data: quadCorners}}, "models/quad.gltf")
}

func changed(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(quad) }

func TestFilesAsExportersWriteThemReadTheSame(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(quad)) {
		wide = little.AppendUint16(wide, unit)
	}
	for name, text := range map[string]string{
		"plain":          quad,
		"BOM and CRLF":   "\ufeff" + changed("\n", "\r\n"),
		"UTF-16":         string(wide),
		"4.0 for 4":      changed(`"count": 4`, `"count": 4.0`),
		"backslashes":    changed("the%20quad", `..\\models\\the quad`),
		"no scenes":      changed(`"scenes": [{"nodes": [0]}],`, ""),
		"unknown fields": changed(`"mesh": 0`, `"mesh": 0, "extras": {"a": [1]}`),
		"data URI":       changed("the%20quad.bin", "data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(quadCorners)),
	} {
		file, err := readText(text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		shape := file.Model.Parts[0].Mesh
		facesAway := func(v mesh.Vertex) bool { return v.Normal != [3]float32{0, 0, 1} }
		if len(shape.Indices) != 6 || shape.Bounds.Max != [3]float64{1, 1, 0} || slices.ContainsFunc(shape.Vertices, facesAway) {
			t.Errorf("%s: read as %+v", name, shape)
		}
	}
}

func TestRefusalsNameThePlaceAndTheCause(t *testing.T) {
	for want, text := range map[string]string{
		"not a glTF or GLB file":               "",
		"no asset.version":                     "{}",
		"quad.gltf:2:":                         quad[:120],
		"cut short":                            string(pack([]byte(quad), nil)[:60]),
		"this is glTF 1.0":                     `{"asset": {"version": "1.0"}, "nodes": {"a": {}}}`,
		"accessors.0.count: this value":        changed(`"count": 4`, `"count": "4"`),
		"-1 is not a whole number":             changed(`"mesh": 0`, `"mesh": -1`),
		"meshes.7: is referred to":             changed(`"mesh": 0`, `"mesh": 7`),
		"nodes.0: is part of a cycle":          changed(`"mesh": 0`, `"children": [0]`),
		"accessors.0: runs past the end":       changed(`"count": 4`, `"count": 5`),
		"limit of 6000000 vertices":            changed(`"bufferView": 0, `, "", `"count": 4`, `"count": 2000000000`),
		"limit of 64 levels":                   `{"extras": ` + strings.Repeat("[", 100),
		"lost.bin: file does not exist":        changed("the%20quad", "lost"),
		`"../../x.bin" lies outside`:           changed("the%20quad", "../../x"),
		`"https://example.test/x.bin" lies`:    changed("the%20quad", "https://example.test/x"),
		"needs KHR_draco_mesh_compression, wh": changed(`"scenes"`, `"extensionsRequired": ["KHR_draco_mesh_compression"], "scenes"`),
	} {
		if _, err := readText(text); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "models/quad.gltf:") {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestWhatCanBeLeftOutIsAWarning(t *testing.T) {
	file, err := readText(changed(`"mode": 5`, `"mode": 5, "material": 0`, `"scenes"`, `"extensionsUsed": ["KHR_materials_iridescence"],
		"materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": "lost.png"}], "scenes"`))
	if err != nil {
		t.Fatal(err)
	}
	if said := strings.Join(file.Warnings, "\n"); !strings.Contains(said, "KHR_materials_iridescence") || !strings.Contains(said, "lost.png") {
		t.Errorf("warnings: %s", said)
	}
	if !slices.Contains(file.Dependencies, "models/lost.png") {
		t.Errorf("the missing texture is not among %v, so its return would go unseen", file.Dependencies)
	}
	if len(file.LostTextures) != 1 || !strings.Contains(file.LostTextures[0], "lost.png") {
		t.Errorf("lost textures: %v", file.LostTextures)
	}
}

func TestALargeSkinIsSplitWithoutMovingAVertex(t *testing.T) {
	const joints = 600
	whole := &mesh.Mesh{Vertices: make([]mesh.Vertex, joints), Indices: counting(joints)}
	var skin []mgl64.Mat4
	for i := range joints {
		whole.Weights = append(whole.Weights, mesh.Weights{Joints: [4]uint16{uint16(i)}, Weights: [4]float32{1}})
		skin = append(skin, mgl64.Translate3D(float64(i), 0, 0))
	}
	next := 0
	for _, part := range splitByPalette(whole, 3) {
		if len(part.joints) > mesh.MaxPalette {
			t.Fatalf("a palette of %d", len(part.joints))
		}
		var palette []mgl64.Mat4
		for _, joint := range part.joints {
			palette = append(palette, skin[joint])
		}
		posed := part.mesh.Skinned(palette)
		for _, corner := range posed.Indices {
			if x := posed.Vertices[corner].Position[0]; x != float32(next) {
				t.Fatalf("corner %d is at %g", next, x)
			}
			next++
		}
	}
	if next != joints {
		t.Errorf("%d of %d corners are left", next, joints)
	}
}

func TestPartNamesAreUnique(t *testing.T) {
	taken := names{}
	got := fmt.Sprint([]string{taken.unique("Leg"), taken.unique("Leg 2"), taken.unique("Leg")})
	if got != "[Leg Leg 2 Leg 3]" {
		t.Error(got)
	}
}

// FuzzRead demands that whatever is accepted can be posed and drawn without an index going astray.
func FuzzRead(f *testing.F) {
	f.Add([]byte(quad))
	f.Add(written(f, texturedArch()))
	f.Add([]byte(changed(`"mesh": 0`, `"mesh": 0, "skin": 0`, `"POSITION": 0`, `"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 1`,
		`"VEC3"}`, `"VEC3", "sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}},
		 {"componentType": 5121, "count": 4, "type": "VEC4"}, {"componentType": 5126, "count": 4, "type": "SCALAR"}`,
		`"scenes"`, `"skins": [{"joints": [0]}], "animations": [{"samplers": [{"input": 2, "output": 0}],
		 "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}], "scenes"`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := readText(string(data))
		if err != nil {
			return
		}
		file.Model.Bounds()
		for _, clip := range file.Model.Clips {
			file.Model.Pose(clip.Name, 0.3)
		}
		for _, part := range file.Model.Parts {
			if shape := part.Mesh; len(shape.Indices)%3 != 0 || int(slices.Max(shape.Indices)) >= len(shape.Vertices) {
				t.Errorf("%s has %d vertices and the indices %v", part.Name, len(shape.Vertices), shape.Indices)
			}
		}
	})
}
