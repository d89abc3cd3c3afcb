package export

import (
	"image"
	"slices"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/presentation"
)

type textureKey struct {
	path string
	// metallic asks for a roughness map whose blue, which glTF reads as metalness, is full.
	metallic bool
}

type imageTexture struct {
	texture     *mesh.Texture
	transparent bool
}

// addMaps gives a material the image of a record, with the maps that go with it.
func (e *exporter) addMaps(material *mesh.Material, look *presentation.Material) {
	color := e.texture(textureKey{path: look.Maps.Color.Path})
	if material.ColorMap = color.texture; color.transparent {
		material.Alpha, material.AlphaCutoff = mesh.Mask, 0.5
	}
	material.MetalRoughMap = e.texture(textureKey{look.Maps.Roughness.Path, look.Metalness > 0}).texture
	material.NormalMap, material.NormalScale = e.texture(textureKey{path: look.Maps.Normal.Path}).texture, 1
	material.OcclusionMap, material.Occlusion = e.texture(textureKey{path: look.Maps.Occlusion.Path}).texture, 1
}

func (e *exporter) texture(key textureKey) imageTexture {
	made, known := e.textures[key]
	if known || key.path == "" {
		return made
	}
	picture, err := e.assets.Image(key.path)
	var pixels *image.NRGBA
	if err == nil {
		pixels, err = e.images.decode(picture)
	}
	if err != nil {
		e.omit(key.path + " is left out: " + err.Error())
		e.textures[key] = made
		return made
	}
	if key.metallic {
		packed := &image.NRGBA{Pix: slices.Clone(pixels.Pix), Stride: pixels.Stride, Rect: pixels.Rect}
		for texel := range slices.Chunk(packed.Pix, 4) {
			texel[2] = 255
		}
		picture = mesh.NewImage(packed)
	} else if info, _ := imagefile.Check(picture.Encoded); info.Orientation == (imagefile.Orientation{}) {
		// A file that is upright already goes in as it is.
		picture = &mesh.Image{Hash: picture.Hash, Encoded: picture.Encoded}
	}
	e.textures[key] = imageTexture{mesh.NewTexture(picture), !pixels.Opaque()}
	return e.textures[key]
}
