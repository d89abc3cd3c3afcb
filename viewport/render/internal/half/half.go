// Package half packs light into 16-bit floats.
package half

import "math"

// A half has 13 bits less of fraction than a float32, and a bias of 15 in its exponent where that has 127.
const dropped, rebias = 13, (127 - 15) << 10

// Texel is one of an RGBA16Float texture.
type Texel [4]uint16

// TexelOf packs four values. Those below the least normal number become zero, and those above the greatest become that.
func TexelOf(r, g, b, a float32) Texel { return Texel{pack(r), pack(g), pack(b), pack(a)} }

func pack(value float32) uint16 {
	const least, greatest = 0x400, 0x7bff
	rounded := (int32(math.Float32bits(value))>>(dropped-1)+1)>>1 - rebias
	if rounded < least {
		return 0
	}
	return uint16(min(rounded, greatest))
}

// Value unpacks one of a texel's values.
func Value(bits uint16) float32 {
	if bits == 0 {
		return 0
	}
	return math.Float32frombits((uint32(bits) + rebias) << dropped)
}
