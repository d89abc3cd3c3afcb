package bake

import (
	"context"
	"math"
)

// Occlusion is found from the horizon in a few directions, each searched at distances that grow by a constant factor.
const (
	horizonDirections = 8
	horizonSteps      = 6
	// horizonReach is how far the search goes, in depths of the relief.
	horizonReach = 4
)

// occludeByHeight darkens each texel by the share of the sky that the relief around it hides.
// A texel has some width in metres. Maps that do not repeat are taken to go on as their edges are.
func (s *mapSet) occludeByHeight(ctx context.Context, width float64, repeats bool) error {
	reach := min(max(horizonReach*float64(s.highest-s.lowest)/width, 2), float64(s.size)/4)
	margin := int(reach) + 1
	heights, stride := s.heightsWithMargin(margin, repeats), s.size+2*margin
	s.occluded = true
	return inParallel(ctx, s.size, func() func(int) error {
		steepest, open := make([]float32, s.size), make([]float32, s.size)
		return func(y int) error {
			start := (y+margin)*stride + margin
			own := heights[start:][:s.size]
			clear(open)
			for direction := range horizonDirections {
				clear(steepest)
				sin, cos := math.Sincos(2 * math.Pi * float64(direction) / horizonDirections)
				for step := range horizonSteps {
					distance := math.Pow(max(reach, 1), float64(step)/(horizonSteps-1))
					dx, dy := math.Round(cos*distance), math.Round(sin*distance)
					raiseHorizon(steepest, own, heights[start+int(dy)*stride+int(dx):], float32(1/(math.Hypot(dx, dy)*width)))
				}
				for x, slope := range steepest {
					// The cosine-weighted share of a slice of sky that lies above its horizon.
					open[x] += 1 / (1 + slope*slope)
				}
			}
			row := s.row(y)
			for x := range row {
				row[x].Occlusion = uint16(float32(row[x].Occlusion)*open[x]/horizonDirections + 0.25)
			}
			return nil
		}
	})
}

func raiseHorizon(steepest, own, other []float32, perMetre float32) {
	own, other = own[:len(steepest)], other[:len(steepest)]
	for x, known := range steepest {
		// Floats that are not negative are ordered as their bits are, and comparing those needs no branch.
		slope := int32(math.Float32bits((other[x] - own[x]) * perMetre))
		steepest[x] = math.Float32frombits(uint32(max(slope, int32(math.Float32bits(known)))))
	}
}

func (s *mapSet) heightsWithMargin(margin int, repeats bool) []float32 {
	sources := make([]int, s.size+2*margin)
	for i := range sources {
		if sources[i] = min(max(i-margin, 0), s.size-1); repeats {
			sources[i] = wrap(i-margin, s.size)
		}
	}
	heights := make([]float32, 0, len(sources)*len(sources))
	for _, y := range sources {
		row := s.row(y)
		for _, x := range sources {
			heights = append(heights, row[x].Height)
		}
	}
	return heights
}
