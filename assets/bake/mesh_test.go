package bake_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/bake"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world/surface"
)

func triangle(uvs [3][2]float32) *mesh.Mesh {
	m := &mesh.Mesh{Indices: []uint32{0, 1, 2}}
	for i, position := range [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}} {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: position, Normal: [3]float32{0, 0, 1}, UV: [2][2]float32{uvs[i]}, Color: [4]float32{1, 1, 1, 1}})
	}
	m.Bounds = mesh.BoundsOf(m.Vertices)
	return m
}

func modelOf(shape *mesh.Mesh, material *mesh.Material) *mesh.Model {
	return &mesh.Model{
		Nodes: []mesh.Node{{Parent: -1, Matrix: new(mgl64.Ident4())}},
		Parts: []mesh.Part{{Name: "part", Mesh: shape, Material: material}},
	}
}

// locating stores the world position's x and y as roughness and metalness, which are linear.
func locating(t *testing.T) *surface.Recipe {
	t.Helper()
	return recipeOf(t, `{"id": "place", "op": "remap", "a": "position", "low": -2, "high": 2, "toLow": 0, "toHigh": 1},
		{"id": "x", "op": "channel", "a": "place", "axis": "x"}, {"id": "y", "op": "channel", "a": "place", "axis": "y"}`,
		surface.Outputs{Roughness: "x", Metalness: "y"})
}

// expectLocated checks that the middle of each triangle finds its own position in the map.
func expectLocated(t *testing.T, shape *mesh.Mesh, matrix mgl64.Mat4, material *mesh.Material) {
	t.Helper()
	pixels := material.MetalRoughMap.Image.Pixels
	size := float32(pixels.Rect.Dx())
	for corners := range slices.Chunk(shape.Indices, 3) {
		var uv mgl32.Vec2
		var position mgl32.Vec3
		for _, corner := range corners {
			uv, position = uv.Add(shape.Vertices[corner].UV[0]), position.Add(shape.Vertices[corner].Position)
		}
		world := matrix.Mul4x1(mgl64.Vec4{float64(position[0]) / 3, float64(position[1]) / 3, float64(position[2]) / 3, 1})
		texel := func(coordinate float32) int {
			return int((coordinate/3 - float32(math.Floor(float64(coordinate/3)))) * size)
		}
		want := color.NRGBA{255, uint8((world[0] + 2) / 4 * 255), uint8((world[1] + 2) / 4 * 255), 255}
		if got := pixels.NRGBAAt(texel(uv[0]), texel(uv[1])); distance(got, want) > 4 {
			t.Fatalf("the triangle around %v reads %v, not %v", world, got, want)
		}
	}
}

func TestAModelIsBakedOverItsOwnUVsAndPadded(t *testing.T) {
	for name, uvs := range map[string][3][2]float32{
		"inside":          {{0.25, 0.75}, {0.75, 0.75}, {0.25, 0.25}},
		"flipped":         {{0.75, 0.75}, {0.25, 0.75}, {0.75, 0.25}},
		"across the edge": {{-1.25, 3.25}, {-0.75, 3.25}, {-1.25, 2.75}},
	} {
		t.Run(name, func(t *testing.T) {
			result := bakeFiles(t, locating(t), bake.Options{Size: 64, Model: modelOf(triangle(uvs), nil)})
			part := result.model.Parts[0]
			if result.warnings != "" || part.Mesh.Vertices[1].UV[0] != uvs[1] {
				t.Errorf("the UVs became %v: %s", part.Mesh.Vertices[1].UV[0], result.warnings)
			}
			expectLocated(t, part.Mesh, mgl64.Ident4(), part.Material)
			for texel := range slices.Chunk(result.maps["metallic-roughness"].Pix, 4) {
				if texel[1] < 127 || texel[1] > 192 {
					t.Fatalf("%v is not a value from the triangle", texel)
				}
			}
		})
	}
}

func TestOverlappingAndMissingUVsAreWarnedOfOrUnwrapped(t *testing.T) {
	box, _ := mesh.Shape("box")
	model := modelOf(box, nil)
	model.Parts = append(model.Parts, mesh.Part{Name: "handle", Mesh: triangle([3][2]float32{})})
	got := bakeFiles(t, surface.Original(), bake.Options{Size: 16, Model: model}).warnings
	if !strings.Contains(got, "UVs overlap") || !strings.Contains(got, `"handle" has no UVs`) {
		t.Errorf("got %q", got)
	}
	unwrapped := bakeFiles(t, locating(t), bake.Options{Size: 64, Model: model, Unwrap: true})
	if unwrapped.warnings != "" || len(unwrapped.model.Parts) != 2 {
		t.Errorf("got %d parts and %q", len(unwrapped.model.Parts), unwrapped.warnings)
	}
	for _, part := range unwrapped.model.Parts {
		expectLocated(t, part.Mesh, mgl64.Ident4(), part.Material)
	}
}

func TestPartGivesEveryFaceItsOwnTexels(t *testing.T) {
	matrix := mgl64.Translate3D(0.3, 0.2, 0).Mul4(mgl64.HomogRotate3DY(0.5)).Mul4(mgl64.Scale3D(-2, 1, 0.5))
	for _, name := range []string{"box", "sphere", "cylinder", "cone", "stairs", "arch"} {
		t.Run(name, func(t *testing.T) {
			shape, _ := mesh.Shape(name)
			mapped, material, _, err := bake.Part(t.Context(), locating(t), bake.Target{Mesh: shape, Matrix: matrix}, bake.Options{Size: 160})
			if err != nil {
				t.Fatal(err)
			}
			if len(mapped.Indices) != len(shape.Indices) || material.NormalMap != nil || material.EmissionMap != nil {
				t.Errorf("%d indices became %d, under %+v", len(shape.Indices), len(mapped.Indices), material)
			}
			expectLocated(t, mapped, matrix, material)
		})
	}
}

func TestAnIncomingNormalMapFollowsTheMeshsOwnTangents(t *testing.T) {
	shape, incoming := triangle([3][2]float32{{0, 1}, {1, 1}, {0, 0}}), mesh.DefaultMaterial()
	// The map leans along the tangent, which points up where u runs to the right.
	shape.Tangents = slices.Repeat([][4]float32{{0, 1, 0, 1}}, 3)
	incoming.NormalMap = mesh.NewTexture(mesh.NewImage(&image.NRGBA{Pix: []uint8{204, 128, 230, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
	mapped, material, _, err := bake.Part(t.Context(), locating(t), bake.Target{Mesh: shape, Matrix: mgl64.Ident4(), Material: incoming}, bake.Options{Size: 16})
	if err != nil {
		t.Fatal(err)
	}
	if got := material.NormalMap.Image.Pixels.NRGBAAt(3, 12); distance(got, color.NRGBA{128, 204, 230, 255}) > 4 || mapped.Tangents != nil {
		t.Errorf("the baked normal is %v, under the tangents %v", got, mapped.Tangents)
	}
}

func TestTheIncomingSurfaceIncludesTintAndMaps(t *testing.T) {
	solid := func(texel ...uint8) *mesh.Texture {
		return mesh.NewTexture(mesh.NewImage(&image.NRGBA{Pix: texel, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
	}
	incoming := &mesh.Material{
		Color: [4]float32{0.5, 1, 1, 1}, Roughness: 0.5, Metalness: 1, Emission: [3]float32{1, 0, 1}, NormalScale: 1,
		Alpha: mesh.Mask, AlphaCutoff: 0.3, DoubleSided: true,
		ColorMap: solid(255, 100, 0, 40), MetalRoughMap: solid(0, 200, 60, 255), EmissionMap: solid(90, 90, 0, 255), NormalMap: solid(51, 128, 230, 255),
	}
	result := bakeFiles(t, surface.Original(), bake.Options{Size: 2, Material: incoming})
	for name, want := range map[string]color.NRGBA{
		"color": {188, 100, 0, 40}, "metallic-roughness": {255, 100, 60, 255}, "emission": {90, 0, 0, 255}, "normal": {51, 128, 230, 255},
	} {
		if got := result.maps[name].NRGBAAt(0, 0); distance(got, want) > 1 {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	if kept := result.model.Parts[0].Material; kept.Alpha != mesh.Mask || kept.AlphaCutoff != 0.3 || !kept.DoubleSided {
		t.Errorf("got %+v", kept)
	}
}

func TestATwoSidedRecipeBakesToATwoSidedMaterial(t *testing.T) {
	if result := bakeFiles(t, &surface.Recipe{Format: 3, TwoSided: true}, bake.Options{Size: 2}); !result.model.Parts[0].Material.DoubleSided {
		t.Error("the material has one side")
	}
}

func TestDegenerateGeometryAtTheClampsBakesCleanly(t *testing.T) {
	recipe := recipeOf(t, `{"id": "huge", "op": "divide", "a": 64, "b": 1e-11}, {"id": "unit", "op": "normalize", "a": "normal"},
		{"id": "bright", "op": "add", "a": "unit", "b": 64}, {"id": "cliff", "op": "multiply", "a": "huge", "b": "wave"},
		{"id": "phase", "op": "multiply", "a": "u", "b": 60}, {"id": "wave", "op": "sin", "a": "phase"}, {"id": "zero", "op": "constant", "value": 0}`,
		surface.Outputs{Color: "bright", Emission: "bright", Roughness: "zero", Height: "cliff"})
	uvs := [3][2]float32{{0, 0}, {1, 0}, {0, 1}}
	noNormal, noArea := triangle(uvs), triangle(uvs)
	for i := range uvs {
		noNormal.Vertices[i].Normal, noArea.Vertices[i].Position = [3]float32{}, [3]float32{}
	}
	for _, shape := range []*mesh.Mesh{noNormal, noArea} {
		result := bakeFiles(t, recipe, bake.Options{Size: 32, Model: modelOf(shape, nil)})
		for i := range 32 * 32 {
			at := func(name string) color.NRGBA { return result.maps[name].NRGBAAt(i%32, i/32) }
			n, white := at("normal"), color.NRGBA{255, 255, 255, 255}
			length := mgl64.Vec3{float64(n.R) - 127.5, float64(n.G) - 127.5, float64(n.B) - 127.5}.Len() / 127.5
			if at("color") != white || at("emission") != white || at("metallic-roughness").G != 15 || math.Abs(length-1) > 0.02 {
				t.Fatalf("texel %d: colour %v, emission %v, finish %v, normal %v", i, at("color"), at("emission"), at("metallic-roughness"), n)
			}
		}
	}
}
