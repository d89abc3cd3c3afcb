package imagefile

import (
	"image"
	"math"
	"sync"

	"github.com/atelier/atelier/internal/srgb"
)

// srgbTables holds 12-bit linear values, so that texels are averaged in integers.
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

// Halve returns the next mip level. sRGB colours are averaged as light, so fine detail does not darken from afar.
func Halve(from *image.NRGBA, isSRGB bool) *image.NRGBA {
	width, height, tables := from.Rect.Dx(), from.Rect.Dy(), mipTables()
	to := image.NewNRGBA(image.Rect(0, 0, max(width/2, 1), max(height/2, 1)))
	right, down := 4*min(width-1, 1), from.Stride*min(height-1, 1)
	for y := range to.Rect.Dy() {
		row, upper, lower := to.Pix[y*to.Stride:], from.Pix[2*y*from.Stride:], from.Pix[2*y*from.Stride+down:]
		for x := range to.Rect.Dx() {
			a, b := (*[4]uint8)(upper[8*x:]), (*[4]uint8)(upper[8*x+right:])
			c, d := (*[4]uint8)(lower[8*x:]), (*[4]uint8)(lower[8*x+right:])
			texel := (*[4]uint8)(row[4*x:])
			for i := range texel {
				if isSRGB && i < 3 {
					texel[i] = tables.encode[(tables.decode[a[i]]+tables.decode[b[i]]+tables.decode[c[i]]+tables.decode[d[i]]+2)/4]
				} else {
					texel[i] = uint8((uint(a[i]) + uint(b[i]) + uint(c[i]) + uint(d[i]) + 2) / 4)
				}
			}
		}
	}
	return to
}

// Reduce returns the first mip level with no side longer than maxSide.
func Reduce(pixels *image.NRGBA, maxSide int, isSRGB bool) *image.NRGBA {
	for max(pixels.Rect.Dx(), pixels.Rect.Dy()) > maxSide {
		pixels = Halve(pixels, isSRGB)
	}
	return pixels
}
