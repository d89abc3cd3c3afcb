package lod

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/atelier/atelier/assets/mesh"
)

// rim returns the edges that only one triangle has.
func rim(indices []uint32) map[[2]uint32]bool {
	open := map[[2]uint32]bool{}
	for triangle := range slices.Chunk(indices, 3) {
		for i, a := range triangle {
			b := triangle[(i+1)%3]
			if edge := [2]uint32{min(a, b), max(a, b)}; open[edge] {
				delete(open, edge)
			} else {
				open[edge] = true
			}
		}
	}
	return open
}

func TestCoarseGroundKeepsItsRim(t *testing.T) {
	const side = 65
	ground := &mesh.Mesh{}
	for i := range uint32(side * side) {
		x, z := float64(i%side), float64(i/side)
		ground.Vertices = append(ground.Vertices, mesh.Vertex{Position: [3]float32{float32(x), float32(math.Sin(x/9) + math.Cos(z/7)), float32(z)}, Normal: [3]float32{1: 1}})
		if x > 0 && z > 0 {
			ground.Indices = append(ground.Indices, i-side-1, i-1, i, i-side-1, i, i-side)
		}
	}
	ground.Bounds = mesh.BoundsOf(ground.Vertices)
	chain := OfGround(ground)
	if coarsest := chain.Levels[len(chain.Levels)-1]; coarsest.Count > len(ground.Indices)/8 {
		t.Errorf("the coarsest level has %d of %d indices", coarsest.Count, len(ground.Indices))
	}
	for i, level := range chain.Levels {
		if !maps.Equal(rim(chain.Indices[level.First:][:level.Count]), rim(ground.Indices)) {
			t.Errorf("level %d has another rim", i)
		}
	}
}
