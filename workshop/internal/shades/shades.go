// Package shades blends colours, and converts a recipe's linear ones to and from what a screen shows.
package shades

import "image/color"

// Fade returns c with its opacity multiplied by opacity.
func Fade(c color.Color, opacity float64) color.NRGBA {
	faded := straight(c)
	faded.A = uint8(float64(faded.A)*opacity + 0.5)
	return faded
}

// Blend returns the colour that lies amount of the way from one colour to another.
func Blend(from, to color.Color, amount float64) color.NRGBA {
	a, b := straight(from), straight(to)
	mix := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*amount + 0.5) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

// Opaque returns the colour with the given sRGB bytes.
func Opaque(srgb [3]uint8) color.NRGBA {
	return color.NRGBA{R: srgb[0], G: srgb[1], B: srgb[2], A: 255}
}

func straight(c color.Color) color.NRGBA {
	converted, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	return converted
}
