package paint

import "math"

// SRGB returns the bytes that show a linear colour, clamped to 0–1.
func SRGB(linear [3]float64) [3]uint8 {
	var srgb [3]uint8
	for i, x := range linear {
		x = min(max(x, 0), 1)
		if x > 0.0031308 {
			x = 1.055*math.Pow(x, 1/2.4) - 0.055
		} else {
			x *= 12.92
		}
		srgb[i] = uint8(x*255 + 0.5)
	}
	return srgb
}

// Strength is how many times brighter than a screen can show a linear colour is, and at least 1.
func Strength(linear [3]float64) float64 { return max(linear[0], linear[1], linear[2], 1) }

// Hue returns the bytes that show a linear colour once it is dimmed by its strength.
func Hue(linear [3]float64) [3]uint8 {
	strength := Strength(linear)
	return SRGB([3]float64{linear[0] / strength, linear[1] / strength, linear[2] / strength})
}

// Linear returns an sRGB colour times a strength, rounded to as few decimals as give the same bytes back.
func Linear(srgb [3]uint8, strength float64) [3]float64 {
	var linear [3]float64
	for i, b := range srgb {
		x := float64(b) / 255
		if x > 0.04045 {
			x = math.Pow((x+0.055)/1.055, 2.4)
		} else {
			x /= 12.92
		}
		linear[i] = math.Round(x*strength*1e4) / 1e4
	}
	return linear
}
