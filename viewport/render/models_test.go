package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/gpuassets"
)

func TestEachLayerAndItsMapTakeEffect(t *testing.T) {
	s := newSet(t)
	ball := func(id string, layers mesh.Layers) shot {
		material := mesh.DefaultMaterial()
		material.Color, material.Layers, s.objects = [4]float32{0.02, 0.02, 0.02, 1}, layers, nil
		s.model(id, vec{}, built("sphere"), material).Material.Roughness = 0.5
		return s.shoot()
	}
	plain := ball("plain", mesh.Layers{})
	middle := func(p shot) color { return p.at(0, 0, 0.5) }
	dense, dull := ball("dense", mesh.Layers{IOR: 4}), ball("dull", mesh.Layers{HasSpecular: true})
	expect(t, middle(dense).level() > middle(plain).level()+20 && middle(dull).level() < middle(plain).level()-3,
		"dense %v, plain %v, dull %v", middle(dense), middle(plain), middle(dull))

	layers := mesh.Layers{HasSpecular: true, Specular: 1, SpecularColor: [3]float32{1, 1, 1}, Clearcoat: 1, SheenColor: [3]float32{1, 0, 0}, SheenRoughness: 0.5}
	velvet, coated := ball("velvet", mesh.Layers{SheenColor: layers.SheenColor, SheenRoughness: 0.5}), ball("coated", mesh.Layers{Clearcoat: 1})
	expect(t, velvet.at(0, 0.42, 0.27).is(red), "the sheen's rim is %v", velvet.at(0, 0.42, 0.27))
	expect(t, coated.differing(plain) > 50 && middle(coated).level() > middle(plain).level(), "the coat changes %d pixels", coated.differing(plain))

	// Each map turns its layer off, or leaves it as it is, by the channel that glTF names.
	cyan := mesh.NewTexture(stripes(2, [4]uint8{0, 255, 255, 255}))
	layers.ClearcoatMap, layers.SheenColorMap, layers.SpecularMap = cyan, cyan, cyan
	off := ball("off", layers).differing(plain)
	expect(t, off == 0, "%d pixels differ with the layers mapped away", off)
}

func TestTheEighthWeightAndTheLastJointMoveAVertex(t *testing.T) {
	limb := *built("box")
	limb.Weights = slices.Repeat([]mesh.Weights{{Weights: [4]float32{0.5}}}, len(limb.Vertices))
	limb.MoreWeights = slices.Repeat([]mesh.Weights{{Joints: [4]uint16{3: mesh.MaxPalette - 1}, Weights: [4]float32{3: 0.5}}}, len(limb.Vertices))
	s := newSet(t)
	o := s.model("limb", vec{}, &limb, mesh.DefaultMaterial())
	o.Mesh.Skinned, o.Material.Color, o.Skin = true, red, slices.Repeat([]presentation.Matrix{presentation.Identity}, mesh.MaxPalette)
	o.Skin[mesh.MaxPalette-1] = placed(vec{2.4, 0, 0}, vec{1, 1, 1})
	p := s.shoot()
	expect(t, p.at(1.2, 0, 0.5).is(red) && !p.at(0, 0, 0.5).is(red), "where it went is %v, and where it was %v", p.at(1.2, 0, 0.5), p.at(0, 0, 0.5))
}

func TestMorphWeightsMoveAMeshWithItsBoundsShadowAndOutline(t *testing.T) {
	s, _, _ := underSun(t)
	s.objects = s.objects[1:]
	slider := *built("box")
	slider.Targets = make([]mesh.Target, 6)
	slider.Targets[5] = mesh.Target{Rest: 0.25, Reach: mesh.Bounds{Max: [3]float64{100, 0, 0}}}
	slider.Offsets = slices.Repeat([][]mesh.Offset{{{Target: 5, Position: [3]float32{100, 0, 0}}}}, len(slider.Vertices))
	o := s.model("slider", vec{-50, 2, 0}, &slider, mesh.DefaultMaterial())
	o.Material.Color, o.Outline = red, &presentation.Outline{Color: green}
	c := s.canvas(shared)
	expect(t, s.stageOn(c).area(red) == 0, "it is in view at rest")
	o.Morph = []float32{5: 0.75}
	p := s.stageOn(c)
	expect(t, p.at(0, 2.5, 0).is(red) && p.shadowed(0, 0) && p.area(green) > 20, "it is %v, with %d pixels of outline", p.at(0, 2.5, 0), p.area(green))
}

func TestPointsAndLinesAreAsWideFromAnyDistance(t *testing.T) {
	vertex := func(x, y float32) mesh.Vertex {
		return mesh.Vertex{Position: [3]float32{x, y, 0}, Color: [4]float32{1, 1, 1, 1}}
	}
	corners := []mesh.Vertex{vertex(-1, -1), vertex(1, -1), vertex(1, 1)}
	unlit := &mesh.Material{Color: [4]float32{1, 1, 1, 1}, Unlit: true}
	s := newSet(t)
	s.model("lines", vec{}, &mesh.Mesh{Vertices: corners, Lines: []uint32{0, 1, 1, 2, 2, 0}}, unlit).Material.Color = red
	s.model("points", vec{-0.4, 0.4, 0}, &mesh.Mesh{Vertices: corners, Points: []uint32{0, 2}}, unlit).Material.Color = green
	near := s.shoot()
	s.Camera.Eye[2] *= 2
	far := s.shoot()
	expect(t, !near.at(0.5, -0.5, 0).is(red), "the lines are filled in")
	expect(t, near.area(green) > 0 && far.area(green) > 0 && near.area(green) < 20, "the points cover %d and %d pixels", near.area(green), far.area(green))
	ratio := float64(near.area(red)) / float64(far.area(red))
	expect(t, far.area(red) > 50 && ratio > 1.3 && ratio < 3, "the lines cover %d and %d pixels", near.area(red), far.area(red))
}

func TestCompressedMapsLookTheSameInAQuarterOfTheBytes(t *testing.T) {
	if !shared.gpu.HasBlocks {
		t.Skip("the adapter has no block formats")
	}
	const side = 1024
	colors, normals := image.NewNRGBA(image.Rect(0, 0, side, side)), image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := float64(i%side)/40, float64(i/side)/55
		copy(colors.Pix[4*i:], []uint8{uint8(128 + 120*math.Sin(x)), uint8(128 + 120*math.Cos(x+y)), uint8(i / side / 4), uint8(255 * min(max(2+3*math.Sin(x/2), 0), 1))})
		u, v := 0.5*math.Sin(x), 0.5*math.Sin(y)
		copy(normals.Pix[4*i:], []uint8{uint8(128 + 127*u), uint8(128 + 127*v), uint8(128 + 127*math.Sqrt(1-u*u-v*v)), 255})
	}
	material := textured(mesh.NewImage(colors))
	material.NormalMap, material.Alpha = mesh.NewTexture(mesh.NewImage(normals)), mesh.Blend
	// Only the top level is read, so a picture shows whether the budget has kept it.
	material.ColorMap.Mipmaps, material.NormalMap.Mipmaps = mesh.NoMips, mesh.NoMips
	ordinary, compresses := shared.store, shared.gpu.Compresses
	t.Cleanup(func() { shared.store, shared.gpu.Compresses = ordinary, compresses })
	draw := func(compress bool, budget int) shot {
		store := gpuassets.New(shared.gpu, budget, shared.workEnded)
		t.Cleanup(store.Close)
		shared.store, shared.gpu.Compresses = store, compress
		s := newSet(t)
		s.model("wall", vec{}, built("box"), material).Matrix = placed(vec{0, 0, -15}, vec{30, 30, 30})
		return s.shoot()
	}
	const compressedBytes = 2 * side * side * 3 / 2
	plain := draw(false, 4*compressedBytes)
	differing, reduced := draw(true, compressedBytes).differing(plain), draw(false, 1<<10).differing(plain)
	expect(t, differing < reduced/100 && len(shared.Notices()) == 0, "%d pixels differ when compressed, and %d when reduced", differing, reduced)
}

func TestLayersMorphsAndLinesAreShadedTheSameInCompute(t *testing.T) {
	if !shared.gpu.QuadCompute {
		t.Skip("the adapter has no quad operations")
	}
	ball, coated := *built("sphere"), mesh.DefaultMaterial()
	ball.Targets = []mesh.Target{{Reach: mesh.Bounds{Max: [3]float64{1, 0, 0}}}}
	ball.Offsets = slices.Repeat([][]mesh.Offset{{{Position: [3]float32{1, 0, 0}}}}, len(ball.Vertices))
	ball.Weights = slices.Repeat([]mesh.Weights{{Weights: [4]float32{0.5}}}, len(ball.Vertices))
	ball.MoreWeights = slices.Repeat([]mesh.Weights{{Joints: [4]uint16{1}, Weights: [4]float32{0.5}}}, len(ball.Vertices))
	coated.Layers = mesh.Layers{IOR: 2, Clearcoat: 1, SheenColor: [3]float32{1, 1, 1}, SheenRoughness: 0.5, SheenColorMap: mesh.NewTexture(stripes(4, opaqueRed, opaqueGreen))}
	s := newSet(t)
	o := s.model("ball", vec{}, &ball, coated)
	o.Mesh.Skinned, o.Skin, o.Morph = true, []presentation.Matrix{presentation.Identity, placed(vec{0, 1, 0}, vec{1, 1, 1})}, []float32{0.7}
	s.model("wire", vec{-1, 0, 0}, &mesh.Mesh{Vertices: built("box").Vertices, Lines: built("box").Indices}, mesh.DefaultMaterial()).Material.Color = red
	forward := s.shoot()
	defer func(was bool) { shared.Deferred = was }(shared.Deferred)
	shared.Deferred = true
	c := s.canvas(shared)
	s.stageOn(c)
	deferred, _, timing := s.timedFrame(c)
	expect(t, timing.ran("shade") && deferred.differing(forward) < 20, "%d pixels differ, with the passes %v", deferred.differing(forward), timing.Passes)
}
