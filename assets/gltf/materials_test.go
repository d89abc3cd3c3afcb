package gltf

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/mesh"
)

func TestEachMinFilterIsReadAndWrittenBack(t *testing.T) {
	for number, want := range map[string]minFilter{
		"9728": {true, mesh.NoMips}, "9729": {false, mesh.NoMips}, "9984": {true, mesh.NearestMip},
		"9985": {false, mesh.NearestMip}, "9986": {true, mesh.BlendMips}, "9987": {false, mesh.BlendMips},
	} {
		model := texturedArch()
		surface := model.Parts[0].Material
		surface.NormalMap, surface.ColorMap.MinNearest, surface.ColorMap.Mipmaps = nil, want.nearest, want.mipmaps
		glb := string(written(t, model))
		if got := readBack(t, glb).ColorMap; !strings.Contains(glb, `"minFilter":`+number) || (minFilter{got.MinNearest, got.Mipmaps}) != want {
			t.Errorf("%s came back as %+v", number, got)
		}
	}
}

func readBack(t *testing.T, text string) *mesh.Material {
	t.Helper()
	file, err := readText(text)
	if err != nil {
		t.Fatal(err)
	}
	return file.Model.Parts[0].Material
}

func TestAnUnlitMaterialsFallbackIsIgnored(t *testing.T) {
	got := readBack(t, changed(`"mode": 5`, `"mode": 5, "material": 0`, `"scenes"`, `"materials": [{"emissiveFactor": [1, 1, 1],
		"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}], "scenes"`))
	if !got.Unlit || got.Emission != [3]float32{} || got.Color != [4]float32{0.5, 0, 0, 1} {
		t.Errorf("got %+v", got)
	}
}

func TestAnUnlitMaterialsEmissionIsWrittenAsItsColour(t *testing.T) {
	model := texturedArch()
	glowing := &mesh.Material{Unlit: true, Color: [4]float32{0, 0, 0.5, 0.25}, Emission: [3]float32{2, 1, 0}, Metalness: 1}
	model.Parts[0].Material = glowing
	if got := readBack(t, string(written(t, model))); !got.Unlit || got.Color != [4]float32{1, 0.5, 0.25, 0.25} || got.Metalness != 0 {
		t.Errorf("got %+v", got)
	}

	texel := func(levels ...uint8) *mesh.Texture {
		return mesh.NewTexture(mesh.NewImage(&image.NRGBA{Pix: levels, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
	}
	glowing.Color, glowing.Emission = [4]float32{1, 1, 1, 1}, [3]float32{1, 1, 1}
	glowing.ColorMap, glowing.EmissionMap = texel(0, 0, 90, 77), texel(200, 50, 0, 255)
	got := readBack(t, string(written(t, model)))
	if shown := got.ColorMap.Image.Pixels.NRGBAAt(0, 0); shown != (color.NRGBA{200, 50, 90, 77}) || got.Color != glowing.Color {
		t.Errorf("the map shows %v, times %v", shown, got.Color)
	}
}

func TestLayersAreReadWithTheirDefaultsAndWrittenBack(t *testing.T) {
	for extensions, want := range map[string]mesh.Layers{
		`"KHR_materials_transmission": {"transmissionFactor": 0.5}, "KHR_materials_ior": {"ior": 1.25}`: {Transmission: 0.5, IOR: 1.25},
		`"KHR_materials_volume": {"thicknessFactor": 2, "attenuationDistance": 3}`:                      {Thickness: 2, AttenuationDistance: 3, AttenuationColor: [3]float32{1, 1, 1}},
		`"KHR_materials_volume": {"attenuationDistance": 1.7e308}, "KHR_materials_ior": {"ior": 0}`:     {IOR: maxIOR},
		`"KHR_materials_specular": {"specularFactor": 0}`:                                               {HasSpecular: true, SpecularColor: [3]float32{1, 1, 1}},
		`"KHR_materials_specular": {"specularColorFactor": [2, 0, 0]}`:                                  {HasSpecular: true, Specular: 1, SpecularColor: [3]float32{2, 0, 0}},
		`"KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.25}`:           {Clearcoat: 1, ClearcoatRoughness: 0.25},
		`"KHR_materials_sheen": {"sheenColorFactor": [1, 0, 0], "sheenRoughnessFactor": 0.5}`:           {SheenColor: [3]float32{1, 0, 0}, SheenRoughness: 0.5},
	} {
		model := texturedArch()
		model.Parts[0].Material = readBack(t, changed(`"mode": 5`, `"mode": 5, "material": 0`, `"scenes"`, `"materials": [{"extensions": {`+extensions+`}}], "scenes"`))
		if got, again := model.Parts[0].Material.Layers, readBack(t, string(written(t, model))).Layers; got != want || again != want {
			t.Errorf("%s is read as %+v, and comes back as %+v", extensions, got, again)
		}
	}
}

func TestEachLayerMapIsWrittenUnderItsOwnName(t *testing.T) {
	for i, name := range strings.Fields("transmission thickness specular specularColor clearcoat clearcoatRoughness clearcoatNormal sheenColor sheenRoughness") {
		model := texturedArch()
		*model.Parts[0].Material.Layers.Maps()[i] = model.Parts[0].Material.ColorMap
		glb := string(written(t, model))
		if !strings.Contains(glb, `"`+name+`Texture"`) || *readBack(t, glb).Layers.Maps()[i] == nil {
			t.Errorf("the %s map is lost", name)
		}
	}
}
