package collider

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// shortestEdge keeps slivers out of every polygon.
const shortestEdge = 1e-4

// Polygon is a convex outline on the ground plane, as X and Z, with a positive signed area.
type Polygon []mgl64.Vec2

// Slice returns the outline from above of what lies of a convex piece between two heights, or nil when nothing does.
func (p Piece) Slice(low, high float64) Polygon {
	var kept []mgl64.Vec2
	for _, edge := range p.Edges() {
		a, b := edge[0], edge[1]
		for _, end := range edge {
			if end[1] > low && end[1] < high {
				kept = append(kept, Ground(end))
			}
		}
		for _, level := range [2]float64{low, high} {
			if (a[1] < level) != (b[1] < level) {
				kept = append(kept, Ground(a.Add(b.Sub(a).Mul((level-a[1])/(b[1]-a[1])))))
			}
		}
	}
	return outlineOf(kept)
}

// Turn is positive when c lies to the left of the line from a to b.
func Turn(a, b, c mgl64.Vec2) float64 {
	return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
}

func length(v mgl64.Vec2) float64 { return math.Sqrt(v.Dot(v)) }

// outlineOf is Andrew's monotone chain. It reorders points.
func outlineOf(points []mgl64.Vec2) Polygon {
	if len(points) < 3 {
		return nil
	}
	slices.SortFunc(points, func(a, b mgl64.Vec2) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	outline := make(Polygon, 0, len(points)+1)
	for range 2 {
		start := len(outline)
		for _, point := range points {
			for len(outline) >= start+2 && Turn(outline[len(outline)-2], outline[len(outline)-1], point) <= 0 {
				outline = outline[:len(outline)-1]
			}
			outline = append(outline, point)
		}
		outline = outline[:len(outline)-1]
		slices.Reverse(points)
	}
	return outline.withoutSlivers()
}

// withoutSlivers drops each corner that barely stands out from the line between its neighbours.
func (p Polygon) withoutSlivers() Polygon {
	for i := 0; i < len(p) && len(p) >= 3; {
		before, after := p[(i+len(p)-1)%len(p)], p[(i+1)%len(p)]
		if Turn(before, p[i], after) > shortestEdge*length(after.Sub(before)) {
			i++
			continue
		}
		p, i = slices.Delete(p, i, i+1), 0
	}
	if len(p) < 3 {
		return nil
	}
	return p
}

// Gap returns a point's distance from the outline, negative inside, and the way that leads out fastest.
func (p Polygon) Gap(at mgl64.Vec2) (outward mgl64.Vec2, gap float64) {
	deepest, nearest := math.Inf(-1), math.Inf(1)
	var exit, away mgl64.Vec2
	from := p[len(p)-1]
	for _, to := range p {
		edge, offset := to.Sub(from), at.Sub(from)
		from = to
		span := length(edge)
		if span == 0 {
			continue
		}
		normal := mgl64.Vec2{edge[1] / span, -edge[0] / span}
		side := normal.Dot(offset)
		if side > deepest {
			deepest, exit = side, normal
		}
		if side <= 0 {
			continue
		}
		direction, distance := normal, side
		if along := offset.Dot(edge) / span; along < 0 || along > span {
			if along > span {
				offset = at.Sub(to)
			}
			distance = max(length(offset), side)
			direction = offset.Mul(1 / distance)
		}
		if distance < nearest {
			nearest, away = distance, direction
		}
	}
	if deepest <= 0 {
		return exit, deepest
	}
	return away, nearest
}
