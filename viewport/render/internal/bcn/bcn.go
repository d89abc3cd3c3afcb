// Package bcn compresses images into the GPU's block formats, at one byte a texel.
package bcn

import (
	"encoding/binary"
	"image"
)

// Side is the width and the height of a block.
const Side = 4

type block [Side * Side][4]float32

// BC7 compresses colour and alpha.
func BC7(pixels *image.NRGBA) []byte { return encode(pixels, bc7) }

// BC5 compresses red and green apart from each other, which suits a normal map. Blue is read back as 0.
func BC5(pixels *image.NRGBA) []byte {
	return encode(pixels, func(texels *block) [2]uint64 { return [2]uint64{bc4(texels, 0), bc4(texels, 1)} })
}

// encode repeats the last row and column to fill the blocks at the edges.
func encode(pixels *image.NRGBA, pack func(*block) [2]uint64) []byte {
	width, height := pixels.Rect.Dx(), pixels.Rect.Dy()
	data := make([]byte, 0, (width+Side)*(height+Side))
	var texels block
	for top := 0; top < height; top += Side {
		for left := 0; left < width; left += Side {
			for i := range texels {
				texel := pixels.Pix[min(top+i/Side, height-1)*pixels.Stride+4*min(left+i%Side, width-1):][:4]
				texels[i] = [4]float32{float32(texel[0]), float32(texel[1]), float32(texel[2]), float32(texel[3])}
			}
			packed := pack(&texels)
			data = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(data, packed[0]), packed[1])
		}
	}
	return data
}

func (b *block) span(channel int) (low, high float32) {
	low = 255
	for i := range b {
		low, high = min(low, b[i][channel]), max(high, b[i][channel])
	}
	return low, high
}

// bc4 packs one channel as eight levels from its highest value to its lowest.
func bc4(texels *block, channel int) uint64 {
	low, high := texels.span(channel)
	packed := uint64(high) | uint64(low)<<8
	codes := [8]uint64{0, 2, 3, 4, 5, 6, 7, 1}
	for i := 0; i < len(texels) && high > low; i++ {
		packed |= codes[int((high-texels[i][channel])*7/(high-low)+0.5)] << (16 + 3*i)
	}
	return packed
}
