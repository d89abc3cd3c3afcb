package gpuassets

import (
	"image"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
)

// imported is material.wgsl's Imported.
type imported struct {
	color                              [4]float32
	emission                           [3]float32
	cutoff                             float32
	normalScale, occlusion, alphaFloor float32
	_                                  float32
	transforms                         [gpushared.MaterialMaps][2][4]float32
}

type textureKey struct {
	hash   string
	format wgpu.Format
}

func texel(r, g, b uint8) *mesh.Image {
	return mesh.NewImage(&image.NRGBA{Pix: []byte{r, g, b, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
}

var addressModes = [...]wgpu.AddressMode{mesh.Repeat: wgpu.Repeat, mesh.Clamp: wgpu.ClampToEdge, mesh.Mirror: wgpu.MirrorRepeat}

// setMaterial gives a geometry a model's material.
func (s *Store) setMaterial(g *Geometry, m *mesh.Material) {
	values := imported{color: m.Color, emission: m.Emission, occlusion: m.Occlusion, alphaFloor: 1}
	switch m.Alpha {
	case mesh.Mask:
		values.cutoff = m.AlphaCutoff
	case mesh.Blend:
		values.alphaFloor = 0
	case mesh.Opaque:
	}
	if m.NormalMap != nil {
		values.normalScale = m.NormalScale
	}
	maps := [gpushared.MaterialMaps]*mesh.Texture{m.ColorMap, m.MetalRoughMap, m.NormalMap, m.OcclusionMap, m.EmissionMap}
	formats := [gpushared.MaterialMaps]wgpu.Format{wgpu.RGBA8SRGB, wgpu.RGBA8, wgpu.RGBA8, wgpu.RGBA8, wgpu.RGBA8SRGB}
	resources := []wgpu.Resource{nil}
	for i, texture := range maps {
		if texture == nil {
			resources = append(resources, s.gpu.White.View, s.gpu.Repeating)
			continue
		}
		g.Features |= shader.ColorMap | shader.AllMaps.If(i > 0)
		for row, coefficients := range texture.Transform {
			values.transforms[i][row] = [4]float32{coefficients[0], coefficients[1], coefficients[2], float32(texture.UVSet)}
		}
		picture := share(g, &s.textures, textureKey{texture.Image.Hash, formats[i]}, func() wgpu.Texture {
			return s.gpu.UploadImage(texture.Image.Pixels, formats[i])
		})
		spec := wgpu.SamplerSpec{U: addressModes[texture.WrapU], V: addressModes[texture.WrapV], Nearest: texture.Nearest, BlendMips: true}
		resources = append(resources, picture.View, share(g, &s.samplers, spec, func() wgpu.Sampler { return s.gpu.NewSampler(spec) }))
	}
	uniform := s.gpu.Upload(wgpu.Uniform, wgpu.BytesOf(&values))
	resources[0] = uniform
	g.Material = s.gpu.Bind(gpushared.MaterialGroup, resources...)
	g.releases = append(g.releases, uniform.Release, g.Material.Release)
	g.Features |= shader.Model | shader.Masked.If(m.Alpha == mesh.Mask) | shader.Blended.If(m.Alpha == mesh.Blend) |
		shader.TwoSided.If(m.DoubleSided) | shader.Unlit.If(m.Unlit)
}
