package bcn

import (
	"image"
	"math/rand/v2"
	"testing"
)

func BenchmarkBC7(b *testing.B) {
	pixels := image.NewNRGBA(image.Rect(0, 0, 1024, 1024))
	for i := range pixels.Pix {
		if pixels.Pix[i] = uint8(rand.IntN(64)); i%4 == 3 {
			pixels.Pix[i] = 255
		}
	}
	for b.Loop() {
		BC7(pixels)
	}
}
