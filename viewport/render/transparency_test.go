package render

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// inCase draws one of testdata/cases as the command line would.
func inCase(t *testing.T, name string, eye vec, samples int) shot {
	t.Helper()
	const folder = "testdata/cases"
	content, err := os.ReadFile(filepath.Join(folder, name+".world.json"))
	if err != nil {
		t.Fatal(err)
	}
	w, problems := world.Parse(name, content)
	if w == nil {
		t.Fatal(problems)
	}
	assets := loader.New(folder)
	scene, err := projection.New(assets).Project(projection.Input{World: w})
	if err != nil {
		t.Fatal(err)
	}
	s := newSet(t)
	s.View = presentation.View{Camera: presentation.Camera{Eye: eye, Target: vec{0, 1, 0}, FOV: 50}, Width: 320, Height: 240, Samples: samples}
	p := s.took(shared.Picture(t.Context(), scene, assets, s.View))
	save(t, filepath.Join(t.ArtifactDir(), fmt.Sprintf("%s-%g-%d.png", name, eye[2], samples)), p)
	return p
}

func TestARedBoxShowsThroughATransmissivePane(t *testing.T) {
	p := inCase(t, "pane", vec{0, 1, 5}, 4)
	through, beside := p.at(0.3, 1.2, 1), p.at(1.3, 1.2, -0.5)
	expect(t, through.is(red) && math.Abs(float64(through[0]-beside[0])) < 25, "the box is %v through the pane and %v beside it", through, beside)
}

func TestTheNearCardOfOneBlendedMeshHidesTheFarOne(t *testing.T) {
	front, back := inCase(t, "cards", vec{0, 1, 3}, 4).at(0, 1, 0), inCase(t, "cards", vec{0, 1, -3}, 4).at(0, 1, 0)
	expect(t, front.is(red) && back.is(blue), "from the front %v shows, and from behind %v", front, back)
}

// light returns the mean linear value of a channel between two points of the world.
func (p shot) light(channel int, from, to vec) (mean float64) {
	const steps = 401
	for i := range steps * steps {
		u, v := (float64(i%steps)+0.5)/steps, (float64(i/steps)+0.5)/steps
		mean += srgb.FromByte(uint8(p.at(from[0]+u*(to[0]-from[0]), from[1]+v*(to[1]-from[1]), from[2])[channel])) / steps / steps
	}
	return mean
}

func TestACutoutKeepsItsCoverageWithDistance(t *testing.T) {
	s := newSet(t)
	s.Width, s.Height = 320, 240
	model, _, err := loader.New("testdata/cases").Model("fence.glb")
	if err != nil {
		t.Fatal(err)
	}
	// The alpha channel shows the wire as white and the sky as nearly black, with no tone mapping.
	s.model("fence", vec{0, -1, 0}, model.Parts[0].Mesh, model.Parts[0].Material)
	s.Channel = presentation.AlphaChannel
	for _, s.Samples = range []int{1, 4} {
		for _, distance := range []float64{3, 6, 12, 25} {
			s.Camera.Eye = vec{0, 0, distance}
			const sky = 0.02
			share := (s.shoot().light(1, vec{-0.9, -0.9, 0}, vec{0.9, 0.9, 0}) - sky) / (1 - sky)
			expect(t, math.Abs(share-0.29) < 0.03, "with %d samples the wire covers %.2f from %g m", s.Samples, share, distance)
		}
	}
}

func TestACutoutHasNoDarkRim(t *testing.T) {
	s, material := newSet(t, shape("back", "box", vec{0, 0, -1}, vec{60, 60, 0.1}, rgb{0, 1, 0})), textured(stripes(64, opaqueGreen, [4]uint8{}, [4]uint8{}, [4]uint8{}))
	material.Alpha, material.AlphaCutoff, s.Channel, s.Samples = mesh.Mask, 0.5, presentation.ColorChannel, 4
	s.model("leaf", vec{}, built("box"), material)
	for _, distance := range []float64{0.6, 2, 8} {
		s.Camera.Eye = vec{0, 0, distance}
		dark := s.shoot().count(func(c color) bool { return c[1] < 245 })
		expect(t, dark == 0, "from %g m, %d pixels of green before green are darker", distance, dark)
	}
}

// pane is a sheet of unlit glass that hides most of what is behind it.
func pane(id string, color rgb, turn float64) *object {
	o := shape(id, "box", vec{}, vec{3, 2, 0.01}, color)
	o.Matrix = presentation.Matrix(mgl64.HomogRotate3DY(turn).Mul4(mgl64.Mat4(o.Matrix)))
	o.Material.Opacity, o.Material.Shading = 0.7, presentation.Unlit
	return o
}

func TestCrossedPanesEachCoverTheOtherWhereTheyAreNearer(t *testing.T) {
	s := newSet(t, pane("a", red, 0.6), pane("b", blue, -0.6))
	for _, s.Samples = range []int{1, 4} {
		p := s.shoot()
		expect(t, p.at(-0.6, 0, 0).is(red) && p.at(0.6, 0, 0).is(blue), "the left is %v and the right %v", p.at(-0.6, 0, 0), p.at(0.6, 0, 0))
	}
}

func TestManyLayersOfGlassAllCount(t *testing.T) {
	s := newSet(t, shape("back", "box", vec{0, 0, -3}, vec{60, 60, 0.1}, rgb{}))
	s.objects[0].Material.Shading = presentation.Unlit
	s.objects = append(s.objects, pane("one", rgb{0.5, 0.5, 0.5}, 0))
	s.objects[1].Material.Opacity = float32(1 - math.Pow(0.98, 40))
	want := s.shoot().at(0, 0, 0)
	s.objects = s.objects[:1]
	for i := range 40 {
		layer := pane(fmt.Sprint("layer", i), rgb{0.5, 0.5, 0.5}, 0)
		layer.Matrix[14], layer.Material.Opacity = -0.05*float64(i), 0.02
		s.objects = append(s.objects, layer)
	}
	for _, limit := range []int{shared.gpu.MaxStorageSize, 400_000} {
		whole := shared.gpu.MaxStorageSize
		shared.gpu.MaxStorageSize = limit
		p := s.shoot()
		shared.gpu.MaxStorageSize = whole
		for _, y := range []float64{-0.9, 0, 0.9} {
			got := p.at(0, y, -2)
			expect(t, math.Abs(float64(got.level()-want.level())) <= 2, "with room for %d bytes, forty layers give %v and their sum %v", limit, got, want)
		}
	}
}

func TestThickGlassBendsAndTintsAndRoughGlassBlurs(t *testing.T) {
	left, right := shape("left", "box", vec{-2, 0, -2}, vec{4, 9, 0.1}, red), shape("right", "box", vec{2, 0, -2}, vec{4, 9, 0.1}, green)
	left.Material.Shading, right.Material.Shading = presentation.Unlit, presentation.Unlit
	s := newSet(t).unlit()
	through := func(id string, x float64, roughness float32, layers mesh.Layers) color {
		material := mesh.DefaultMaterial()
		material.Layers, s.objects = layers, []*object{left, right}
		s.model(id, vec{0.15, 0, 2}, built("sphere"), material).Material.Roughness = roughness
		p := s.shoot()
		save(t, filepath.Join(t.ArtifactDir(), id+".png"), p)
		return p.at(x, 0, 2.5)
	}
	thin, thick := through("thin", -0.06, 0, mesh.Layers{Transmission: 1}), through("thick", -0.06, 0, mesh.Layers{Transmission: 1, Thickness: 1})
	expect(t, thin.is(red) && thick.is(green), "a bubble shows %v, and a ball %v", thin, thick)
	tinted := through("tinted", -0.06, 0, mesh.Layers{Transmission: 1, Thickness: 1, AttenuationColor: [3]float32{1, 0.2, 1}, AttenuationDistance: 1})
	expect(t, tinted[1] < thick[1]-80, "absorbing green leaves %v of %v", tinted, thick)
	rough := through("rough", -0.06, 0.7, mesh.Layers{Transmission: 1})
	expect(t, rough[1] > thin[1]+40 && rough[0] > 100, "rough glass shows %v, and smooth glass %v", rough, thin)
}

func TestAFloorKeepsItsDetailAtAGlancingAngle(t *testing.T) {
	black, white := [4]uint8{0, 0, 0, 255}, [4]uint8{255, 255, 255, 255}
	s := newSet(t)
	floor := s.model("floor", vec{}, built("plane"), textured(stripes(256, slices.Concat(slices.Repeat([][4]uint8{black}, 4), slices.Repeat([][4]uint8{white}, 4))...)))
	floor.Matrix, s.Channel = placed(vec{}, vec{16, 1, 16}), presentation.ColorChannel
	s.Camera.Eye, s.Width, s.Height = vec{0, 1, 7}, 192, 192
	p := s.shoot()
	save(t, filepath.Join(t.ArtifactDir(), "floor.png"), p)
	contrast := p.at(0.125, 0, 0).level() - p.at(-0.125, 0, 0).level()
	expect(t, max(contrast, -contrast) > 150, "neighbouring stripes differ by %d levels", contrast)
}
