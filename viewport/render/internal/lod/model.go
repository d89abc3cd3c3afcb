package lod

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/codec"
	"github.com/atelier/atelier/assets/mesh"
)

// The sizes from which a model's part is simplified. A skinned vertex costs more, and characters come in crowds.
const heavyTriangles, heavySkinTriangles = 8192, 512

// OfModel returns the chain of a model's part. Each coarser version has about a quarter of the triangles of the last,
// and the same vertices. Without meshoptimizer there are none.
func OfModel(m *mesh.Mesh) Chain {
	chain := Single(m)
	heavy := heavyTriangles
	if len(m.Weights) > 0 {
		heavy = heavySkinTriangles
	}
	if len(m.Indices) < 3*heavy || codec.LoadMeshopt() != nil {
		return chain
	}
	finest, last, strayed := triangleSize(m.Vertices, m.Indices), m.Indices, float32(0)
	for range MaxLevels - 1 {
		fewer, deviation := codec.Simplify(m.Vertices, last, len(last)/12*3)
		if len(fewer) == 0 || len(fewer) > len(last)*3/4 {
			break
		}
		// A flat region does not stray at all, but its vertices may hold colours, normals or weights. So it stays until
		// its new triangles are only some pixels larger than the old.
		const pixels = 8
		last, strayed = fewer, strayed+deviation
		chain.add(fewer, max(strayed, (triangleSize(m.Vertices, fewer)-finest)/pixels, chain.Levels[len(chain.Levels)-1].Error))
	}
	return chain
}

// triangleSize returns the side of the triangle that a point of the surface typically lies in.
func triangleSize(vertices []mesh.Vertex, indices []uint32) float32 {
	var sum, squares float64
	for triangle := range slices.Chunk(indices, 3) {
		a, b, c := vertices[triangle[0]].Position, mgl32.Vec3(vertices[triangle[1]].Position), mgl32.Vec3(vertices[triangle[2]].Position)
		area := float64(b.Sub(a).Cross(c.Sub(a)).Len())
		sum, squares = sum+area, squares+area*area
	}
	return float32(math.Sqrt(squares / max(sum, 1e-30)))
}
