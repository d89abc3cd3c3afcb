// Package csg takes convex solids out of meshes, and out of convex pieces. All of it works near the unit cube.
package csg

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

type vec3 = mgl64.Vec3

// tolerance is the distance within which a point lies on a plane, or on another point.
const tolerance = 4e-6

// plane has the points for which normal·point is offset. The normal is a unit vector.
type plane struct {
	normal vec3
	offset float64
}

func (p plane) height(point vec3) float64 { return p.normal.Dot(point) - p.offset }

func (p plane) flipped() plane { return plane{p.normal.Mul(-1), -p.offset} }

func (p plane) near(other plane) bool {
	return p.normal.Sub(other.normal).Len() < 1e-4 && math.Abs(p.offset-other.offset) < 1e-4
}

type vertex struct {
	position, normal vec3
	uv               mgl64.Vec2
}

func (v vertex) towards(to vertex, share float64) vertex {
	return vertex{
		v.position.Add(to.position.Sub(v.position).Mul(share)), v.normal.Add(to.normal.Sub(v.normal).Mul(share)),
		v.uv.Add(to.uv.Sub(v.uv).Mul(share)),
	}
}

// polygon is convex, and wound counter-clockwise around its plane's normal. The zero polygon is nothing.
type polygon struct {
	corners []vertex
	plane   plane
}

func (p polygon) empty() bool { return len(p.corners) < 3 }

// reach returns how far the polygon lies below and above a plane.
func (p polygon) reach(by plane) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range p.corners {
		height := by.height(p.corners[i].position)
		low, high = min(low, height), max(high, height)
	}
	return low, high
}

// split divides a polygon that does not lie in the plane.
func (p polygon) split(by plane) (below, above polygon) {
	switch low, high := p.reach(by); {
	case high <= tolerance:
		return p, above
	case low >= -tolerance:
		return below, p
	}
	below.plane, above.plane = p.plane, p.plane
	for i, from := range p.corners {
		to := p.corners[(i+1)%len(p.corners)]
		a, b := by.height(from.position), by.height(to.position)
		if a <= tolerance {
			below.corners = append(below.corners, from)
		}
		if a >= -tolerance {
			above.corners = append(above.corners, from)
		}
		if min(a, b) < -tolerance && max(a, b) > tolerance {
			crossing := from.towards(to, a/(a-b))
			below.corners, above.corners = append(below.corners, crossing), append(above.corners, crossing)
		}
	}
	return below, above
}

// reversed returns the polygon facing the other way, with its picture still unmirrored.
func (p polygon) reversed() polygon {
	corners := slices.Clone(p.corners)
	slices.Reverse(corners)
	for i := range corners {
		corners[i].normal, corners[i].uv[0] = corners[i].normal.Mul(-1), 1-corners[i].uv[0]
	}
	return polygon{corners, p.plane.flipped()}
}

func (p polygon) middle() vertex {
	middle := p.corners[0]
	for i, corner := range p.corners[1:] {
		middle = middle.towards(corner, 1/float64(i+2))
	}
	return middle
}

// wind puts the corners in order.
func (p polygon) wind() {
	centre := p.middle().position
	u := p.corners[0].position.Sub(centre)
	v := p.plane.normal.Cross(u)
	angle := func(of vertex) float64 {
		return math.Atan2(of.position.Sub(centre).Dot(v), of.position.Sub(centre).Dot(u))
	}
	slices.SortStableFunc(p.corners, func(a, b vertex) int { return cmp.Compare(angle(a), angle(b)) })
}

// polygonsOf joins each fan of a built-in shape's triangles into the convex outline that it was made from.
func polygonsOf(m *mesh.Mesh) (polygons []polygon) {
	var fan []uint32
	for triangle := range slices.Chunk(m.Indices, 3) {
		a, b, c := vertexOf(m, triangle[0]).position, vertexOf(m, triangle[1]).position, vertexOf(m, triangle[2]).position
		if len(fan) == 0 || fan[0] != triangle[0] {
			normal := b.Sub(a).Cross(c.Sub(a)).Normalize()
			fan, polygons = nil, append(polygons, polygon{plane: plane{normal, normal.Dot(a)}})
		}
		for _, index := range triangle {
			if last := &polygons[len(polygons)-1]; !slices.Contains(fan, index) {
				fan, last.corners = append(fan, index), append(last.corners, vertexOf(m, index))
			}
		}
	}
	for i := range polygons {
		p := &polygons[i]
		p.wind()
		// The whole outline gives a more exact plane than its first triangle.
		var area vec3
		centre := p.middle().position
		for k, from := range p.corners {
			area = area.Add(from.position.Sub(centre).Cross(p.corners[(k+1)%len(p.corners)].position.Sub(centre)))
		}
		p.plane = plane{area.Normalize(), area.Normalize().Dot(centre)}
	}
	return polygons
}

func vertexOf(m *mesh.Mesh, index uint32) vertex {
	v := &m.Vertices[index]
	wide := func(of [3]float32) vec3 { return vec3{float64(of[0]), float64(of[1]), float64(of[2])} }
	return vertex{wide(v.Position), wide(v.Normal), mgl64.Vec2{float64(v.UV[0][0]), float64(v.UV[0][1])}}
}
