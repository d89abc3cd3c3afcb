package mesh

import "slices"

// Pick returns a mesh of the listed vertices, with their weights, tangents and morph targets. It has no triangles or bounds yet.
func (m *Mesh) Pick(vertices []uint32) *Mesh {
	return &Mesh{
		Vertices: pick(m.Vertices, vertices), Weights: pick(m.Weights, vertices), MoreWeights: pick(m.MoreWeights, vertices),
		Tangents: pick(m.Tangents, vertices), Targets: m.Targets, Offsets: pick(m.Offsets, vertices),
	}
}

func pick[T any](values []T, indices []uint32) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = values[index]
	}
	return picked
}

// Subset returns a mesh of some of m's triangles, given as indices, with only the vertices that they use.
func (m *Mesh) Subset(triangles []uint32) *Mesh {
	used := slices.Clone(triangles)
	slices.Sort(used)
	used = slices.Compact(used)
	part := m.Pick(used)
	part.Bounds, part.Indices = BoundsOf(part.Vertices), make([]uint32, len(triangles))
	for i, corner := range triangles {
		index, _ := slices.BinarySearch(used, corner)
		part.Indices[i] = uint32(index)
	}
	return part
}
