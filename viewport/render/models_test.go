package render

import (
	"testing"

	"github.com/atelier/atelier/assets/mesh"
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
