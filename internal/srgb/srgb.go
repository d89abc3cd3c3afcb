// Package srgb converts between sRGB and linear light.
package srgb

import (
	"math"
	"sync"
)

// Decode returns the linear value of an sRGB one. Both run from 0 to 1.
func Decode(encoded float64) float64 {
	if encoded <= 0.04045 {
		return encoded / 12.92
	}
	return math.Pow((encoded+0.055)/1.055, 2.4)
}

// Encode is the inverse of Decode.
func Encode(linear float64) float64 {
	if linear <= 0.0031308 {
		return linear * 12.92
	}
	return 1.055*math.Pow(linear, 1/2.4) - 0.055
}

// FromByte returns the linear value of an sRGB byte.
func FromByte(level uint8) float64 { return linearLevels[level] }

// ToByte returns the sRGB byte of a linear value, which it clamps to 0–1.
func ToByte[F float32 | float64](linear F) uint8 {
	return encodedLevels()[uint16(min(max(linear, 0), 1)*math.MaxUint16+0.5)]
}

var linearLevels = func() (levels [256]float64) {
	for i := range levels {
		levels[i] = Decode(float64(i) / 255)
	}
	return levels
}()

var encodedLevels = sync.OnceValue(func() *[1 << 16]uint8 {
	var levels [1 << 16]uint8
	for i := range levels {
		levels[i] = uint8(float32(Encode(float64(i)/math.MaxUint16))*255 + 0.5)
	}
	return &levels
})
