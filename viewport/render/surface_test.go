package render

import (
	"slices"
	"testing"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world/surface"
)

var (
	opaqueRed, opaqueGreen = [4]uint8{255, 0, 0, 255}, [4]uint8{0, 255, 0, 255}
	hole                   = [4]uint8{}
)

func TestGlassIsDrawnBackToFrontAndBehindSolids(t *testing.T) {
	pane := func(id string, z float64, color rgb) *object {
		o := shape(id, "box", vec{0, 0, z}, vec{2, 2, 0.05}, color)
		o.Material.Opacity = 0.8
		return o
	}
	s := newSet(t, pane("a", 0.5, red), pane("b", -0.5, blue), shape("cap", "box", vec{0, 0.6, 0}, vec{0.4, 0.4, 2}, green))
	s.Sky.SunElevation = 90
	front := s.shoot()
	s.Camera.Eye = vec{0, 0, -4}
	back := s.shoot()
	expect(t, front.at(0, -0.4, 0).is(red) && back.at(0, -0.4, 0).is(blue), "from the front %v, from the back %v", front.at(0, -0.4, 0), back.at(0, -0.4, 0))
	expect(t, front.at(0, 0.6, 1).is(green), "the solid cap is %v", front.at(0, 0.6, 1))
	s.objects[0].Material.Color = green
	expect(t, s.shoot().at(0, -0.4, 0)[1] > back.at(0, -0.4, 0)[1]+10, "the far pane does not show through the near one")
}

func TestTexturesOfMixedSizesKeepTheirColoursAndAverageFromAfar(t *testing.T) {
	s := newSet(t)
	s.model("small", vec{-1.2, 0, 0}, built("box"), textured(stripes(3, opaqueRed)))
	s.model("large", vec{0, 0, 0}, built("box"), textured(stripes(300, opaqueGreen)))
	s.model("fine", vec{1.2, 0, 0}, built("box"), textured(stripes(512, [4]uint8{255, 255, 255, 255}, [4]uint8{0, 0, 0, 255})))
	p := s.shoot()
	expect(t, p.at(-1.2, 0, 0.5).is(red) && p.at(0, 0, 0.5).is(green), "they are %v and %v", p.at(-1.2, 0, 0.5), p.at(0, 0, 0.5))
	var levels []int
	for x := 0.9; x < 1.5; x += 0.03 {
		levels = append(levels, p.at(x, 0, 0.5).level())
	}
	expect(t, slices.Max(levels)-slices.Min(levels) < 6 && levels[0] > 100, "fine stripes alias: %v", levels)
}

func TestAMaskCutsHolesInASurfaceAndItsShadow(t *testing.T) {
	s, _, _ := underSun(t)
	material := textured(stripes(2, opaqueRed, hole))
	material.Alpha, material.AlphaCutoff, material.ColorMap.Nearest = mesh.Mask, 0.5, true
	s.objects = s.objects[1:]
	s.model("fence", vec{}, built("plane"), material).Matrix = placed(vec{0, 2, 0}, vec{2, 1, 1})
	p := s.shoot()
	expect(t, p.at(-0.5, 2, 0).is(red) && !p.at(0.5, 2, 0).is(red), "the halves are %v and %v", p.at(-0.5, 2, 0), p.at(0.5, 2, 0))
	expect(t, p.shadowed(-0.5, 0) && !p.shadowed(0.5, 0), "the shadow has no hole")
}

func TestAModelsMapsEachTakeEffect(t *testing.T) {
	s := newSet(t)
	with := func(id string, set func(*mesh.Material, *mesh.Texture), texel [4]uint8) color {
		material := textured(stripes(1, [4]uint8{180, 180, 180, 255}))
		material.MetalRoughMap = mesh.NewTexture(stripes(1, [4]uint8{0, 255, 0, 255}))
		set(material, mesh.NewTexture(stripes(1, texel)))
		s.objects = nil
		s.model(id, vec{}, built("box"), material).Material.Metalness = 1
		return s.shoot().at(0, 0, 0.5)
	}
	plain := with("plain", func(*mesh.Material, *mesh.Texture) {}, hole)
	tilt := func(m *mesh.Material, texture *mesh.Texture) { m.NormalMap, m.NormalScale = texture, 1 }
	up, down := with("up", tilt, [4]uint8{128, 220, 220, 255}), with("down", tilt, [4]uint8{128, 36, 220, 255})
	expect(t, up.level() > plain.level()+10 && down.level() < plain.level()-10, "tilted up %v, flat %v, tilted down %v", up, plain, down)
	occluded := with("occluded", func(m *mesh.Material, texture *mesh.Texture) { m.OcclusionMap, m.Occlusion = texture, 1 }, opaqueGreen)
	expect(t, occluded.level() < plain.level()-10, "occluded %v, plain %v", occluded, plain)
	glowing := with("glowing", func(m *mesh.Material, texture *mesh.Texture) {
		m.EmissionMap, m.Emission = texture, [3]float32{1, 1, 1}
	}, opaqueRed)
	expect(t, glowing.is(red), "glowing %v", glowing)
	metal := with("metal", func(m *mesh.Material, texture *mesh.Texture) { m.MetalRoughMap = texture }, [4]uint8{0, 30, 255, 255})
	expect(t, metal.level() < plain.level()-10, "polished metal %v, plain %v", metal, plain)
}

func TestAMirroredModelIsLitFromAbove(t *testing.T) {
	s := newSet(t)
	s.model("left", vec{-1, 0, 0}, built("sphere"), mesh.DefaultMaterial())
	mirrored := *s.objects[0]
	mirrored.ID, mirrored.Matrix, mirrored.Mesh.Mirrored = "right", placed(vec{1, 0, 0}, vec{1, 1, 1}), true
	s.objects = append(s.objects, &mirrored)
	p := s.shoot()
	for _, x := range []float64{-1, 1} {
		expect(t, p.at(x, 0.3, 0.4).level() > p.at(x, -0.4, 0.3).level()+40, "at x = %g the top is %v and the underside %v", x, p.at(x, 0.3, 0.4), p.at(x, -0.4, 0.3))
	}
}

func TestASkinFollowsItsPalette(t *testing.T) {
	bent := *built("box")
	for _, v := range bent.Vertices {
		bent.Weights = append(bent.Weights, mesh.Weights{Joints: [4]uint16{uint16(v.Position[1] + 0.5)}, Weights: [4]float32{1}})
	}
	s := newSet(t)
	o := s.model("limb", vec{}, &bent, mesh.DefaultMaterial())
	o.Mesh.Skinned, o.Material.Color, o.Skin = true, red, []presentation.Matrix{presentation.Identity, presentation.Identity}
	c := s.canvas(shared)
	expect(t, !s.stageOn(c).at(0, 1.2, 0.5).is(red), "it is stretched at rest")
	// The rest pose is now out of view, so culling must follow the joints too.
	o.Matrix, o.Skin[1] = placed(vec{0, -6, 0}, vec{1, 1, 1}), placed(vec{0, 7, 0}, vec{1, 1, 1})
	expect(t, s.stageOn(c).at(0, 1.2, 0.5).is(red), "the top joint did not lift its vertices")
}

func TestARecipeThatOnlyMovesVerticesKeepsTheModelsColours(t *testing.T) {
	s := newSet(t)
	o := s.model("tree", vec{}, built("box"), textured(stripes(4, opaqueGreen)))
	s.wear(o, "sway", `{"id": "own", "op": "input", "source": "color"}, {"id": "lean", "op": "constant", "value": [0.9, 0, 0]}`, `"color": "own", "offset": "lean"`)
	p := s.shoot()
	expect(t, p.at(1, 0, 0.5).is(green) && !p.at(-0.2, 0, 0.5).is(green), "where it went is %v, and where it was %v", p.at(1, 0, 0.5), p.at(-0.2, 0, 0.5))
}

func TestObjectsOverrideARecipesParametersAndLeaveOthersAlone(t *testing.T) {
	s := newSet(t, cube("default", vec{-1.2, 0, 0}, white), cube("own", vec{}, white), cube("bare", vec{1.2, 0, 0}, blue))
	for _, o := range s.objects[:2] {
		s.wear(o, "paint", `{"id": "tint", "op": "parameter", "value": [0.8, 0, 0], "min": 0, "max": 1}`, `"color": "tint"`)
	}
	s.objects[1].Material.Parameters = map[string]surface.Value{"tint": surface.Triple(0, 0.8, 0)}
	p := s.shoot()
	expect(t, p.at(-1.2, 0, 0.5).is(red) && p.at(0, 0, 0.5).is(green) && p.at(1.2, 0, 0.5).is(blue), "they are %v, %v and %v", p.at(-1.2, 0, 0.5), p.at(0, 0, 0.5), p.at(1.2, 0, 0.5))
}

func TestARecipesImageFollowsItsFile(t *testing.T) {
	s := newSet(t, wall(white))
	s.wear(s.objects[0], "poster", `{"id": "uv", "op": "input", "source": "uv"}, {"id": "paper", "op": "image", "a": "uv", "path": "poster.png"}`, `"color": "paper"`)
	c := s.canvas(shared)
	for want, texel := range map[rgb][4]uint8{red: opaqueRed, green: opaqueGreen} {
		picture := stripes(4, texel)
		s.files.images["poster.png"], s.Images = picture, map[string]presentation.Asset{"poster.png": {Path: "poster.png", Hash: picture.Hash}}
		got := s.stageOn(c).at(0, 0, 0)
		expect(t, got.is(want), "it is %v, not %v", got, want)
	}
}

func TestAnImageOfAnySizeKeepsItsLayout(t *testing.T) {
	s := newSet(t, shape("card", "box", vec{}, vec{3, 1, 0.1}, white))
	s.wear(s.objects[0], "poster", `{"id": "uv", "op": "input", "source": "uv"}, {"id": "paper", "op": "image", "a": "uv", "path": "poster.png"}`, `"color": "paper"`)
	picture := stripes(3, opaqueRed, opaqueGreen, [4]uint8{0, 0, 255, 255})
	s.files.images["poster.png"], s.Images = picture, map[string]presentation.Asset{"poster.png": {Path: "poster.png", Hash: picture.Hash}}
	p := s.shoot()
	expect(t, p.at(-1, 0, 0).is(red) && p.at(0, 0, 0).is(green) && p.at(1, 0, 0).is(blue), "the thirds are %v, %v and %v", p.at(-1, 0, 0), p.at(0, 0, 0), p.at(1, 0, 0))
}

func TestChannelsShowOnePropertyUnlit(t *testing.T) {
	s := newSet(t, wall(rgb{1, 0, 0})).unlit()
	s.objects[0].Material.Roughness = 0.4
	for channel, want := range map[presentation.SurfaceChannel]color{
		presentation.ColorChannel: {255, 0, 0}, presentation.RoughnessChannel: {102, 102, 102}, presentation.MetalnessChannel: {}, presentation.AlphaChannel: {255, 255, 255},
	} {
		s.Channel = channel
		got := s.shoot().at(0, 0, 0)
		expect(t, got == want, "channel %d is %v, not %v", channel, got, want)
	}
}

func TestDegenerateGeometryLeavesNoBlackPixels(t *testing.T) {
	corner := func(x, y float32) mesh.Vertex {
		return mesh.Vertex{Position: [3]float32{x, y, 0}, Color: [4]float32{1, 1, 1, 1}}
	}
	broken := &mesh.Mesh{Vertices: []mesh.Vertex{corner(-1, -1), corner(1, -1), corner(0, 1), corner(0, -1)}, Indices: []uint32{0, 1, 2, 0, 3, 1, 2, 2, 2}}
	s := newSet(t)
	o := s.model("no-normals", vec{}, broken, mesh.DefaultMaterial())
	o.Material.Roughness, s.Sky.Bloom, s.Sky.SunElevation = 0, 2, 10
	s.wear(o, "huge", `{"id": "a", "op": "constant", "value": [64, 64, 64]}, {"id": "b", "op": "multiply", "a": "a", "b": "a"},
		{"id": "c", "op": "multiply", "a": "b", "b": "b"}, {"id": "d", "op": "multiply", "a": "c", "b": "c"}, {"id": "h", "op": "dot", "a": "d", "b": "d"}`, `"color": "d", "height": "h"`)
	p := s.shoot()
	expect(t, p.at(0, 0, 0).level() > 200, "the triangle is %v", p.at(0, 0, 0))
	expect(t, p.count(func(c color) bool { return c.level() < 20 }) == 0, "there are black pixels")
}

func (s *set) wearShipped(o *object, id string) {
	for _, shipped := range assets.Starters() {
		if shipped.ID == id {
			s.Recipes[id], _ = surface.Parse(id, shipped.Source)
		}
	}
	o.Material.Recipe = id
}

// contrast is the mean difference between neighbouring pixels across the middle of a picture.
func (p shot) contrast() float64 {
	sum := 0
	for y := 24; y < 72; y++ {
		for x := 24; x < 72; x++ {
			step := p.pixel(x, y).level() - p.pixel(x+1, y).level()
			sum += max(step, -step)
		}
	}
	return float64(sum) / (48 * 48)
}

func TestNoiseKeepsItsDetailFarFromTheOrigin(t *testing.T) {
	s := newSet(t, wall(white))
	s.wearShipped(s.objects[0], "moss-limestone")
	near := s.shoot().contrast()
	s.objects[0].Matrix[12], s.Camera.Eye[0], s.Camera.Target[0] = 10_000, 10_000, 10_000
	far := s.shoot().contrast()
	expect(t, near > 1 && far > near/2 && far < near*2, "the contrast is %.1f at the origin and %.1f at 10 km", near, far)
}

func TestTheLanternPulsesSmoothlyAfterADay(t *testing.T) {
	s := newSet(t, shape("lantern", "sphere", vec{}, vec{3, 3, 3}, white)).unlit()
	s.wearShipped(s.objects[0], "breathing-lantern")
	c := s.canvas(shared)
	var levels []int
	for i := range 40 {
		s.Time = 24*3600 + float64(i)/10
		levels = append(levels, s.stageOn(c).at(0, 0.86, 1.23).level())
	}
	swing := slices.Max(levels) - slices.Min(levels)
	expect(t, swing > 15, "it hardly pulses: %v", levels)
	for i := range levels[1:] {
		if step := levels[i+1] - levels[i]; max(step, -step) > swing/5 {
			t.Fatalf("it jumps: %v", levels)
		}
	}
}

func TestLayingARecipesDepthFirstChangesNoPixel(t *testing.T) {
	near, far := shape("near", "sphere", vec{0, 1, 0}, vec{2, 2, 2}, red), shape("far", "box", vec{1, 1, -1}, vec{2, 2, 2}, red)
	s, bare := newSet(t, near, far), near.Material
	for _, s.Samples = range []int{1, 4} {
		draw := func() (shot, bool) {
			c := s.canvas(shared)
			picture := s.stageOn(c)
			_, timing := s.draw(c, nil)
			return picture, slices.ContainsFunc(timing.Passes, func(pass Pass) bool { return pass.Name == "depth" })
		}
		near.Material, far.Material = bare, bare
		plain, laidForPlain := draw()
		for _, o := range []*object{near, far} {
			s.wear(o, "same", `{"id": "c", "op": "input", "source": "color"}`, `"color": "c"`)
		}
		worn, laidForRecipe := draw()
		expect(t, laidForRecipe && !laidForPlain, "depth was laid for the recipe: %v, and without one: %v", laidForRecipe, laidForPlain)
		for y := range s.Height {
			for x := range s.Width {
				if apart := plain.pixel(x, y).level() - worn.pixel(x, y).level(); apart < -1 || apart > 1 {
					t.Fatalf("%d samples, at %d, %d: %v became %v", s.Samples, x, y, plain.pixel(x, y), worn.pixel(x, y))
				}
			}
		}
	}
}
