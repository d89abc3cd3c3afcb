package collider

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// shortestEdge keeps slivers, which Chipmunk cannot take, out of every polygon.
const shortestEdge = 1e-4

// Polygon is a convex outline on the ground plane, as X and Z, with a positive signed area.
type Polygon []mgl64.Vec2

// Footprint returns the outline from above of some points, or nil when it has no area.
func Footprint(points []mgl64.Vec3) Polygon {
	flat := make([]mgl64.Vec2, len(points))
	for i, point := range points {
		flat[i] = Ground(point)
	}
	return hull(flat)
}

// turn is positive when c lies to the left of the line from a to b.
func turn(a, b, c mgl64.Vec2) float64 {
	return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
}

func length(v mgl64.Vec2) float64 { return math.Sqrt(v.Dot(v)) }

// hull is Andrew's monotone chain. It reorders points.
func hull(points []mgl64.Vec2) Polygon {
	if len(points) < 3 {
		return nil
	}
	slices.SortFunc(points, func(a, b mgl64.Vec2) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	outline := make(Polygon, 0, len(points)+1)
	for range 2 {
		start := len(outline)
		for _, point := range points {
			for len(outline) >= start+2 && turn(outline[len(outline)-2], outline[len(outline)-1], point) <= 0 {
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
		if turn(before, p[i], after) > shortestEdge*length(after.Sub(before)) {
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

func (p Polygon) wind() {
	area := 0.0
	for i := 2; i < len(p); i++ {
		area += turn(p[0], p[i-1], p[i])
	}
	if area < 0 {
		slices.Reverse(p)
	}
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

// clip returns the part of p that lies inside window.
func (p Polygon) clip(window Polygon) Polygon {
	from := window[len(window)-1]
	for _, to := range window {
		if slices.ContainsFunc(p, func(at mgl64.Vec2) bool { return turn(from, to, at) < 0 }) {
			p = p.leftOf(from, to)
		}
		from = to
	}
	return p
}

func (p Polygon) leftOf(from, to mgl64.Vec2) Polygon {
	var kept Polygon
	previous := p[len(p)-1]
	for _, at := range p {
		before, now := turn(from, to, previous), turn(from, to, at)
		if (before < 0) != (now < 0) {
			kept = append(kept, previous.Add(at.Sub(previous).Mul(before/(before-now))))
		}
		if now >= 0 {
			kept = append(kept, at)
		}
		previous = at
	}
	return kept
}

// Under returns the outline moved by a transform that keeps the vertical.
func (p Polygon) Under(matrix mgl64.Mat4) Polygon {
	moved := make(Polygon, len(p))
	for i, at := range p {
		moved[i] = Ground(Apply(matrix, Raised(at, 0)))
	}
	return moved
}

// Center returns the mean of the corners.
func (p Polygon) Center() mgl64.Vec2 {
	var sum mgl64.Vec2
	for _, at := range p {
		sum = sum.Add(at)
	}
	return sum.Mul(1 / float64(len(p)))
}

// Inset returns the outline with each corner drawn towards the centre, by at most half the way.
func (p Polygon) Inset(by float64) Polygon {
	center := p.Center()
	_, gap := p.Gap(center)
	share := max(1+by/gap, 0.5)
	inset := make(Polygon, len(p))
	for i, at := range p {
		inset[i] = center.Add(at.Sub(center).Mul(share))
	}
	return inset
}
