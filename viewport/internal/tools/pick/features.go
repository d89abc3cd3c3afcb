package pick

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

// mostFeatureVertices is the size of mesh past which only its box offers features.
const mostFeatureVertices = 4096

// Features is what there is to snap to.
type Features struct {
	Corners []mgl64.Vec3
	Faces   []Face
}

// Face is the plane of a flat side.
type Face struct{ Point, Normal mgl64.Vec3 }

// Features returns the corners and the flat sides of what an object draws, with those of its meshes' boxes.
func (x *Index) Features(owner string) (all Features) {
	for _, leaf := range x.owned[owner] {
		geometry, matrix := x.shapeOf(leaf.record)
		if geometry == nil {
			continue
		}
		if geometry.features == nil {
			geometry.features = new(featuresOf(geometry.Mesh))
		}
		own, normals := geometry.features, Inverse(matrix.Mat3()).Transpose()
		for _, corner := range own.Corners {
			all.Corners = append(all.Corners, mgl64.TransformCoordinate(corner, matrix))
		}
		for _, face := range own.Faces {
			all.Faces = append(all.Faces, Face{mgl64.TransformCoordinate(face.Point, matrix), normals.Mul3x1(face.Normal).Normalize()})
		}
	}
	return all
}

// BoxFeatures returns the corners and sides of a box.
func BoxFeatures(box mesh.Bounds) (f Features) {
	for i := range 8 {
		corner := mgl64.Vec3(box.Min)
		for axis := range corner {
			if i>>axis&1 == 1 {
				corner[axis] = box.Max[axis]
			}
		}
		f.Corners = append(f.Corners, corner)
	}
	for axis := range 3 {
		normal := mgl64.Ident3().Col(axis)
		f.Faces = append(f.Faces, Face{box.Min, normal.Mul(-1)}, Face{box.Max, normal})
	}
	return f
}

// featuresOf takes a point at which three sides meet for a corner, so that those which only divide a side are left out.
func featuresOf(m *mesh.Mesh) Features {
	f := BoxFeatures(m.Bounds)
	if len(m.Vertices) > mostFeatureVertices {
		return f
	}
	wide := func(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
	sides := map[[3]float32][][3]float32{}
	for _, v := range m.Vertices {
		if slices.Contains(sides[v.Position], v.Normal) {
			continue
		}
		if sides[v.Position] = append(sides[v.Position], v.Normal); len(sides[v.Position]) == 3 {
			f.Corners = append(f.Corners, wide(v.Position))
		}
	}
	seen := map[[4]float64]bool{}
	for triangle := range slices.Chunk(m.Indices, 3) {
		a, b, c := &m.Vertices[triangle[0]], &m.Vertices[triangle[1]], &m.Vertices[triangle[2]]
		face := Face{wide(a.Position), wide(a.Normal)}
		if key := face.Normal.Vec4(math.Round(1e5 * face.Normal.Dot(face.Point))); a.Normal == b.Normal && b.Normal == c.Normal && !seen[key] {
			seen[key], f.Faces = true, append(f.Faces, face)
		}
	}
	return f
}
