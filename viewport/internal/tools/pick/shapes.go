package pick

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
)

// shape is a mesh with a tree of boxes over short runs of its triangles, so that a ray tries only a few of them.
type shape struct {
	*mesh.Mesh
	root *node
	// flip is the mirroring that the mesh's name asks for.
	flip mgl64.Mat4
	// features is nil until it is asked for.
	features *Features
}

func newShape(geometry *mesh.Mesh, flip mgl64.Mat4) *shape {
	const trianglesInARun = 24
	s := &shape{Mesh: geometry, flip: flip}
	var leaves []*node
	for run := range slices.Chunk(geometry.Indices, 3*trianglesInARun) {
		leaf := &node{triangles: run}
		for i, index := range run {
			for axis, coordinate := range geometry.Vertices[index].Position {
				if at := float64(coordinate); i == 0 {
					leaf.box.Min[axis], leaf.box.Max[axis] = at, at
				} else {
					leaf.box.Min[axis], leaf.box.Max[axis] = min(leaf.box.Min[axis], at), max(leaf.box.Max[axis], at)
				}
			}
		}
		leaves = append(leaves, leaf)
	}
	if len(leaves) > 0 {
		s.root = build(leaves)
	}
	return s
}

// raycast is mesh.Raycast. The ray's direction may have any length.
func (s *shape) raycast(ray camera.Ray) (first mesh.Hit, found bool) {
	if s.root == nil {
		return s.Raycast(ray.From, ray.Along)
	}
	limit := math.Inf(1)
	s.root.cast(&ray, &limit, func(leaf *node) {
		run := mesh.Mesh{Vertices: s.Vertices, Indices: leaf.triangles}
		if hit, ok := run.Raycast(ray.From, ray.Along); ok && hit.Distance < limit {
			first, found, limit = hit, true, hit.Distance
		}
	})
	return first, found
}

// shapeOf returns a record's triangles and the matrix that places them, or nil when its model is not at hand.
func (x *Index) shapeOf(record *presentation.Object) (*shape, mgl64.Mat4) {
	// Each edit of a lettering's text is another mesh.
	const mostShapes = 8192
	if known := x.shapes[record.Mesh]; known != nil && record.Morph == nil {
		return known, mgl64.Mat4(record.Matrix).Mul4(known.flip)
	}
	unplaced := presentation.Object{Mesh: record.Mesh, Skin: record.Skin, Mix: record.Mix, Morph: record.Morph, Matrix: presentation.Identity}
	geometry, flip := projection.Geometry(&unplaced, x.assets)
	if geometry == nil {
		return nil, flip
	}
	s := &shape{Mesh: geometry}
	// A skinned or morphed mesh has other triangles in each pose, so a tree would be built for one ray.
	if !record.Mesh.Skinned && len(record.Morph) == 0 {
		if s = newShape(geometry, flip); x.shapes == nil || len(x.shapes) >= mostShapes {
			x.shapes = map[presentation.Mesh]*shape{}
		}
		x.shapes[record.Mesh] = s
	}
	return s, mgl64.Mat4(record.Matrix).Mul4(flip)
}
