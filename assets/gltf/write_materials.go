package gltf

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
)

type sampledImage struct {
	image int
	how   sampler
}

func (w *writer) material(surface mesh.Material) (int, error) {
	stored := material{Name: surface.Name, DoubleSided: surface.DoubleSided, AlphaMode: keyOf(alphaModes, surface.Alpha)}
	stored.PBR.Color, stored.PBR.Roughness, stored.PBR.Metalness = &surface.Color, &surface.Roughness, &surface.Metalness
	if surface.Alpha == mesh.Mask {
		stored.AlphaCutoff = &surface.AlphaCutoff
	}
	strength := max(slices.Max(surface.Emission[:]), 1)
	for i, value := range surface.Emission {
		stored.Emission[i] = value / strength
	}
	switch {
	case surface.Unlit:
		stored.Extensions.Unlit = &struct{}{}
		w.uses(extensionUnlit)
	case strength > 1:
		stored.Extensions.Emissive.Strength = &strength
		w.uses(extensionEmissive)
	}
	uses := stored.maps()
	for i, texture := range surface.AllMaps() {
		if *texture == nil {
			continue
		}
		use, err := w.texture(**texture)
		if err != nil {
			return 0, err
		}
		*uses[i] = &use
	}
	w.layers(&stored.Extensions, surface.Layers)
	if stored.NormalMap != nil {
		stored.NormalMap.Scale = &surface.NormalScale
	}
	if stored.OcclusionMap != nil {
		stored.OcclusionMap.Strength = &surface.Occlusion
	}
	return add(&w.doc.Materials, stored), nil
}

func (w *writer) texture(sampled mesh.Texture) (textureUse, error) {
	source, err := w.images.get(sampled.Image.Hash, func() (int, error) { return w.image(sampled.Image) })
	if err != nil {
		return textureUse{}, err
	}
	how := sampler{WrapS: keyOf(wraps, sampled.WrapU), WrapT: keyOf(wraps, sampled.WrapV)}
	how.MagFilter, how.MinFilter = filterLinear, keyOf(minFilters, minFilter{sampled.MinNearest, sampled.Mipmaps})
	if sampled.Nearest {
		how.MagFilter = filterNearest
	}
	use := textureUse{UVSet: sampled.UVSet, Index: w.textures.once(sampledImage{source, how}, func() int {
		return add(&w.doc.Textures, texture{Source: &source, Sampler: new(add(&w.doc.Samplers, how))})
	})}
	if sampled.Transform != mesh.NewTexture(nil).Transform {
		use.Extensions.Transform = transformOf(sampled.Transform)
		w.uses(extensionTransform)
	}
	return use, nil
}

// image embeds a picture as it was read, if glTF allows that kind, and otherwise as a PNG.
func (w *writer) image(picture *mesh.Image) (int, error) {
	data := picture.Encoded
	_, kind, _ := image.DecodeConfig(bytes.NewReader(data))
	if kind != "png" && kind != "jpeg" || picture.Oriented {
		pixels, err := picture.Decode()
		if err != nil {
			return 0, err
		}
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, pixels); err != nil {
			return 0, err
		}
		data, kind = encoded.Bytes(), "png"
	}
	return add(&w.doc.Images, imageSource{MimeType: "image/" + kind, BufferView: new(w.view(data, 0))}), nil
}

// transformOf is the inverse of textureTransform.matrix.
func transformOf(matrix [2][3]float32) *textureTransform {
	rotation := math.Atan2(-float64(matrix[1][0]), float64(matrix[0][0]))
	sin, cos := float32(math.Sin(rotation)), float32(math.Cos(rotation))
	return &textureTransform{
		Offset:   [2]float32{matrix[0][2], matrix[1][2]},
		Rotation: rotation,
		Scale:    &[2]float32{cos*matrix[0][0] - sin*matrix[1][0], sin*matrix[0][1] + cos*matrix[1][1]},
	}
}

// keyOf reads one of the reader's tables backwards. A value that is not in it is glTF's default, which is left out.
func keyOf[K, V comparable](table map[K]V, wanted V) K {
	for key, value := range table {
		if value == wanted {
			return key
		}
	}
	var omitted K
	return omitted
}
