package gpushared

import (
	"image"
	"math/bits"

	"golang.org/x/image/draw"

	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/bcn"
)

// UploadImage uploads a tightly packed image with its mipmaps.
func (d *Device) UploadImage(pixels *image.NRGBA, format wgpu.Format) wgpu.Texture {
	texture := d.mipmapped(pixels.Rect.Size(), 0, format)
	d.writeMips(texture, 0, pixels)
	return texture
}

// LayerSize returns the size that suits the layers of an array whose largest image has a given size.
func (d *Device) LayerSize(largest image.Point) image.Point {
	if d.Software {
		return image.Pt(powerOfTwo(largest.X), powerOfTwo(largest.Y))
	}
	return largest
}

// UploadLayers uploads images as the layers of one texture, scaled to its size. It asks for them one at a time.
func (d *Device) UploadLayers(size image.Point, count int, pixels func(layer int) *image.NRGBA) wgpu.Texture {
	texture := d.mipmapped(size, count, wgpu.RGBA8)
	for i := range count {
		layer := pixels(i)
		if layer.Rect.Size() != size {
			// Read as RGBA, the channels are scaled one by one, and colour under zero alpha survives.
			scaled := image.NewRGBA(image.Rectangle{Max: size})
			draw.BiLinear.Scale(scaled, scaled.Rect, (*image.RGBA)(layer), layer.Rect, draw.Src, nil)
			layer = (*image.NRGBA)(scaled)
		}
		d.writeMips(texture, i, layer)
	}
	return texture
}

// powerOfTwo rounds a side up, to at least two. A software driver compiles a shader again, in the middle of
// a frame, for a texture that differs from the warm-up one in having mipmaps or such sides.
func powerOfTwo(side int) int { return max(1<<bits.Len(uint(side-1)), 2) }

func (d *Device) mipmapped(size image.Point, layers int, format wgpu.Format) wgpu.Texture {
	return d.NewTexture(wgpu.TextureSpec{
		Width: size.X, Height: size.Y, Layers: layers, Mips: bits.Len(uint(max(size.X, size.Y))),
		Format: format, Usage: wgpu.Sampled | wgpu.Uploaded,
	})
}

var compressors = map[wgpu.Format]func(*image.NRGBA) []byte{wgpu.BC5: bcn.BC5, wgpu.BC7: bcn.BC7, wgpu.BC7SRGB: bcn.BC7}

func (d *Device) writeMips(texture wgpu.Texture, layer int, pixels *image.NRGBA) {
	for mip := range texture.Mips {
		rows, data := wgpu.Rows{Mip: mip, Layer: layer, Count: pixels.Rect.Dy()}, pixels.Pix
		if compress := compressors[texture.Format]; compress != nil {
			rows.Count, data = (rows.Count+bcn.Side-1)/bcn.Side, compress(pixels)
		}
		d.WriteTexture(texture, rows, data)
		pixels = imagefile.Halve(pixels, texture.Format == wgpu.RGBA8SRGB || texture.Format == wgpu.BC7SRGB)
	}
}
