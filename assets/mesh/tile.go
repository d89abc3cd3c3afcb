package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Tiled returns a copy whose first UVs lay a picture of some width and height on every face, once the mesh is under a
// transform. The picture stands upright, and starts at the lower left of the mesh's box. It wraps around cylinders and
// cones; a surface that cannot be unrolled, such as a sphere, takes it from the nearest of six sides.
func (m *Mesh) Tiled(transform mgl64.Mat3, width, height float64) *Mesh {
	t := tiler{Mesh: m, transform: transform, charts: make([]*chart, len(m.Indices)/3), rolled: map[seamKey][]int{}}
	for face := range t.charts {
		if t.curvature(face) == singlyCurved {
			for _, index := range t.corners(face) {
				t.rolled[t.key(index)] = append(t.rolled[t.key(index)], face)
			}
		}
	}
	tiled := &Mesh{Indices: make([]uint32, 0, len(m.Indices)), Bounds: m.Bounds}
	indices := map[Vertex]uint32{}
	for face := range t.charts {
		c := t.chartOf(face)
		for _, index := range t.corners(face) {
			vertex, uv := m.Vertices[index], c.at(t.point(index))
			vertex.UV[0] = [2]float32{float32(uv[0] / width), float32(uv[1] / height)}
			if _, known := indices[vertex]; !known {
				indices[vertex], tiled.Vertices = uint32(len(tiled.Vertices)), append(tiled.Vertices, vertex)
			}
			tiled.Indices = append(tiled.Indices, indices[vertex])
		}
	}
	return tiled
}

type tiler struct {
	*Mesh
	transform mgl64.Mat3
	charts    []*chart
	// rolled lists the singly curved triangles at each vertex.
	rolled map[seamKey][]int
}

// seamKey tells apart the vertices on the two sides of a seam.
type seamKey struct {
	position [3]float32
	uv       [2]float32
}

// chart maps a plane to metres across and down a picture.
type chart struct {
	right, down vec3
	offset      mgl64.Vec2
}

func (c *chart) at(point vec3) mgl64.Vec2 {
	return mgl64.Vec2{point.Dot(c.right), point.Dot(c.down)}.Add(c.offset)
}

func (t *tiler) corners(face int) []uint32 { return t.Indices[3*face:][:3] }

func (t *tiler) key(index uint32) seamKey {
	return seamKey{t.Vertices[index].Position, t.Vertices[index].UV[0]}
}

func (t *tiler) point(index uint32) vec3 {
	return t.transform.Mul3x1(widen(t.Vertices[index].Position))
}

func (t *tiler) facing(face int) vec3 {
	corners := t.corners(face)
	from := t.point(corners[0])
	return unit(t.point(corners[1]).Sub(from).Cross(t.point(corners[2]).Sub(from)))
}

type curvature int

const (
	flat curvature = iota
	singlyCurved
	doublyCurved
)

func (t *tiler) curvature(face int) curvature {
	corners := t.corners(face)
	a, b, c := widen(t.Vertices[corners[0]].Normal), widen(t.Vertices[corners[1]].Normal), widen(t.Vertices[corners[2]].Normal)
	switch {
	case a == b && b == c:
		return flat
	case math.Abs(a.Dot(b.Cross(c))) < 1e-6:
		return singlyCurved
	}
	return doublyCurved
}

func (t *tiler) chartOf(face int) *chart {
	if t.charts[face] != nil {
		return t.charts[face]
	}
	normal, curved := t.facing(face), t.curvature(face)
	switch curved {
	case flat:
		// A sliver's own plane is less exact than its normal.
		normal = unit(normalMatrix(t.transform.Mat4()).Mul3x1(widen(t.Vertices[t.corners(face)[0]].Normal)))
	case doublyCurved:
		normal = nearestAxis(normal)
	case singlyCurved:
	}
	if t.charts[face] = t.upright(normal); curved == singlyCurved {
		t.unroll(face)
	}
	return t.charts[face]
}

func nearestAxis(direction vec3) (axis vec3) {
	longest := 0
	for i, along := range direction {
		if math.Abs(along) > math.Abs(direction[longest])+1e-6 {
			longest = i
		}
	}
	axis[longest] = math.Copysign(1, direction[longest])
	return axis
}

func (t *tiler) upright(normal vec3) *chart {
	right := above.Cross(normal)
	if right.Len() < 1e-4 {
		right = east
	}
	c := &chart{right: right.Normalize()}
	c.down = c.right.Cross(normal)
	box := t.Bounds.Transformed(mgl64.Mat3FromRows(c.right, c.down, normal).Mul3(t.transform).Mat4())
	c.offset = mgl64.Vec2{-box.Min[0], -box.Max[1]}
	return c
}

// unroll folds a triangle's chart over each edge of the surface that it is part of.
func (t *tiler) unroll(first int) {
	for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
		from := t.charts[queue[0]]
		for _, index := range t.corners(queue[0]) {
			for _, face := range t.rolled[t.key(index)] {
				if t.charts[face] != nil {
					continue
				}
				fold, hinge := mgl64.QuatBetweenVectors(t.facing(queue[0]), t.facing(face)), t.point(index)
				next := &chart{right: fold.Rotate(from.right), down: fold.Rotate(from.down)}
				next.offset = from.at(hinge).Sub(next.at(hinge))
				t.charts[face], queue = next, append(queue, face)
			}
			delete(t.rolled, t.key(index))
		}
	}
}
