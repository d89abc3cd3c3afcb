package shades

import (
	"math"

	"github.com/atelier/atelier/internal/srgb"
)

// Strength is how many times brighter than a screen can show a linear colour is, and at least 1.
func Strength(linear [3]float64) float64 { return max(linear[0], linear[1], linear[2], 1) }

// Hue returns the bytes that show a linear colour once it is dimmed by its strength.
func Hue(linear [3]float64) [3]uint8 {
	strength := Strength(linear)
	return [3]uint8{srgb.ToByte(linear[0] / strength), srgb.ToByte(linear[1] / strength), srgb.ToByte(linear[2] / strength)}
}

// Linear returns an sRGB colour times a strength, rounded to as few decimals as give the same bytes back.
func Linear(shown [3]uint8, strength float64) [3]float64 {
	var linear [3]float64
	for i, level := range shown {
		linear[i] = math.Round(srgb.FromByte(level)*strength*1e4) / 1e4
	}
	return linear
}
