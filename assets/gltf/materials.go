package gltf

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/diag"
)

const (
	noMaterial  = -1
	maxEmission = 1000
)

var (
	alphaModes = map[string]mesh.AlphaMode{"MASK": mesh.Mask, "BLEND": mesh.Blend}
	wraps      = map[int]mesh.Wrap{wrapClamp: mesh.Clamp, wrapMirror: mesh.Mirror}
	minFilters = map[int]minFilter{
		filterNearest: {true, mesh.NoMips}, filterLinear: {false, mesh.NoMips},
		filterNearestMipNearest: {true, mesh.NearestMip}, filterLinearMipNearest: {false, mesh.NearestMip},
		filterNearestMipLinear: {true, mesh.BlendMips}, filterLinearMipLinear: {false, mesh.BlendMips},
	}
)

type minFilter struct {
	nearest bool
	mipmaps mesh.MipMode
}

type materialKey struct {
	index int
	// unlit is set for points and lines without normals, which glTF draws with no lighting.
	unlit bool
}

func (r *reader) material(key materialKey) (*mesh.Material, error) {
	return r.materials.get(key, func() (_ *mesh.Material, err error) {
		stored := &material{}
		if key.index != noMaterial {
			if stored, _, err = entry(r.doc.Materials, "materials", key.index); err != nil {
				return nil, err
			}
		}
		surface := stored.factors()
		textures := surface.AllMaps()
		for i, use := range stored.maps() {
			if *use == nil {
				continue
			}
			if *textures[i], err = r.texture(**use); err != nil {
				return nil, err
			}
		}
		if surface.Unlit {
			// The rest is a fallback for readers without the extension. Its images were read so that they are copied too.
			surface.Emission, surface.EmissionMap, surface.MetalRoughMap, surface.NormalMap, surface.OcclusionMap = [3]float32{}, nil, nil, nil, nil
			surface.Layers = mesh.Layers{}
		}
		surface.Unlit = surface.Unlit || key.unlit
		return surface, nil
	})
}

func (m *material) factors() *mesh.Material {
	surface := mesh.DefaultMaterial()
	surface.Name, surface.DoubleSided, surface.Unlit = m.Name, m.DoubleSided, m.Extensions.Unlit != nil
	surface.Layers = m.Extensions.layers()
	surface.Alpha, surface.AlphaCutoff = alphaModes[m.AlphaMode], valueOr(m.AlphaCutoff, surface.AlphaCutoff)
	surface.Roughness = saturate(valueOr(m.PBR.Roughness, surface.Roughness))
	surface.Metalness = saturate(valueOr(m.PBR.Metalness, surface.Metalness))
	for i, value := range valueOr(m.PBR.Color, surface.Color) {
		surface.Color[i] = saturate(value)
	}
	for i, value := range m.Emission {
		surface.Emission[i] = saturate(value) * mgl32.Clamp(valueOr(m.Extensions.Emissive.Strength, 1), 0, maxEmission)
	}
	if m.NormalMap != nil {
		surface.NormalScale = valueOr(m.NormalMap.Scale, 1)
	}
	if m.OcclusionMap != nil {
		surface.Occlusion = saturate(valueOr(m.OcclusionMap.Strength, 1))
	}
	return surface
}

func saturate(value float32) float32 { return mgl32.Clamp(value, 0, 1) }

// texture returns nil for one whose image cannot be read, since the model is still worth having.
func (r *reader) texture(use textureUse) (*mesh.Texture, error) {
	stored, path, err := entry(r.doc.Textures, "textures", use.Index)
	if err != nil {
		return nil, err
	}
	source := cmp.Or(stored.Source, stored.Extensions.WebP.Source)
	if source == nil && stored.Extensions.KTX2 != nil {
		return nil, diag.Problem{
			Path: path, Message: "it has only a KTX2 image (" + extensionKTX2 + "), which Atelier does not read",
			Suggestion: "export it again with PNG, JPEG or WebP textures: in gltfpack leave out -tc, and in glTF Transform the etc1s or uastc step",
		}
	}
	if source == nil {
		r.loseTexture(path, errors.New("it has no PNG, JPEG or WebP image"))
		return nil, nil
	}
	picture, err := r.images.get(*source, func() (*mesh.Image, error) { return r.image(*source) })
	if picture == nil || err != nil {
		return nil, err
	}
	sampled := mesh.NewTexture(picture)
	sampled.UVSet = use.UVSet
	if moved := use.Extensions.Transform; moved != nil {
		sampled.UVSet, sampled.Transform = valueOr(moved.UVSet, use.UVSet), moved.matrix()
	}
	if sampled.UVSet > 1 {
		r.warn("%s is left out: only the first two UV sets are read", path)
		return nil, nil
	}
	if stored.Sampler != nil {
		how, _, err := entry(r.doc.Samplers, "samplers", *stored.Sampler)
		if err != nil {
			return nil, err
		}
		sampled.WrapU, sampled.WrapV, sampled.Nearest = wraps[how.WrapS], wraps[how.WrapT], how.MagFilter == filterNearest
		sampled.MinNearest, sampled.Mipmaps = minFilters[how.MinFilter].nearest, minFilters[how.MinFilter].mipmaps
	}
	return sampled, nil
}

func (t textureTransform) matrix() [2][3]float32 {
	scale := valueOr(t.Scale, [2]float32{1, 1})
	sin, cos := float32(math.Sin(t.Rotation)), float32(math.Cos(t.Rotation))
	return [2][3]float32{
		{cos * scale[0], sin * scale[1], t.Offset[0]},
		{-sin * scale[0], cos * scale[1], t.Offset[1]},
	}
}
