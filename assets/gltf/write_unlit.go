package gltf

import (
	"image"
	"image/color"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/internal/srgb"
)

// unlit restates an unlit material for KHR_materials_unlit, which shows the base colour alone: the emission is
// added to that. The other factors are those that suit a reader without the extension.
func unlit(surface mesh.Material) (mesh.Material, error) {
	flat := surface
	flat.Emission, flat.Metalness, flat.Roughness, flat.Layers = [3]float32{}, 0, 0.9, mesh.Layers{}
	flat.MetalRoughMap, flat.NormalMap, flat.OcclusionMap, flat.EmissionMap = nil, nil, nil, nil
	switch {
	case surface.Emission == [3]float32{}:
	case surface.ColorMap == nil && surface.EmissionMap == nil:
		shown := shownUnlit(&surface, white, white)
		copy(flat.Color[:], shown[:])
	case !surface.ColorMap.Aligned(surface.EmissionMap):
		// One texture cannot hold both.
	default:
		var err error
		flat.ColorMap, err = combinedMap(&surface)
		copy(flat.Color[:3], []float32{1, 1, 1})
		return flat, err
	}
	return flat, nil
}

var white = color.NRGBA{255, 255, 255, 255}

// shownUnlit returns colour plus emission, dimmed if need be to fit 0–1 and keep its hue.
func shownUnlit(surface *mesh.Material, base, glow color.NRGBA) (shown [3]float32) {
	bases, glows := [3]uint8{base.R, base.G, base.B}, [3]uint8{glow.R, glow.G, glow.B}
	for i := range shown {
		shown[i] = surface.Color[i]*float32(srgb.FromByte(bases[i])) + surface.Emission[i]*float32(srgb.FromByte(glows[i]))
	}
	peak := max(shown[0], shown[1], shown[2], 1)
	return [3]float32{shown[0] / peak, shown[1] / peak, shown[2] / peak}
}

func combinedMap(surface *mesh.Material) (*mesh.Texture, error) {
	var combined mesh.Texture
	var size image.Point
	var layers [2]*image.NRGBA
	for i, texture := range []*mesh.Texture{surface.EmissionMap, surface.ColorMap} {
		if texture == nil {
			continue
		}
		pixels, err := texture.Image.Decode()
		if err != nil {
			return nil, err
		}
		combined, layers[i], size = *texture, pixels, image.Pt(max(size.X, pixels.Rect.Dx()), max(size.Y, pixels.Rect.Dy()))
	}
	at := func(layer *image.NRGBA, x, y int) color.NRGBA {
		if layer == nil {
			return white
		}
		return layer.NRGBAAt(x*layer.Rect.Dx()/size.X, y*layer.Rect.Dy()/size.Y)
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			base := at(layers[1], x, y)
			shown := shownUnlit(surface, base, at(layers[0], x, y))
			pixels.SetNRGBA(x, y, color.NRGBA{srgb.ToByte(shown[0]), srgb.ToByte(shown[1]), srgb.ToByte(shown[2]), base.A})
		}
	}
	combined.Image = mesh.NewImage(pixels)
	return &combined, nil
}
