// Package lod makes the coarser versions of a mesh that are drawn from afar.
package lod

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
)

// MaxLevels is the most versions of one mesh, the original included.
const MaxLevels = 4

// Chain is a mesh and its coarser versions, in one list of vertices and one of indices.
type Chain struct {
	Vertices []mesh.Vertex
	Indices  []uint32
	Levels   []Level
}

// Level is one version's range of indices, and how far it strays from the original, in the mesh's units.
type Level struct {
	First, Count int
	Error        float32
}

// Single returns the chain that holds only the mesh itself.
func Single(m *mesh.Mesh) Chain {
	return Chain{Vertices: slices.Clip(m.Vertices), Indices: slices.Clip(m.Indices), Levels: []Level{{Count: len(m.Indices)}}}
}

func (c *Chain) add(indices []uint32, deviation float32) {
	c.Levels = append(c.Levels, Level{First: len(c.Indices), Count: len(indices), Error: deviation})
	c.Indices = append(c.Indices, indices...)
}

// OfShape returns the chain of a built-in shape; only the round ones have coarser versions.
func OfShape(name string, mirrored bool) (Chain, bool) {
	var chain Chain
	for _, segments := range [MaxLevels]int{2 * mesh.RoundSegments, 24, 12, 6} {
		version, known := mesh.Faceted(name, segments)
		if !known || len(chain.Levels) > 0 && len(version.Indices) == chain.Levels[0].Count {
			return chain, known
		}
		if mirrored {
			version = version.Mirrored()
		}
		if len(chain.Levels) == 0 {
			chain = Single(version)
			continue
		}
		// Facets cut inside the true surface. Moving them out by most of the gap keeps the silhouette's area.
		const outset, radius = 0.7, 0.5
		gap := float32(1 - math.Cos(math.Pi/float64(segments)))
		indices := slices.Clone(version.Indices)
		for i := range indices {
			indices[i] += uint32(len(chain.Vertices))
		}
		for _, v := range version.Vertices {
			v.Position[0], v.Position[2] = v.Position[0]*(1+gap*outset), v.Position[2]*(1+gap*outset)
			if name == "sphere" {
				v.Position[1] *= 1 + gap*outset
			}
			chain.Vertices = append(chain.Vertices, v)
		}
		chain.add(indices, gap*outset*radius)
	}
	return chain, true
}

// OfGround returns the chain of an imported piece of ground. Its coarser versions merge the vertices
// in each cell of a grid, but never one on the border or a seam, so neighbouring pieces still meet.
func OfGround(m *mesh.Mesh) Chain {
	chain, fixed := Single(m), borderVertices(m)
	for _, cells := range [MaxLevels - 1]float64{64, 24, 8} {
		indices, deviation := merge(m, fixed, float32(m.Bounds.Size().Len()/cells))
		if last := chain.Levels[len(chain.Levels)-1]; len(indices) > 0 && len(indices) < last.Count*3/4 {
			chain.add(indices, max(deviation, last.Error))
		}
	}
	return chain
}

func borderVertices(m *mesh.Mesh) []bool {
	uses := map[[2]uint32]int{}
	for triangle := range slices.Chunk(m.Indices, 3) {
		for i, a := range triangle {
			b := triangle[(i+1)%3]
			uses[[2]uint32{min(a, b), max(a, b)}]++
		}
	}
	fixed := make([]bool, len(m.Vertices))
	for edge, count := range uses {
		if count != 2 {
			fixed[edge[0]], fixed[edge[1]] = true, true
		}
	}
	return fixed
}

func merge(m *mesh.Mesh, fixed []bool, cell float32) (indices []uint32, deviation float32) {
	keepers, replacement := map[[3]int32]uint32{}, make([]uint32, len(m.Vertices))
	for i, v := range m.Vertices {
		replacement[i] = uint32(i)
		if fixed[i] {
			continue
		}
		var key [3]int32
		for axis := range key {
			key[axis] = int32((v.Position[axis] - float32(m.Bounds.Min[axis])) / cell)
		}
		if keeper, taken := keepers[key]; taken {
			replacement[i] = keeper
			moved := mgl32.Vec3(m.Vertices[keeper].Position).Sub(v.Position)
			// Sliding along the surface shows far less than leaving it.
			deviation = max(deviation, mgl32.Abs(moved.Dot(v.Normal)), moved.Len()/8)
		} else {
			keepers[key] = uint32(i)
		}
	}
	for triangle := range slices.Chunk(m.Indices, 3) {
		if a, b, c := replacement[triangle[0]], replacement[triangle[1]], replacement[triangle[2]]; a != b && b != c && a != c {
			indices = append(indices, a, b, c)
		}
	}
	return indices, deviation
}
