package imagefile

import (
	"image"
	"image/color"
	"slices"
)

// Bleed returns a copy in which each wholly transparent texel has the colour of those near it, so that filtering
// brings no dark rim from what cannot be seen. An image with nothing to fill is returned as it is.
func Bleed(pixels *image.NRGBA) *image.NRGBA {
	hidden, shown := false, false
	for i := 3; i < len(pixels.Pix); i += 4 {
		hidden, shown = hidden || pixels.Pix[i] == 0, shown || pixels.Pix[i] > 0
	}
	if !hidden || !shown {
		return pixels
	}
	size := pixels.Rect.Size()
	coarse := image.NewNRGBA(image.Rect(0, 0, (size.X+1)/2, (size.Y+1)/2))
	for y := range coarse.Rect.Dy() {
		for x := range coarse.Rect.Dx() {
			coarse.SetNRGBA(x, y, meanShown(pixels, image.Rect(2*x, 2*y, 2*x+2, 2*y+2)))
		}
	}
	coarse = Bleed(coarse)
	filled := &image.NRGBA{Pix: slices.Clone(pixels.Pix), Stride: pixels.Stride, Rect: pixels.Rect}
	for y := range size.Y {
		for x := range size.X {
			if pixels.NRGBAAt(x, y).A > 0 {
				continue
			}
			near := meanShown(pixels, image.Rect(x-1, y-1, x+2, y+2))
			if near.A == 0 {
				near = coarse.NRGBAAt(x/2, y/2)
			}
			near.A = 0
			filled.SetNRGBA(x, y, near)
		}
	}
	return filled
}

// meanShown returns the mean colour of an area, weighted by alpha. It is opaque unless the whole area is transparent.
func meanShown(pixels *image.NRGBA, area image.Rectangle) color.NRGBA {
	var r, g, b, weight int
	area = area.Intersect(pixels.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for at := pixels.PixOffset(area.Min.X, y); at < pixels.PixOffset(area.Max.X, y); at += 4 {
			texel := pixels.Pix[at : at+4]
			a := int(texel[3])
			r, g, b, weight = r+a*int(texel[0]), g+a*int(texel[1]), b+a*int(texel[2]), weight+a
		}
	}
	if weight == 0 {
		return color.NRGBA{}
	}
	return color.NRGBA{R: uint8(r / weight), G: uint8(g / weight), B: uint8(b / weight), A: 255}
}

// Coverage returns a copy whose alpha is the share of each texel in which the alpha reaches a cutoff. The mean of
// such shares is a share too, so every mip level of it covers as much as the first.
func Coverage(pixels *image.NRGBA, cutoff float32) *image.NRGBA {
	covered := &image.NRGBA{Pix: slices.Clone(pixels.Pix), Stride: pixels.Stride, Rect: pixels.Rect}
	size := pixels.Rect.Size()
	alpha := func(x, y int) float32 {
		return float32(pixels.Pix[min(max(y, 0), size.Y-1)*pixels.Stride+4*min(max(x, 0), size.X-1)+3]) / 255
	}
	for y := range size.Y {
		for x := range size.X {
			own, around := alpha(x, y), [4]float32{alpha(x-1, y), alpha(x+1, y), alpha(x, y-1), alpha(x, y+1)}
			// The edge crosses the texel only on the way to a neighbour on the other side of the cutoff.
			var share float32
			if low, high := min(slices.Min(around[:]), own), max(slices.Max(around[:]), own); own >= cutoff {
				share = min(0.5+(own-cutoff+1e-6)/max(own-low, 1e-6), 1)
			} else {
				share = max(0.5-(cutoff-own)/max(high-own, 1e-6), 0)
			}
			covered.Pix[y*covered.Stride+4*x+3] = uint8(share*255 + 0.5)
		}
	}
	return covered
}
