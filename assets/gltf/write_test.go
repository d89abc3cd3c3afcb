package gltf

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/atelier/atelier/assets/mesh"
)

func texturedArch() *mesh.Model {
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	copy(pixels.Pix, []byte{10, 20, 30, 40, 50, 60, 70, 255})
	surface := mesh.DefaultMaterial()
	surface.Name, surface.Emission, surface.Alpha, surface.AlphaCutoff = `"Stone" <1>`, [3]float32{4, 2, 0}, mesh.Mask, 0.25
	surface.ColorMap, surface.NormalMap = mesh.NewTexture(mesh.NewImage(pixels)), mesh.NewTexture(mesh.NewImage(pixels))
	surface.ColorMap.UVSet, surface.ColorMap.WrapU, surface.ColorMap.Nearest = 1, mesh.Mirror, true
	surface.ColorMap.Transform = textureTransform{Offset: [2]float32{1, 2}, Rotation: 0.4, Scale: &[2]float32{2, -3}}.matrix()
	surface.ColorMap.MinNearest, surface.ColorMap.Mipmaps, surface.NormalMap.Mipmaps = true, mesh.NoMips, mesh.NearestMip
	shared, _ := mesh.Shape("arch")
	arch := new(*shared)
	// These are not the tangents that the UVs would give.
	arch.Tangents = slices.Repeat([][4]float32{{0.6, 0.8, 0, -1}}, len(arch.Vertices))
	return &mesh.Model{
		Parts: []mesh.Part{{Name: "Arch", Mesh: arch, Material: surface}},
		Nodes: []mesh.Node{{Parent: -1, Matrix: new(mgl64.Ident4())}},
	}
}

func written(t testing.TB, model *mesh.Model) []byte {
	t.Helper()
	var glb bytes.Buffer
	if err := Write(&glb, model); err != nil {
		t.Fatal(err)
	}
	return glb.Bytes()
}

func TestAWrittenModelReadsBackTheSame(t *testing.T) {
	turned := mgl64.Translate3D(1, 2, 3).Mul4(mgl64.HomogRotate3DY(0.5))
	for name, matrix := range map[string]mgl64.Mat4{
		"turned": turned, "mirrored": turned.Mul4(mgl64.Scale3D(1, -2, 1)), "sheared": mgl64.Scale3D(3, 1, 1).Mul4(turned),
	} {
		model := texturedArch()
		model.Nodes[0].Matrix = &matrix
		file, err := readText(string(written(t, model)))
		if err != nil {
			t.Fatal(err)
		}
		got, want := file.Model.Parts[0], model.Parts[0]
		got.Mesh, want.Mesh = got.Mesh.Transformed(file.Model.NodeMatrices("", 0)[got.Node]), want.Mesh.Transformed(matrix)
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5), cmpopts.IgnoreFields(mesh.Image{}, "Hash", "Encoded"), cmpopts.IgnoreFields(mesh.Part{}, "Node")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestTangentsPutGreenUpTheImage(t *testing.T) {
	plane, _ := mesh.Shape("plane")
	// The plane's u runs along +X and its v along +Z, so up the image is −Z.
	for _, shape := range []*mesh.Mesh{plane, plane.Mirrored()} {
		frame := mgl32.Vec4(tangents(shape, 0)[0])
		if got := up.Cross(frame.Vec3()).Mul(frame.W()); got.Sub(mgl32.Vec3{0, 0, -1}).Len() > 1e-6 {
			t.Errorf("the bitangent is %v", got)
		}
	}
}

func TestRigsTargetsClipsAndFixturesReadBackTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"morphing": morphing(""), "rigged": rigged(), "lines": changed(`"mode": 5`, `"mode": 2`), "points": changed(`"mode": 5`, `"mode": 0`),
		"lit": lit(`{"type": "spot", "intensity": 0.01, "spot": {"innerConeAngle": 0.67}}, {"type": "directional", "intensity": 0.02}`),
	} {
		model := modelOf(t, text)
		again := modelOf(t, string(written(t, model)))
		same(t, name+"'s mesh", again.Parts[0].Mesh, model.Parts[0].Mesh)
		same(t, name+"'s pose", again.Pose("grow", 0.7), model.Pose("grow", 0.7))
		same(t, name+"'s other things", []any{again.Parts[0].Skin, again.Clips, again.Lights, again.Cameras}, []any{model.Parts[0].Skin, model.Clips, model.Lights, model.Cameras})
	}
}
