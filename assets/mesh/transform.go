package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

var flipX = mgl64.Scale3D(-1, 1, 1)

// Mirrored returns a copy flipped in X and rewound, so that it still faces outwards.
func (m *Mesh) Mirrored() *Mesh { return m.Transformed(flipX) }

// Transformed returns a copy under an affine matrix, rewound if the matrix mirrors.
func (m *Mesh) Transformed(matrix mgl64.Mat4) *Mesh {
	moved := new(*m)
	moved.Vertices = make([]Vertex, len(m.Vertices))
	moved.Targets, moved.Offsets = m.targetsUnder(matrix)
	normals := normalMatrix(matrix)
	for i, vertex := range m.Vertices {
		moved.Vertices[i] = vertex.under(matrix, normals)
	}
	moved.Tangents = slices.Clone(m.Tangents)
	for i, tangent := range moved.Tangents {
		moved.Tangents[i] = tangentUnder(tangent, matrix)
	}
	if mirrors(matrix) {
		moved.Indices = slices.Clone(m.Indices)
		for triangle := range slices.Chunk(moved.Indices, 3) {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
	}
	moved.Bounds = BoundsOf(moved.Vertices)
	return moved
}

// Skinned returns a rigid copy posed by a palette, or m itself when either has no skin.
func (m *Mesh) Skinned(palette []mgl64.Mat4) *Mesh {
	if m.Weights == nil || len(palette) == 0 {
		return m
	}
	posed := &Mesh{Vertices: make([]Vertex, len(m.Vertices)), Tangents: slices.Clone(m.Tangents), Indices: m.Indices, Lines: m.Lines, Points: m.Points}
	for i, vertex := range m.Vertices {
		blend := m.Weights[i].blend(palette)
		if m.MoreWeights != nil {
			blend = blend.Add(m.MoreWeights[i].blend(palette))
		}
		posed.Vertices[i] = vertex.under(blend, normalMatrix(blend))
		if m.Tangents != nil {
			posed.Tangents[i] = tangentUnder(m.Tangents[i], blend)
		}
	}
	posed.Bounds = BoundsOf(posed.Vertices)
	return posed
}

func (w *Weights) blend(palette []mgl64.Mat4) (sum mgl64.Mat4) {
	for k, joint := range w.Joints {
		sum = sum.Add(palette[joint].Mul(float64(w.Weights[k])))
	}
	return sum
}

func (v Vertex) under(matrix mgl64.Mat4, normals mgl64.Mat3) Vertex {
	v.Position = narrow(transformPoint(matrix, widen(v.Position)))
	v.Normal = narrow(unit(normals.Mul3x1(widen(v.Normal))))
	return v
}

func tangentUnder(tangent [4]float32, matrix mgl64.Mat4) [4]float32 {
	along, sign := narrow(unit(matrix.Mat3().Mul3x1(widen([3]float32(tangent[:3]))))), tangent[3]
	if mirrors(matrix) {
		sign = -sign
	}
	return [4]float32{along[0], along[1], along[2], sign}
}

// normalMatrix is the inverse transpose up to a positive factor, which also serves flattened matrices.
func normalMatrix(matrix mgl64.Mat4) mgl64.Mat3 {
	x, y, z := matrix.Mat3().Cols()
	cofactors := mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y))
	if mirrors(matrix) {
		return cofactors.Mul(-1)
	}
	return cofactors
}

func mirrors(matrix mgl64.Mat4) bool { return matrix.Mat3().Det() < 0 }

func transformPoint(matrix mgl64.Mat4, point mgl64.Vec3) mgl64.Vec3 {
	return matrix.Mul4x1(point.Vec4(1)).Vec3()
}

// unit normalises a direction, taking up for one that has no length.
func unit(direction mgl64.Vec3) mgl64.Vec3 {
	if direction.Len() == 0 {
		return mgl64.Vec3{0, 1, 0}
	}
	return direction.Normalize()
}

func widen(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
