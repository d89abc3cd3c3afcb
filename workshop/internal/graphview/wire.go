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
	route    route
	color    color.NRGBA
	width    float64
}

// stroke is a stretch of a wire on the sheet.
type stroke struct {
	curve
	wire draft.Wire
	// next is the reroute point that this stretch of the wire ends at, or "" for its last.
	next   string
	points []geom.Point
	bounds geom.Rect
}

// flatten returns points along the wire, in pixels, and the area that it covers.
func (c curve) flatten(density float64) ([]geom.Point, geom.Rect) {
	var points []geom.Point
	from := c.from
	for _, l := range c.route.lanes[:c.route.count] {
		points, from = appendBend(points, from, geom.Point{l.left, l.y}, density), geom.Point{l.right, l.y}
	}
	points = appendBend(points, from, c.to, density)
	bounds := geom.Between(points[0], points[0])
	for _, p := range points {
		bounds = bounds.Union(geom.Between(p, p))
	}
	return points, bounds.Grown(c.pixelWidth(density))
}

// appendBend adds a curve that leaves to the right and arrives from the left.
func appendBend(points []geom.Point, from, to geom.Point, density float64) []geom.Point {
	span := to.Sub(from)
	pull := geom.Point{max(math.Abs(span[0])/2, min(math.Abs(span[1])/3, 44)), 0}
	if span[0] < 0 {
		pull[0] = min(pull[0]+40, 220)
	}
	controls := [4]geom.Point{from, from.Add(pull), to.Sub(pull), to}
	// The error of a chord falls with the square of their number.
	segments := 4 + int(1.6*math.Sqrt((math.Abs(span[1])+pull[0]-min(span[0]/2, pull[0]))*density))
	for i := range segments + 1 {
		t := float64(i) / float64(segments)
		u := 1 - t
		var p geom.Point
		for k, weight := range [4]float64{u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t} {
			p = p.Add(controls[k].Times(weight * density))
		}
		points = append(points, p)
	}
	return points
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
