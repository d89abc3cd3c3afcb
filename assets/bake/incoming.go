package bake

import (
	"math"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/world/surface"
)

// setIncoming gives a recipe the material's own values at a point, after its tint and maps.
func setIncoming(in *surface.Inputs, material *mesh.Material, at *mesh.Vertex) {
	color, emission, metalRough := sampleSRGB(material.ColorMap, at), sampleSRGB(material.EmissionMap, at), sample(material.MetalRoughMap, at)
	for i := range in.Color {
		in.Color[i] = material.Color[i] * at.Color[i] * color[i]
		in.Emission[i] = material.Emission[i] * emission[i]
	}
	in.Roughness, in.Metalness, in.Alpha = material.Roughness*metalRough[1], material.Metalness*metalRough[2], 1
	in.VertexColor, in.Occlusion = [3]float32(at.Color[:]), 1+(sample(material.OcclusionMap, at)[0]-1)*material.Occlusion
	if material.Alpha != mesh.Opaque {
		in.Alpha = material.Color[3] * at.Color[3] * color[3]
	}
}

func sampleSRGB(texture *mesh.Texture, at *mesh.Vertex) [4]float32 {
	if texture == nil {
		return white
	}
	return filter(texture, at, true)
}

func sample(texture *mesh.Texture, at *mesh.Vertex) [4]float32 {
	if texture == nil {
		return white
	}
	return filter(texture, at, false)
}

// filter reads a texture bilinearly, decoding an sRGB one first.
func filter(texture *mesh.Texture, at *mesh.Vertex, isSRGB bool) (texel [4]float32) {
	pixels, uv := texture.Image.Pixels, at.UV[texture.UVSet]
	columns, across := taps(texture.Transform[0], uv, pixels.Rect.Dx(), texture.WrapU, texture.Nearest)
	rows, down := taps(texture.Transform[1], uv, pixels.Rect.Dy(), texture.WrapV, texture.Nearest)
	for j, row := range rows {
		for i, column := range columns {
			stored, weight := pixels.Pix[row*pixels.Stride+column*4:], across[i]*down[j]
			for c, level := range stored[:3] {
				if isSRGB {
					texel[c] += weight * float32(srgb.FromByte(level))
				} else {
					texel[c] += weight * (float32(level) / 255)
				}
			}
			texel[3] += weight * float32(stored[3]) / 255
		}
	}
	return texel
}

// taps returns the two texels on either side of a coordinate along one axis, and their weights.
func taps(transform [3]float32, uv [2]float32, size int, mode mesh.Wrap, nearest bool) (texels [2]int, weights [2]float32) {
	const farthest = 1 << 30
	position := float64(transform[0]*uv[0]+transform[1]*uv[1]+transform[2])*float64(size) - 0.5
	if !(math.Abs(position) < farthest) {
		position = 0
	}
	if nearest {
		position = math.Round(position)
	}
	first := math.Floor(position)
	for i := range texels {
		switch at := int(first) + i; mode {
		case mesh.Repeat:
			texels[i] = wrap(at, size)
		case mesh.Clamp:
			texels[i] = min(max(at, 0), size-1)
		case mesh.Mirror:
			texels[i] = min(wrap(at, 2*size), 2*size-1-wrap(at, 2*size))
		}
	}
	return texels, [2]float32{float32(1 - position + first), float32(position - first)}
}
