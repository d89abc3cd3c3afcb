package projection

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

func TestAModelsLightsFollowItsClipAndGiveWayToThePlacesOwn(t *testing.T) {
	assets := newShelf()
	assets.models["statue.glb"].Lights = []mesh.Light{{Kind: mesh.SunLight, Intensity: 1}, {Node: 2, Kind: mesh.SpotLight, Angle: 20, Intensity: 9}}
	p, w := New(assets), worldOf(statue("s", func(o *world.Object) { o.Animation, o.ModelLights = &world.Animation{Clip: "wag", Speed: 1}, 4 }))
	scene := project(t, p, Input{World: w, Time: 1})
	expectAt(t, scene, "s/#light0", mgl64.Vec3{2, 0, 0})
	spot := scene.Object("s/#light0")
	if beam := mgl64.Mat4(spot.Matrix).Col(1).Vec3().Mul(-1); beam.Sub(mgl64.Vec3{0, 0, -1}).Len() > 1e-9 || *spot.Light != (presentation.Light{Intensity: 36, Range: 60, Angle: 20, Shadows: true}) {
		t.Errorf("%+v shines along %v", spot.Light, beam)
	}
	if sun := scene.Object("s/#light1").Light; !sun.Directional || sun.Intensity != 4 {
		t.Errorf("its sun is %+v", sun)
	}
	crowded := w
	for i := range presentation.StandardLimits.Lights - 1 {
		crowded = with(crowded, object(fmt.Sprint(i), func(o *world.Object) { o.Light = &world.Light{Range: 1} }))
	}
	if scene = project(t, p, Input{World: crowded}); scene.Object("s/#light0") == nil || scene.Object("s/#light1") != nil || !strings.Contains(fmt.Sprint(p.Problems()), "lights that are off") {
		t.Errorf("with room for one: %+v, %v", scene.Usage(), p.Problems())
	}
	if scene = project(t, p, Input{World: w}); scene.Usage().Lights != 2 || len(p.Problems()) > 0 {
		t.Errorf("with room again: %+v, %v", scene.Usage(), p.Problems())
	}
	if scene = project(t, p, Input{World: worldOf(statue("s", func(o *world.Object) { o.ModelLights = 0 }))}); scene.Usage().Lights != 0 {
		t.Error("they cannot be turned off")
	}
}

func TestVariantsRepeatsAndMorphWeightsReachTheRecords(t *testing.T) {
	assets := newShelf()
	model := assets.models["statue.glb"]
	model.Variants, model.Parts[0].Variants, model.Parts[1].Repeats = []string{"dry", "wet"}, map[int]*mesh.Material{1: {Roughness: 0.125}}, 1
	body := new(*model.Parts[0].Mesh)
	body.Targets = []mesh.Target{{Reach: mesh.Bounds{Max: [3]float64{0, 1, 0}}}}
	body.Offsets = slices.Repeat([][]mesh.Offset{{{Position: [3]float32{0, 1, 0}}}}, len(body.Vertices))
	model.Parts[0].Mesh, model.Nodes[0].Weights = body, []float32{0}
	model.Clips[0].Tracks[0].Node, model.Clips[0].Tracks[0].Property = 0, mesh.Weight
	w := worldOf(statue("s", func(o *world.Object) { o.ModelVariant, o.Animation = "wet", &world.Animation{Clip: "wag", Speed: 1} }))
	scene := project(t, New(assets), Input{World: w, Time: 1})
	first := scene.Object("s/#0")
	if first.Mesh.Variant != 2 || first.Detail != presentation.AutoDetail || first.Material.Roughness != 0.125 || scene.Object("s/#1").Mesh.Part != 0 {
		t.Errorf("the body is %+v, and the arm %+v", first, scene.Object("s/#1").Mesh)
	}
	shape, _ := Geometry(first, assets)
	if box, _ := Bounds(first, assets); box.Max[1] != 2.5 || shape.Bounds.Min[1] != 1.5 {
		t.Errorf("at the weights %v it is within %v and fills %v", first.Morph, box, shape.Bounds)
	}
}

func TestAModelsCamerasStandWhereItDoes(t *testing.T) {
	assets := newShelf()
	assets.models["statue.glb"].Cameras = []mesh.Camera{{Name: "Hero", FOV: 30}}
	w := worldOf(statue("a", nil), statue("b", func(o *world.Object) { o.Position = world.Vec3{5, 0, 0} }))
	want := ModelCamera{"b/Hero", presentation.Camera{Eye: presentation.Vec3{5, 0, 0}, Target: presentation.Vec3{5, 0, -1}, FOV: 30}}
	if got := ModelCameras(w.Places[0], assets, 0); len(got) != 2 || got[0].Name != "Hero" || got[1] != want {
		t.Errorf("got %+v", got)
	}
}
