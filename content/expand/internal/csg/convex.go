package csg

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// Convex is a convex solid. The zero Convex is nothing.
type Convex struct {
	faces []polygon
	// planes holds those of the faces, each once, facing outwards.
	planes []plane
	box    mesh.Bounds
}

// ConvexOf returns the solid inside a convex built-in shape.
func ConvexOf(m *mesh.Mesh) Convex {
	c := Convex{faces: polygonsOf(m), box: m.Bounds}
	for _, face := range c.faces {
		if !slices.ContainsFunc(c.planes, face.plane.near) {
			c.planes = append(c.planes, face.plane)
		}
	}
	return c
}

// Box returns the solid between two corners.
func Box(low, high mgl64.Vec3) Convex {
	cube, _ := mesh.Shape("box")
	return ConvexOf(cube).Under(mgl64.Translate3D(low.Add(high).Mul(0.5).Elem()).Mul4(mgl64.Scale3D(high.Sub(low).Elem())))
}

// Under returns the solid moved by a transform that does not flatten it.
func (c Convex) Under(matrix mgl64.Mat4) Convex {
	x, y, z := matrix.Mat3().Cols()
	normals, mirrors := mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)), matrix.Mat3().Det() < 0
	if mirrors {
		normals = normals.Mul(-1)
	}
	point := func(p vec3) vec3 { return matrix.Mul4x1(p.Vec4(1)).Vec3() }
	move := func(p plane) plane {
		normal := normals.Mul3x1(p.normal).Normalize()
		return plane{normal, normal.Dot(point(p.normal.Mul(p.offset)))}
	}
	moved := Convex{box: c.box.Transformed(matrix)}
	for _, p := range c.planes {
		moved.planes = append(moved.planes, move(p))
	}
	for _, face := range c.faces {
		corners := make([]vertex, len(face.corners))
		for i, v := range face.corners {
			corners[i] = vertex{point(v.position), normals.Mul3x1(v.normal).Normalize(), v.uv}
		}
		if mirrors {
			slices.Reverse(corners)
		}
		moved.faces = append(moved.faces, polygon{corners, move(face.plane)})
	}
	return moved
}

// Behind returns the part that lies behind the plane through a point with some normal.
func (c Convex) Behind(point, normal mgl64.Vec3) Convex {
	return c.below(plane{normal.Normalize(), normal.Normalize().Dot(point)})
}

func (c Convex) empty() bool { return len(c.faces) == 0 }

func (c Convex) below(by plane) Convex {
	low, high := math.Inf(1), math.Inf(-1)
	for _, face := range c.faces {
		least, most := face.reach(by)
		low, high = min(low, least), max(high, most)
	}
	if low >= -tolerance {
		return Convex{}
	} else if high <= tolerance {
		return c
	}
	kept, lid := Convex{box: c.box}, polygon{plane: by}
	for _, face := range c.faces {
		if face, _ = face.split(by); face.empty() {
			continue
		}
		kept.faces = append(kept.faces, face)
		for _, corner := range face.corners {
			same := func(v vertex) bool { return v.position.Sub(corner.position).Len() < tolerance }
			if by.height(corner.position) >= -tolerance && !slices.ContainsFunc(lid.corners, same) {
				lid.corners = append(lid.corners, corner)
			}
		}
	}
	if !lid.empty() {
		lid.wind()
		kept.faces = append(kept.faces, lid)
	}
	for _, face := range kept.faces {
		kept.planes = append(kept.planes, face.plane)
	}
	return kept
}

// Overlaps reports whether two solids share some volume.
func (c Convex) Overlaps(other Convex) bool {
	if !meet(c.box, other.box) {
		return false
	}
	if len(other.planes) > len(c.planes) {
		c, other = other, c
	}
	for _, p := range other.planes {
		if c = c.below(p); c.empty() {
			return false
		}
	}
	return true
}

func meet(a, b mesh.Bounds) bool {
	for axis := range 3 {
		if a.Min[axis] > b.Max[axis]+tolerance || b.Min[axis] > a.Max[axis]+tolerance {
			return false
		}
	}
	return true
}

// Outline returns the corners, each once, and three indices of them for each triangle of the surface.
func (c Convex) Outline() (points []mgl64.Vec3, triangles []uint32) {
	for _, face := range c.faces {
		indices := make([]uint32, len(face.corners))
		for i, corner := range face.corners {
			known := slices.IndexFunc(points, func(p vec3) bool { return p.Sub(corner.position).LenSqr() < tolerance*tolerance })
			if known < 0 {
				known, points = len(points), append(points, corner.position)
			}
			indices[i] = uint32(known)
		}
		indices = slices.Compact(indices)
		for i := 2; i < len(indices) && indices[i] != indices[0]; i++ {
			triangles = append(triangles, indices[0], indices[i-1], indices[i])
		}
	}
	return points, triangles
}

// Carve returns what the cutters leave of some pieces. It gives up, and reports false, past the most pieces.
func Carve(pieces, cutters []Convex, most int) (left []Convex, ok bool) {
	for _, cutter := range cutters {
		left = nil
		for _, piece := range pieces {
			if !piece.Overlaps(cutter) {
				left = append(left, piece)
				continue
			}
			for _, p := range cutter.planes {
				if outside := piece.below(p.flipped()); !outside.empty() {
					left, piece = append(left, outside), piece.below(p)
				}
				if len(left) > most {
					return nil, false
				}
			}
		}
		pieces = left
	}
	return pieces, true
}
