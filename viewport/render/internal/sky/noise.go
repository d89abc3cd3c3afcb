package sky

import (
	"image"
	"math"
	"math/rand/v2"
	"sync"
)

const noiseSize = 256

// Noise returns the tiling picture behind clouds, gusts, ripples and ground. Red is a broad fractal
// noise and green a fine one; blue and alpha are the slope of a third, along X and Y.
var Noise = sync.OnceValue(func() *image.NRGBA {
	random := rand.New(rand.NewPCG(11, 5)) //nolint:gosec // the pattern must be the same every time
	broad, fine, swell := fractal(random, 4, 5, 0.52), fractal(random, 12, 4, 0.7), fractal(random, 8, 3, 0.4)
	picture := image.NewNRGBA(image.Rect(0, 0, noiseSize, noiseSize))
	for i := range broad {
		x, y := i%noiseSize, i/noiseSize
		right, below := swell[y*noiseSize+(x+1)%noiseSize], swell[(y+1)%noiseSize*noiseSize+x]
		for channel, value := range [4]float64{broad[i] * 0.62, fine[i] * 0.55, (right - swell[i]) * 5, (below - swell[i]) * 5} {
			picture.Pix[i*4+channel] = uint8(min(max(value+0.5, 0), 1)*255 + 0.5)
		}
	}
	return picture
})

// fractal sums octaves of gradient noise, the first with a given number of cells along a side.
func fractal(random *rand.Rand, cells, octaves int, gain float64) []float64 {
	sum := make([]float64, noiseSize*noiseSize)
	for weight := 1.0; octaves > 0; octaves, cells, weight = octaves-1, cells*2, weight*gain {
		slopes := make([][2]float64, cells*cells)
		for i := range slopes {
			slopes[i][0], slopes[i][1] = math.Sincos(random.Float64() * 2 * math.Pi)
		}
		for i := range sum {
			column, x := math.Modf(float64(i%noiseSize*cells) / noiseSize)
			row, y := math.Modf(float64(i/noiseSize*cells) / noiseSize)
			for corner := range 4 {
				right, down := corner&1, corner>>1
				slope := slopes[(int(row)+down)%cells*cells+(int(column)+right)%cells]
				dx, dy := x-float64(right), y-float64(down)
				sum[i] += weight * (slope[0]*dx + slope[1]*dy) * fade(dx) * fade(dy)
			}
		}
	}
	return sum
}

func fade(offset float64) float64 {
	t := 1 - math.Abs(offset)
	return t * t * t * (t*(t*6-15) + 10)
}
