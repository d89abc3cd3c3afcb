// Package half packs light into 16-bit floats.
package half

import "math"

// Texel is one of an RGBA16Float texture.
type Texel [4]uint16

// TexelOf packs four values. Those below the least normal number become zero, and those above the greatest become that.
func TexelOf(r, g, b, a float32) Texel { return Texel{pack(r), pack(g), pack(b), pack(a)} }

func pack(value float32) uint16 {
	const rebias, dropped, least, greatest = (127 - 15) << 10, 13, 0x400, 0x7bff
	rounded := (int32(math.Float32bits(value))>>(dropped-1)+1)>>1 - rebias
	if rounded < least {
		return 0
	}
	return uint16(min(rounded, greatest))
}
