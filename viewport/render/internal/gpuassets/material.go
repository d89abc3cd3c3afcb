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
	metalFloor                         float32
	transforms                         [gpushared.MaterialMaps][2][4]float32
	layers                             layerValues
}

// alphaIsCoverage is the cutoff of a mask whose map's alpha is coverage.
const alphaIsCoverage = -1

var white = texel(255, 255, 255)

func texel(r, g, b uint8) *mesh.Image {
	return mesh.NewImage(&image.NRGBA{Pix: []byte{r, g, b, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
}

var addressModes = [...]wgpu.AddressMode{mesh.Repeat: wgpu.Repeat, mesh.Clamp: wgpu.ClampToEdge, mesh.Mirror: wgpu.MirrorRepeat}

func (s *Store) samplerFor(t *mesh.Texture) wgpu.SamplerSpec {
	return wgpu.SamplerSpec{
		U: addressModes[t.WrapU], V: addressModes[t.WrapV], Nearest: t.Nearest, MinNearest: t.MinNearest,
		BlendMips: t.Mipmaps == mesh.BlendMips, NoMips: t.Mipmaps == mesh.NoMips, Anisotropy: s.gpu.Anisotropy(),
	}
}

// setMaterial gives a geometry a material. With onlyRoughness, its metallic-roughness map leaves the metalness alone.
func (s *Store) setMaterial(g *Geometry, m *mesh.Material, model string, onlyRoughness bool) {
	values := imported{color: m.Color, emission: m.Emission, occlusion: m.Occlusion, alphaFloor: 1}
	switch m.Alpha {
	case mesh.Mask:
		values.cutoff = m.AlphaCutoff
	case mesh.Blend:
		values.alphaFloor = 0
	case mesh.Opaque:
	}
	if onlyRoughness {
		values.metalFloor = 1
	}
	if m.NormalMap != nil {
		values.normalScale = m.NormalScale
	}
	// The maps are in the order of Material.Maps.
	maps := [gpushared.MaterialMaps]struct {
		name    string
		format  wgpu.Format
		standIn wgpu.View
	}{
		{"colour", wgpu.BC7SRGB, s.gpu.White.View},
		{"metallic-roughness", wgpu.BC7, s.gpu.White.View},
		{"normal", wgpu.BC5, s.flatNormal.View},
		{"occlusion", wgpu.BC7, s.gpu.White.View},
		{"emission", wgpu.BC7SRGB, s.gpu.Black.View},
	}
	uniform := s.gpu.NewBuffer(wgpu.Uniform, len(wgpu.BytesOf(&values)))
	g.Material = s.newBinding(gpushared.MaterialGroup)
	g.Material.add(uniform)
	g.releases = append(g.releases, uniform.Release, g.Material.free)
	for i, field := range m.Maps() {
		texture := *field
		if texture == nil {
			g.Material.add(s.gpu.White.View, s.gpu.Anisotropic)
			continue
		}
		g.Features |= shader.ColorMap | shader.AllMaps.If(i > 0)
		for row, coefficients := range texture.Transform {
			values.transforms[i][row] = [4]float32{coefficients[0], coefficients[1], coefficients[2], float32(texture.UVSet)}
		}
		source := layer{Image: texture.Image, name: "the " + maps[i].name + " map of " + model}
		if i == 0 {
			if source.alpha = alphaUseOf(m, g.Source); source.alpha.cutoff > 0 {
				values.color[3], values.cutoff = 1, alphaIsCoverage
			}
		}
		g.Material.addTexture(s.textures.acquire(s.formatFor(texture, maps[i].format), false, source), maps[i].standIn)
		spec := s.samplerFor(texture)
		if g.Sway > 0 {
			// A crown has many layers of slanted leaves, in which nobody would see the difference.
			spec.Anisotropy = 1
		}
		sampler, _ := share(g, &s.samplers, spec, func() (wgpu.Sampler, error) { return s.gpu.NewSampler(spec), nil })
		g.Material.add(sampler)
	}
	g.Clear = m.Layers.Transmission >= 0.5
	values.layers = s.addLayers(g, &m.Layers, model)
	if g.targets.Size > 0 {
		g.Features |= shader.Morphed
		g.Material.add(g.targets)
	} else {
		g.Material.add(s.gpu.NoBuffer)
	}
	s.gpu.Write(uniform, 0, wgpu.BytesOf(&values))
	g.Features |= shader.Model | shader.Masked.If(m.Alpha == mesh.Mask) | shader.Blended.If(m.Alpha == mesh.Blend) |
		shader.TwoSided.If(m.DoubleSided && !g.Features.Has(shader.Stroke)) | shader.Unlit.If(m.Unlit)
}
