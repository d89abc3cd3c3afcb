package lod

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/atelier/atelier/assets/mesh"
)

const (
	// cardVertices is the most that a piece has to count as a leaf card, and fewestCards how many make a crown.
	cardVertices, fewestCards = 4, 12
	// thinning is how many cards each of the next level stands for.
	thinning = 3
)

// OfPlant returns the chain of a mesh that the wind moves. Its coarser versions have fewer and larger leaf cards, and
// merge the vertices of the wood, so that the twigs go first.
func OfPlant(m *mesh.Mesh) Chain {
	chain, wood := Single(m), *m
	cards, rest := splitCards(m)
	if len(cards) < fewestCards {
		cards, rest = nil, m.Indices
	}
	wood.Indices = rest
	loose, size := make([]bool, len(m.Vertices)), float32(m.Bounds.Size().Len())
	for level, stride := 1, thinning; level < MaxLevels; level, stride = level+1, stride*thinning {
		cell := size * [MaxLevels]float32{0, 0.012, 0.028, 0.05}[level]
		indices, _ := merge(&wood, loose, cell)
		deviation, step := cell/4, min(stride, len(cards)/4)
		for i := step / 2; i < len(cards); i += step {
			var radius float32
			indices, radius = chain.addCard(indices, m, cards[i], 0.85*float32(math.Sqrt(float64(step))))
			// One leaf is much like another, so the change shows far less than the distance that they move.
			deviation = max(deviation, radius*float32(stride)/80)
		}
		if last := chain.Levels[len(chain.Levels)-1]; len(indices) > 0 && len(indices) < last.Count {
			chain.add(indices, max(deviation, last.Error))
		}
	}
	return chain
}

// addCard appends an enlarged copy of a card, kept within the mesh's bounds, and returns the radius that it had.
func (c *Chain) addCard(indices []uint32, m *mesh.Mesh, card []uint32, scale float32) (_ []uint32, radius float32) {
	corners := slices.Compact(slices.Sorted(slices.Values(card)))
	var centre mgl32.Vec3
	for _, corner := range corners {
		centre = centre.Add(mgl32.Vec3(m.Vertices[corner].Position).Mul(1 / float32(len(corners))))
	}
	for _, index := range card {
		indices = append(indices, uint32(len(c.Vertices)+slices.Index(corners, index)))
	}
	for _, corner := range corners {
		v := m.Vertices[corner]
		out := mgl32.Vec3(v.Position).Sub(centre)
		for axis := range 3 {
			v.Position[axis] = mgl32.Clamp(centre[axis]+out[axis]*scale, float32(m.Bounds.Min[axis]), float32(m.Bounds.Max[axis]))
		}
		c.Vertices, radius = append(c.Vertices, v), max(radius, out.Len())
	}
	return indices, radius
}

// splitCards returns the indices of each connected piece that is small enough to be a card, and those of the rest.
func splitCards(m *mesh.Mesh) (cards [][]uint32, rest []uint32) {
	parents := make([]uint32, len(m.Vertices))
	for i := range parents {
		parents[i] = uint32(i)
	}
	root := func(i uint32) uint32 {
		for parents[i] != i {
			parents[i] = parents[parents[i]]
			i = parents[i]
		}
		return i
	}
	for i, index := range m.Indices {
		parents[root(index)] = root(m.Indices[i/3*3])
	}
	sizes, numbers := make([]int, len(parents)), map[uint32]int{}
	for i := range parents {
		sizes[root(uint32(i))]++
	}
	for _, index := range m.Indices {
		piece := root(index)
		if sizes[piece] > cardVertices {
			rest = append(rest, index)
			continue
		}
		if _, known := numbers[piece]; !known {
			numbers[piece], cards = len(cards), append(cards, nil)
		}
		cards[numbers[piece]] = append(cards[numbers[piece]], index)
	}
	return cards, rest
}
