package export_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/atelier/atelier/assets/gltf"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/export"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/world"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-4)); diff != "" {
		t.Errorf("%s: %s", what, diff)
	}
}

func stored(t *testing.T, name string) *world.World {
	t.Helper()
	parsed, problems := world.Parse(name, must(os.ReadFile(filepath.Join("testdata", name)))(t))
	if parsed == nil {
		t.Fatal(problems)
	}
	return parsed
}

// exportInto writes place.glb in the folder that has the world's assets, and reads it back.
func exportInto(t *testing.T, folder string, w *world.World) *mesh.Model {
	t.Helper()
	var glb bytes.Buffer
	must(export.Place(t.Context(), &glb, w, w.StartPlace().ID, loader.New(folder), nil))(t)
	must(0, os.WriteFile(filepath.Join(folder, "place.glb"), glb.Bytes(), 0o666))(t)
	return must(gltf.Read(os.DirFS(folder), "place.glb"))(t).Model
}

// withFigure returns a folder with figure.glb: a box whose top follows a bone, and which has a morph target.
func withFigure(t *testing.T) string {
	t.Helper()
	box, _ := mesh.Shape("box")
	body := new(*box)
	body.Targets = []mesh.Target{{Name: "Wide"}}
	for _, v := range body.Vertices {
		body.Weights = append(body.Weights, mesh.Weights{Joints: [4]uint16{uint16(v.Position[1] + 0.5)}, Weights: [4]float32{1}})
		body.Offsets = append(body.Offsets, []mesh.Offset{{Position: [3]float32{v.Position[0]}}})
	}
	node := func(name string, parent int, y float64) mesh.Node {
		return mesh.Node{Name: name, Parent: parent, Translation: mgl64.Vec3{0, y, 0}, Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}
	}
	slide := func(name string, x float64) mesh.Clip {
		return mesh.Clip{Name: name, Duration: 2, Tracks: []mesh.Track{
			{Node: 3, Times: []float64{0, 2}, Values: []mgl64.Vec4{{0, 1}, {x, 1}}},
			{Node: 1, Property: mesh.Weight, Times: []float64{0, 2}, Values: []mgl64.Vec4{{}, {1}}},
		}}
	}
	joints := []mesh.Joint{{Node: 2, InverseBind: mgl64.Ident4()}, {Node: 3, InverseBind: mgl64.Translate3D(0, -1, 0)}}
	var glb bytes.Buffer
	must(0, gltf.Write(&glb, &mesh.Model{
		Nodes: []mesh.Node{node("Rig", -1, 0), node("Body", 0, 0), node("Hip", 0, 0), node("Head", 2, 1)},
		Parts: []mesh.Part{{Mesh: body, Material: &mesh.Material{Name: "Skin"}, Node: 1, Joints: joints}},
		Clips: []mesh.Clip{slide("Nod", 1), slide("Lean", 4)},
	}))(t)
	folder := t.TempDir()
	must(0, os.WriteFile(filepath.Join(folder, "figure.glb"), glb.Bytes(), 0o666))(t)
	return folder
}

func parentsOf(model *mesh.Model) map[string]string {
	parents := map[string]string{}
	for _, node := range model.Nodes {
		if node.Parent >= 0 {
			parents[node.Name] = model.Nodes[node.Parent].Name
		}
	}
	return parents
}

func TestTheHierarchyNamesSharedMeshesAndSunAreKept(t *testing.T) {
	w := stored(t, "cart.world.json")
	model := exportInto(t, t.TempDir(), w)
	same(t, "the parents", parentsOf(model), map[string]string{"bed": "Cart", "wheel": "Cart"})
	floor, bed, wheel := model.Parts[0], model.Parts[1], model.Parts[2]
	same(t, "the materials", []string{floor.Material.Name, bed.Material.Name, wheel.Material.Name}, []string{"floor", "bed", "bed"})
	same(t, "sharing a mesh", bed.Mesh == wheel.Mesh, true)
	same(t, "the wheel's position", model.Nodes[wheel.Node].Translation, mgl64.Vec3{0.7, -0.5, 0.6})

	sky, sun := w.StartPlace().Atmosphere, model.Lights[0]
	toSun := model.Nodes[sun.Node].Local().Col(2)
	same(t, "the sun", []float64{sun.Intensity, mgl64.RadToDeg(math.Asin(toSun.Y())), mgl64.RadToDeg(math.Atan2(toSun.X(), -toSun.Z()))},
		[]float64{sky.SunIntensity, sky.SunElevation, sky.SunAzimuth})
}

func TestReliefHasNoUnevenScaleAboveItAndNothingMoves(t *testing.T) {
	folder := withFigure(t)
	w := worldWith(t, `"surfaceGraphs": {"bump": {"format": 2, "nodes": [{"id": "p", "op": "input", "source": "worldPosition"},
		{"id": "h", "op": "length", "a": "p"}], "outputs": {"color": "p", "roughness": "h", "metalness": "h", "emission": "p", "height": "h"}}}, "objects": [
		{"id": "base", "shape": "box", "position": [1, 2, 3], "rotation": [10, 20, 30], "scale": [-0.4, 0.1, 0.2]},
		{"id": "wall", "parent": "base", "shape": "box", "rotation": [0, 40, 0], "scale": [1, 1, 0.1], "material": {"graph": "bump"}},
		{"id": "plain", "parent": "base", "shape": "ramp", "position": [2, 0, 0], "rotation": [0, 0, 25]},
		{"id": "figure", "parent": "base", "model": "figure.glb", "rotation": [0, 0, 45], "material": {"graph": "bump"}, "animation": {"clip": "Lean"}},
		{"id": "lamp", "parent": "base", "rotation": [30, 0, 0], "light": {"kind": "spot"}}]`)
	model, assets := exportInto(t, folder, w), loader.New(folder)
	scene := must(projection.New(assets).Project(projection.Input{World: w, Time: 1}))(t)
	for i, pose := range model.Pose("Lean", 1) {
		part := model.Parts[i]
		shape := part.Mesh.Morphed(pose.Morph)
		if pose.Mirrored {
			shape = shape.Mirrored()
		}
		drawn, matrix := projection.Geometry(scene.Object(map[bool]string{true: "figure/#0", false: part.Name}[part.Skin != nil]), assets)
		same(t, part.Name, shape.Skinned(pose.Palette).Transformed(pose.Matrix).Bounds, drawn.Transformed(matrix).Bounds)
		if x, y, z := mgl64.Extract3DScale(pose.Matrix); part.Name == "wall" {
			same(t, "the wall's scale and relief", []any{x, y, z, part.Material.NormalMap != nil}, []any{1.0, 1.0, 1.0, true})
		}
	}
	same(t, "the parts and the first clip", []any{len(model.Parts), model.Clips[0].Name, parentsOf(model)["plain"]}, []any{4, "Lean", "base"})
	spot := model.Lights[slices.IndexFunc(model.Lights, func(l mesh.Light) bool { return l.Kind == mesh.SpotLight })]
	same(t, "the spot's axis", model.NodeMatrices("", 0)[spot.Node].Col(2).Normalize(), mgl64.Mat4(scene.Object("lamp").Matrix).Col(1).Normalize())
}
