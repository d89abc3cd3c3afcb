package gpuassets

import (
	"math"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// layerValues is layers.wgsl's LayerValues.
type layerValues struct {
	absorption                                                       [3]float32
	thickness                                                        float32
	specularColor                                                    [3]float32
	specular                                                         float32
	sheenColor                                                       [3]float32
	sheenRoughness                                                   float32
	transmission, ior, coat, coatRoughness, coatNormalScale, _, _, _ float32
	maps                                                             [mesh.LayerMaps]layerMap
}

// layerMap is layers.wgsl's LayerMap.
type layerMap struct {
	u       [3]float32
	uvSet   float32
	v       [3]float32
	layer   int32
	wrap    [2]uint32
	nearest uint32
	_       uint32
}

// addLayers binds a material's further maps as one array, since a shader may have only 16 textures.
func (s *Store) addLayers(g *Geometry, l *mesh.Layers, model string) layerValues {
	values := layerValues{
		thickness: l.Thickness, specularColor: [3]float32{1, 1, 1}, specular: 1, sheenColor: l.SheenColor, sheenRoughness: l.SheenRoughness,
		transmission: l.Transmission, ior: l.RefractiveIndex(), coat: l.Clearcoat, coatRoughness: l.ClearcoatRoughness,
	}
	if l.HasSpecular {
		values.specular, values.specularColor = l.Specular, l.SpecularColor
	}
	if l.ClearcoatNormalMap != nil {
		values.coatNormalScale = l.ClearcoatNormalScale
	}
	for i := 0; l.AttenuationDistance > 0 && i < 3; i++ {
		values.absorption[i] = -float32(math.Log(max(float64(l.AttenuationColor[i]), 1e-6))) / max(l.AttenuationDistance, 1e-9)
	}
	features := shader.Transmissive.If(l.Transmission > 0) | shader.Clearcoat.If(l.Clearcoat > 0) | shader.Sheen.If(l.SheenColor != [3]float32{}) |
		shader.Specular.If(l.HasSpecular || values.ior != mesh.DefaultIOR)
	g.Features |= features

	var images []layer
	for i, field := range l.Maps() {
		t := *field
		if values.maps[i].layer = -1; t == nil {
			continue
		}
		at := slices.IndexFunc(images, func(known layer) bool { return known.Hash == t.Image.Hash })
		if at < 0 {
			at, images = len(images), append(images, layer{Image: t.Image, name: "a map of " + model})
		}
		values.maps[i] = layerMap{u: t.Transform[0], uvSet: float32(t.UVSet), v: t.Transform[1], layer: int32(at), wrap: [2]uint32{uint32(t.WrapU), uint32(t.WrapV)}}
		if t.Nearest {
			values.maps[i].nearest = 1
		}
	}
	if features == 0 || images == nil {
		g.Material.add(s.gpu.WhiteLayers.View)
		return values
	}
	g.Features |= shader.ColorMap | shader.LayerMaps
	g.Material.addTexture(s.textures.acquire(wgpu.RGBA8, true, images...), s.gpu.WhiteLayers.View)
	return values
}
