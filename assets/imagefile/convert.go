package imagefile

import (
	"image"
	"image/color"
	"image/draw"
)

// toNRGBA converts what a decoder returns. Package draw would premultiply, and so lose the colour of clear
// pixels, which an opaque material shows; it is left only the types that have no alpha.
func toNRGBA(decoded image.Image, format string) *image.NRGBA {
	if ready, ok := decoded.(*image.NRGBA); ok {
		return ready
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	switch source := decoded.(type) {
	case *image.NRGBA64:
		for i := range pixels.Pix {
			pixels.Pix[i] = source.Pix[2*i]
		}
		return pixels
	case *Radiance:
		return fill(pixels, source.clipped)
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, entry := range source.Palette {
			palette[i] = color.NRGBAModel.Convert(entry).(color.NRGBA)
		}
		return fill(pixels, func(x, y int) color.NRGBA { return palette[source.Pix[y*source.Stride+x]] })
	case *image.NYCbCrA:
		return fill(pixels, func(x, y int) color.NRGBA { return videoRange(source.YCbCrAt(x, y), source.A[source.AOffset(x, y)]) })
	case *image.YCbCr:
		if format == "webp" {
			return fill(pixels, func(x, y int) color.NRGBA { return videoRange(source.YCbCrAt(x, y), 255) })
		}
	}
	// Opaque pixels are the same bytes either way, and drawing has fast paths only into RGBA.
	draw.Draw((*image.RGBA)(pixels), pixels.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return pixels
}

func fill(pixels *image.NRGBA, at func(x, y int) color.NRGBA) *image.NRGBA {
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			pixels.SetNRGBA(x, y, at(x, y))
		}
	}
	return pixels
}

// videoRange converts by BT.601, as lossy WebP asks: luma runs from 16 to 235. Package color assumes
// JPEG's 0 to 255.
func videoRange(c color.YCbCr, alpha uint8) color.NRGBA {
	const one = 1 << 16
	luma, cb, cr := 76309*(int(c.Y)-16)+one/2, int(c.Cb)-128, int(c.Cr)-128
	level := func(fixed int) uint8 { return uint8(min(max(fixed/one, 0), 255)) }
	return color.NRGBA{level(luma + 104597*cr), level(luma - 25675*cb - 53279*cr), level(luma + 132201*cb), alpha}
}
