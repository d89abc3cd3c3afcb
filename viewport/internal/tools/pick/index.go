// Package pick finds what lies under the pointer, in a rectangle or near a point.
package pick

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/tools/camera"
)

// Index is a tree of boxes around a scene's records. Its zero value is empty.
type Index struct {
	tree
	scene  *presentation.Scene
	assets projection.Library
	leaves map[string]*node
	owned  map[string][]*node
	shapes map[presentation.Mesh]*shape
}

// Follow brings the index up to a scene, at the cost of what changed. The scene may be nil.
func (x *Index) Follow(scene *presentation.Scene, assets projection.Library) {
	if scene == x.scene {
		return
	}
	before := x.scene
	x.scene, x.assets = scene, assets
	if before == nil || scene == nil {
		x.rebuild()
		return
	}
	patch := presentation.Diff(before, scene)
	if len(patch.Objects)+len(patch.Removed) > scene.Len()/4 {
		x.rebuild()
		return
	}
	for _, id := range patch.Removed {
		x.forget(id)
	}
	deepest := 0
	for _, record := range patch.Objects {
		x.forget(record.ID)
		if leaf := x.leaf(record); leaf != nil {
			deepest = max(deepest, x.insert(leaf))
		}
	}
	if deepest > 3*bits.Len(uint(len(x.leaves)))+16 {
		x.root = build(slices.Collect(maps.Values(x.leaves)))
	}
}

func (x *Index) rebuild() {
	x.root, x.leaves, x.owned, x.shapes = nil, nil, nil, nil
	if x.scene == nil {
		return
	}
	count := x.scene.Len()
	x.leaves, x.owned = make(map[string]*node, count), make(map[string][]*node, count)
	leaves := make([]*node, 0, count)
	for _, record := range x.scene.Objects() {
		if leaf := x.leaf(record); leaf != nil {
			leaves = append(leaves, leaf)
		}
	}
	if len(leaves) > 0 {
		x.root = build(leaves)
	}
}

func (x *Index) leaf(record *presentation.Object) *node {
	box, drawn := projection.Bounds(record, x.assets)
	if !drawn {
		return nil
	}
	leaf := &node{box: box, record: record}
	x.leaves[record.ID], x.owned[record.Owner] = leaf, append(x.owned[record.Owner], leaf)
	return leaf
}

func (x *Index) forget(id string) {
	leaf := x.leaves[id]
	if leaf == nil {
		return
	}
	x.remove(leaf)
	delete(x.leaves, id)
	owner := leaf.record.Owner
	if x.owned[owner] = slices.DeleteFunc(x.owned[owner], func(n *node) bool { return n == leaf }); len(x.owned[owner]) == 0 {
		delete(x.owned, owner)
	}
}

// Hit is where a ray meets a surface. The normal faces the ray, and the ground has no owner.
type Hit struct {
	Owner         string
	Distance      float64
	Point, Normal mgl64.Vec3
}

// Cast returns the first triangle, of the records that accept lets through, that a ray meets within a distance.
func (x *Index) Cast(ray camera.Ray, limit float64, accept func(*presentation.Object) bool) (first Hit, found bool) {
	if x.root == nil {
		return first, false
	}
	x.root.cast(&ray, &limit, func(leaf *node) {
		if !accept(leaf.record) {
			return
		}
		if hit, ok := x.intersect(leaf.record, ray); ok && hit.Distance < limit {
			first, found, limit = hit, true, hit.Distance
		}
	})
	return first, found
}

func (x *Index) intersect(record *presentation.Object, ray camera.Ray) (Hit, bool) {
	geometry, matrix := x.shapeOf(record)
	if geometry == nil {
		return Hit{}, false
	}
	inverse := Inverse(matrix.Mat3())
	hit, ok := geometry.raycast(camera.Ray{From: inverse.Mul3x1(ray.From.Sub(matrix.Col(3).Vec3())), Along: inverse.Mul3x1(ray.Along)})
	if !ok {
		return Hit{}, false
	}
	normal := inverse.Transpose().Mul3x1(hit.Normal)
	if length := normal.Len(); length > 0 {
		normal = normal.Mul(math.Copysign(1/length, -normal.Dot(ray.Along)))
	}
	return Hit{Owner: record.Owner, Distance: hit.Distance, Point: ray.At(hit.Distance), Normal: normal}, true
}

// Inverse inverts a matrix however small its determinant, which Mat3.Inv rounds to zero.
func Inverse(m mgl64.Mat3) mgl64.Mat3 {
	x, y, z := m.Cols()
	return mgl64.Mat3FromRows(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(1 / m.Det())
}

// Bounds returns the box that fits the vertices of what an object draws.
func (x *Index) Bounds(owner string) (whole mesh.Bounds, drawn bool) {
	for _, leaf := range x.owned[owner] {
		geometry, matrix := x.shapeOf(leaf.record)
		if geometry == nil {
			continue
		}
		for _, vertex := range geometry.Vertices {
			p := vertex.Position
			point := matrix.Mul4x1(mgl64.Vec4{float64(p[0]), float64(p[1]), float64(p[2]), 1}).Vec3()
			if box := (mesh.Bounds{Min: point, Max: point}); drawn {
				whole = whole.Union(box)
			} else {
				whole, drawn = box, true
			}
		}
	}
	return whole, drawn
}
