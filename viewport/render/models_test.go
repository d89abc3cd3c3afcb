package render

import (
	"slices"
	"testing"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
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
