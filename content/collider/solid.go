// Package collider is collision geometry: the convex solids that stand for objects, and the questions that
// physics on the ground plane asks of them.
package collider

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// WalkableNormal is the least Y of a floor's unit normal, which makes 53° the steepest slope.
const WalkableNormal = 0.6

// overheadNormal is the greatest Y of a ceiling's unit normal. A steeper overhang is a wall.
const overheadNormal = -0.3

// Solid is a convex polyhedron in world space.
type Solid struct {
	Box Box

	points   []mgl64.Vec3
	edges    [][2]int
	planes   []plane
	floors   []facet
	ceilings []facet
	// footprint is every slice of an upright solid, and nil for any other.
	footprint Polygon
}

// plane holds the points p for which normal·p = offset. The normal points out of the solid.
type plane struct {
	normal mgl64.Vec3
	offset float64
}

func (p plane) heightAt(at mgl64.Vec2) float64 {
	return (p.offset - p.normal[0]*at[0] - p.normal[2]*at[1]) / p.normal[1]
}

// facet is a face as seen from above.
type facet struct {
	plane
	outline Polygon
}

// place builds the solid of a form under any affine matrix, mirroring ones included.
func (f *form) place(matrix mgl64.Mat4) Solid {
	s := Solid{Box: EmptyBox(), edges: f.edges, points: make([]mgl64.Vec3, len(f.points)), planes: make([]plane, 0, len(f.faces))}
	var center mgl64.Vec3
	for i, point := range f.points {
		s.points[i] = Apply(matrix, point)
		s.Box = s.Box.With(s.points[i])
		center = center.Add(s.points[i].Mul(1 / float64(len(f.points))))
	}
	upright := true
	for _, corners := range f.faces {
		face, ok := s.planeOf(corners, center)
		if !ok {
			continue
		}
		s.addFace(face, corners)
		tilt := math.Abs(face.normal[1])
		upright = upright && (tilt < 1e-9 || tilt > 1-1e-12)
	}
	if upright {
		s.footprint = Footprint(s.points)
	}
	return s
}

func (s *Solid) planeOf(corners []int, inside mgl64.Vec3) (plane, bool) {
	first := s.points[corners[0]]
	var normal mgl64.Vec3
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(s.points[corners[i-1]].Sub(first).Cross(s.points[corners[i]].Sub(first)))
	}
	length := normal.Len()
	if !(length > 1e-14) {
		return plane{}, false
	}
	if normal.Dot(first.Sub(inside)) < 0 {
		length = -length
	}
	normal = mgl64.Vec3{normal[0] / length, normal[1] / length, normal[2] / length}
	return plane{normal, normal.Dot(first)}, true
}

func (s *Solid) addFace(face plane, corners []int) {
	s.planes = append(s.planes, face)
	if face.normal[1] < WalkableNormal && face.normal[1] > overheadNormal {
		return
	}
	outline := make(Polygon, len(corners))
	for i, corner := range corners {
		outline[i] = Ground(s.points[corner])
	}
	outline.wind()
	if face.normal[1] > 0 {
		s.floors = append(s.floors, facet{face, outline})
	} else {
		s.ceilings = append(s.ceilings, facet{face, outline})
	}
}

// Slice returns the outline from above of what lies between two heights, or nil when nothing does.
func (s *Solid) Slice(low, high float64) Polygon {
	if s.Box.Max[1] <= low || s.Box.Min[1] >= high {
		return nil
	}
	if s.footprint != nil {
		return s.footprint
	}
	kept := make([]mgl64.Vec2, 0, len(s.points)+8)
	for _, point := range s.points {
		if point[1] >= low && point[1] <= high {
			kept = append(kept, Ground(point))
		}
	}
	for _, edge := range s.edges {
		a, b := s.points[edge[0]], s.points[edge[1]]
		for _, level := range [2]float64{low, high} {
			if (a[1] < level) != (b[1] < level) {
				kept = append(kept, Ground(a.Add(b.Sub(a).Mul((level-a[1])/(b[1]-a[1])))))
			}
		}
	}
	return hull(kept)
}

// Floor returns the height of the nearest walkable point within radius of a spot, and how far away it is.
func (s *Solid) Floor(at mgl64.Vec2, radius float64) (height, distance float64, found bool) {
	return nearestFacet(s.floors, at, radius)
}

// Ceiling returns the height of the nearest point of the underside within radius of a spot.
func (s *Solid) Ceiling(at mgl64.Vec2, radius float64) (height float64, found bool) {
	height, _, found = nearestFacet(s.ceilings, at, radius)
	return height, found
}

func nearestFacet(facets []facet, at mgl64.Vec2, radius float64) (height, distance float64, found bool) {
	distance = radius
	for i := range facets {
		outward, gap := facets[i].outline.Gap(at)
		if gap <= 0 {
			return facets[i].heightAt(at), 0, true
		}
		if gap < distance {
			height, distance, found = facets[i].heightAt(at.Sub(outward.Mul(gap))), gap, true
		}
	}
	return height, distance, found
}

// FloorUnder appends the corners of the walkable surface that an outline covers.
func (s *Solid) FloorUnder(outline Polygon, corners []mgl64.Vec3) []mgl64.Vec3 {
	for i := range s.floors {
		for _, at := range outline.clip(s.floors[i].outline) {
			corners = append(corners, mgl64.Vec3{at[0], s.floors[i].heightAt(at), at[1]})
		}
	}
	return corners
}

// Points returns the solid's corners, which the caller must leave alone.
func (s *Solid) Points() []mgl64.Vec3 { return s.points }

// Edges returns the solid's wireframe.
func (s *Solid) Edges() [][2]mgl64.Vec3 {
	edges := make([][2]mgl64.Vec3, len(s.edges))
	for i, edge := range s.edges {
		edges[i] = [2]mgl64.Vec3{s.points[edge[0]], s.points[edge[1]]}
	}
	return edges
}

// Raycast returns where a ray enters the solid, in units of direction. From inside, that is 0.
func (s *Solid) Raycast(from, direction mgl64.Vec3) (distance float64, hit bool) {
	enter, leave := 0.0, math.Inf(1)
	for _, face := range s.planes {
		room, rate := face.offset-face.normal.Dot(from), face.normal.Dot(direction)
		switch {
		case rate < 0:
			enter = max(enter, room/rate)
		case rate > 0:
			leave = min(leave, room/rate)
		case room < 0:
			return 0, false
		}
	}
	return enter, enter <= leave && len(s.planes) > 0
}
