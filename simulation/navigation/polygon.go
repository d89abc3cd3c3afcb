package navigation

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/simulation/navigation/recast"
)

// polygon is a convex piece of floor. What is inside it has a negative turn from each of its edges.
type polygon struct {
	tile      *tile
	cell      Cell
	corners   []mgl64.Vec3
	across    []recast.Neighbour
	surface   [][3]mgl64.Vec3
	low, high mgl64.Vec2
}

// portal is a way into a polygon. Left and right are as seen by who leaves through the edge that it was made from.
type portal struct {
	into        *polygon
	left, right mgl64.Vec3
}

func (p *polygon) edge(i int) (left, right mgl64.Vec3) {
	return p.corners[i], p.corners[(i+1)%len(p.corners)]
}

// turn is twice the signed area of a triangle as seen from above.
func turn(a, b, c mgl64.Vec3) float64 {
	return collider.Turn(collider.Ground(a), collider.Ground(b), collider.Ground(c))
}

// nearest returns a spot, or else the point of the outline that is nearest to it.
func (p *polygon) nearest(spot mgl64.Vec2) mgl64.Vec2 {
	nearest, least := spot, math.Inf(1)
	for i := range p.corners {
		from, to := p.edge(i)
		a, b := collider.Ground(from), collider.Ground(to)
		if collider.Turn(a, b, spot) <= 0 {
			continue
		}
		along := b.Sub(a)
		at := a.Add(along.Mul(mgl64.Clamp(spot.Sub(a).Dot(along)/along.LenSqr(), 0, 1)))
		if gap := at.Sub(spot).LenSqr(); gap < least {
			nearest, least = at, gap
		}
	}
	return nearest
}

// heightAt measures the triangle that a spot is furthest inside.
func (p *polygon) heightAt(spot mgl64.Vec2) float64 {
	height, deepest, at := p.corners[0][1], math.Inf(-1), collider.Raised(spot, 0)
	for _, c := range p.surface {
		area := turn(c[0], c[1], c[2])
		u, v := turn(c[1], c[2], at)/area, turn(c[2], c[0], at)/area
		if depth := min(u, v, 1-u-v); depth > deepest && math.Abs(area) > 1e-6 {
			if height, deepest = u*c[0][1]+v*c[1][1]+(1-u-v)*c[2][1], depth; depth >= 0 {
				break
			}
		}
	}
	return height
}

func (p *polygon) appendEdges(edges []Edge) []Edge {
	const piece = 1
	for i, across := range p.across {
		from, to := p.edge(i)
		// An edge that two polygons share is given by one of them.
		if across != recast.Wall && (from[0] > to[0] || from[0] == to[0] && from[2] > to[2]) {
			continue
		}
		pieces, last := 1.0, from
		if len(p.surface) > len(p.corners)-2 {
			pieces = math.Ceil(to.Sub(from).Len() / piece)
		}
		for n := range int(pieces) {
			next := from.Add(to.Sub(from).Mul(float64(n+1) / pieces))
			next[1] = p.heightAt(collider.Ground(next))
			edges, last = append(edges, Edge{last, next, across == recast.Wall}), next
		}
	}
	return edges
}
