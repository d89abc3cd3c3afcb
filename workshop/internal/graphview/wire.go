package graphview

import (
	"image/color"
	"math"

	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/workshop/internal/geom"
)

const wireWidth = 2

// curve is a wire's shape and look, in graph units.
type curve struct {
	from, to geom.Point
	color    color.NRGBA
	width    float64
}

// stroke is a wire on the sheet.
type stroke struct {
	curve
	wire   draft.Wire
	points []geom.Point
	bounds geom.Rect
}

// flatten returns points along a curve that leaves to the right and arrives from the left, in pixels.
func (c curve) flatten(density float64) ([]geom.Point, geom.Rect) {
	span := c.to.Sub(c.from)
	pull := geom.Point{max(math.Abs(span[0])/2, min(math.Abs(span[1])/3, 44)), 0}
	if span[0] < 0 {
		pull[0] = min(pull[0]+40, 220)
	}
	controls := [4]geom.Point{c.from, c.from.Add(pull), c.to.Sub(pull), c.to}
	// The error of a chord falls with the square of their number.
	segments := 4 + int(1.6*math.Sqrt((math.Abs(span[1])+pull[0]-min(span[0]/2, pull[0]))*density))
	points := make([]geom.Point, segments+1)
	bounds := geom.Between(c.from, c.from).Times(density)
	for i := range points {
		t := float64(i) / float64(segments)
		u := 1 - t
		for k, weight := range [4]float64{u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t} {
			points[i] = points[i].Add(controls[k].Times(weight * density))
		}
		bounds = bounds.Union(geom.Between(points[i], points[i]))
	}
	return points, bounds.Grown(c.pixelWidth(density))
}

func (c curve) pixelWidth(density float64) float64 { return c.width * max(density, 0.55) }

// crosses reports whether the stroke may touch an area of the sheet.
func (s *stroke) crosses(area geom.Rect) bool {
	if !s.bounds.Overlaps(area) {
		return false
	}
	for i := 1; i < len(s.points); i++ {
		if geom.Between(s.points[i-1], s.points[i]).Overlaps(area) {
			return true
		}
	}
	return false
}

// distance returns how many pixels a point of the sheet is from the stroke.
func (s *stroke) distance(p geom.Point) float64 {
	nearest := math.Inf(1)
	for i := 1; i < len(s.points); i++ {
		from := s.points[i-1]
		along, offset := s.points[i].Sub(from), p.Sub(from)
		t := (offset[0]*along[0] + offset[1]*along[1]) / max(along[0]*along[0]+along[1]*along[1], 1e-9)
		nearest = min(nearest, p.Distance(from.Add(along.Times(min(max(t, 0), 1)))))
	}
	return nearest
}
