package inspector

import (
	"image"
	"math"
	"slices"

	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
	"github.com/atelier/atelier/workshop/internal/raster"
	"github.com/atelier/atelier/workshop/internal/shades"
)

// histogram is how the values that arrive at a socket are spread.
type histogram struct {
	inspector *Inspector
	socket    draft.Socket
	sampled   *draft.Graph
	sorted    []float64
}

// values returns the samples in rising order. They are not taken again during a drag.
func (h *histogram) values() []float64 {
	if applied := h.inspector.state.Draft().Applied(); h.sampled == nil || applied.Recipe != h.sampled.Recipe {
		h.sampled, h.sorted = applied, nil
		if source := applied.Link(h.socket).Wire(); source != "" {
			h.sorted = h.inspector.hooks.Sample(source)
			slices.Sort(h.sorted)
		}
	}
	return h.sorted
}

// draw fills an area that spans from low to high. The square root keeps rare values in sight beside a common one.
func (h *histogram) draw(picture *image.RGBA, area geom.Rect, low, high, opacity float64) {
	var counts [48]float64
	for _, x := range h.values() {
		if x >= low && x <= high {
			counts[min(int((x-low)/(high-low)*float64(len(counts))), len(counts)-1)]++
		}
	}
	most := slices.Max(counts[:])
	for i, count := range counts {
		if count > 0 {
			from, to := geom.Point{float64(i) / float64(len(counts)), 0}, geom.Point{float64(i+1) / float64(len(counts)), math.Sqrt(count / most)}
			raster.Fill(picture, geom.Between(pixelOf(area, from).Rounded(), pixelOf(area, to).Rounded()), 0, shades.Fade(theme.Adapt(theme.Text), opacity))
		}
	}
}
