package gpushared

import (
	"image"
	"math"
	"math/bits"
	"sync"

	"golang.org/x/image/draw"

	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/viewport/internal/wgpu"
)

// maxLayerSide bounds the size that the pictures of one array are brought to.
const maxLayerSide = 2048

// UploadImage uploads a tightly packed image with its mipmaps.
func (d *Device) UploadImage(pixels *image.NRGBA, format wgpu.Format) wgpu.Texture {
	texture := d.mipmapped(pixels.Rect.Size(), 0, format)
	d.writeMips(texture, 0, pixels)
	return texture
}

// UploadLayers uploads images as the layers of one texture, scaled to the size of the largest.
func (d *Device) UploadLayers(layers []*image.NRGBA) wgpu.Texture {
	var size image.Point
	for _, layer := range layers {
		size = image.Pt(max(size.X, min(layer.Rect.Dx(), maxLayerSide)), max(size.Y, min(layer.Rect.Dy(), maxLayerSide)))
	}
	if d.Software {
		size = image.Pt(powerOfTwo(size.X), powerOfTwo(size.Y))
	}
	texture := d.mipmapped(size, len(layers), wgpu.RGBA8)
	for i, layer := range layers {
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

func (d *Device) writeMips(texture wgpu.Texture, layer int, pixels *image.NRGBA) {
	for mip := range texture.Mips {
		d.WriteTexture(texture, wgpu.Rows{Mip: mip, Layer: layer, Count: pixels.Rect.Dy()}, pixels.Pix)
		pixels = halved(pixels, texture.Format == wgpu.RGBA8SRGB)
	}
}

// srgbTables holds 12-bit linear values, so that mip levels are averaged in integers.
type srgbTables struct {
	decode [256]uint16
	encode [1 << 12]uint8
}

var mipTables = sync.OnceValue(func() *srgbTables {
	tables := new(srgbTables)
	for level := range tables.decode {
		tables.decode[level] = uint16(math.Round(srgb.FromByte(uint8(level)) * float64(len(tables.encode)-1)))
	}
	level := 0
	for light := range tables.encode {
		for level < 255 && int(tables.decode[level])+int(tables.decode[level+1]) < 2*light {
			level++
		}
		tables.encode[light] = uint8(level)
	}
	return tables
})

// halved averages each two by two texels. Colours are averaged as light, so fine detail does not darken from afar.
func halved(from *image.NRGBA, isSRGB bool) *image.NRGBA {
	width, height, tables := from.Rect.Dx(), from.Rect.Dy(), mipTables()
	to := image.NewNRGBA(image.Rect(0, 0, max(width/2, 1), max(height/2, 1)))
	right, down := 4*min(width-1, 1), from.Stride*min(height-1, 1)
	for y := range to.Rect.Dy() {
		row := to.Pix[y*to.Stride:][:to.Stride]
		for i := range row {
			at := 2*y*from.Stride + i/4*8 + i%4
			a, b, c, d := from.Pix[at], from.Pix[at+right], from.Pix[at+down], from.Pix[at+down+right]
			if isSRGB && i%4 < 3 {
				row[i] = tables.encode[(tables.decode[a]+tables.decode[b]+tables.decode[c]+tables.decode[d]+2)/4]
			} else {
				row[i] = uint8((int(a) + int(b) + int(c) + int(d) + 2) / 4)
			}
		}
	}
	return to
}
