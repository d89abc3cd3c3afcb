package bake

import (
	"math"
	"sync"
)

var plainBytes = sync.OnceValue(func() *[256]float32 {
	var table [256]float32
	for i := range table {
		table[i] = float32(i) / 255
	}
	return &table
})

// decodedBytes gives the linear value of each sRGB byte.
var decodedBytes = sync.OnceValue(func() *[256]float32 {
	var table [256]float32
	for i := range table {
		if x := float64(i) / 255; x <= 0.04045 {
			table[i] = float32(x / 12.92)
		} else {
			table[i] = float32(math.Pow((x+0.055)/1.055, 2.4))
		}
	}
	return &table
})

// encodedBytes gives the sRGB byte of each 16-bit linear value.
var encodedBytes = sync.OnceValue(func() *[1 << 16]uint8 {
	var table [1 << 16]uint8
	for i := range table {
		if x := float64(i) / math.MaxUint16; x <= 0.0031308 {
			table[i] = linearByte(float32(12.92 * x))
		} else {
			table[i] = linearByte(float32(1.055*math.Pow(x, 1/2.4) - 0.055))
		}
	}
	return &table
})

// linearByte and srgbByte take values from zero up.
func linearByte(x float32) uint8 { return uint8(min(x, 1)*255 + 0.5) }

func srgbByte(x float32) uint8 { return encodedBytes()[uint16(min(x, 1)*math.MaxUint16+0.5)] }
