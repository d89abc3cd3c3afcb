package gpuassets

import (
	"math"
	"slices"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
)

// packTargets lays a mesh's offsets out as vertex.wgsl reads them.
func packTargets(offsets [][]mesh.Offset) []uint32 {
	const normalRange = 4
	snorm := func(value float32) uint32 {
		return uint32(uint16(int16(math.Round(float64(min(max(value/normalRange, -1), 1)) * math.MaxInt16))))
	}
	words := make([]uint32, len(offsets)+1)
	for i, own := range offsets {
		words[i] = uint32(len(words))
		for _, o := range own {
			words = append(words,
				math.Float32bits(o.Position[0]), math.Float32bits(o.Position[1]), math.Float32bits(o.Position[2]),
				snorm(o.Normal[0])|snorm(o.Normal[1])<<16, snorm(o.Normal[2])|uint32(o.Target)<<16)
		}
	}
	words[len(offsets)] = uint32(len(words))
	return words
}

func packWeights(m *mesh.Mesh) []gpushared.EightWeights {
	packed := make([]gpushared.EightWeights, len(m.Weights))
	for i, first := range m.Weights {
		second := &m.MoreWeights[i]
		packed[i].First, packed[i].Second = first.Weights, second.Weights
		for k, joint := range first.Joints {
			packed[i].Joints[k] = joint | second.Joints[k]<<8
		}
	}
	return packed
}

// stroked turns points and lines into triangles with no area, which the Stroke feature widens on the screen.
func stroked(m *mesh.Mesh) *mesh.Mesh {
	const corners = 4
	repeated := make([]uint32, corners*len(m.Vertices))
	for i := range repeated {
		repeated[i] = uint32(i / corners)
	}
	wide := m.Pick(repeated)
	wide.Bounds = m.Bounds
	for _, point := range m.Points {
		a := corners * point
		wide.Indices = append(wide.Indices, a, a+1, a+3, a, a+3, a+2)
	}
	for line := range slices.Chunk(m.Lines, 2) {
		// A ribbon joins each diagonal of one square to that of the other. Either side of it may face the eye.
		a, b := corners*line[0], corners*line[1]
		for _, diagonal := range [][2]uint32{{0, 3}, {3, 0}, {1, 2}, {2, 1}} {
			from, to := diagonal[0], diagonal[1]
			wide.Indices = append(wide.Indices, a+from, a+to, b+to, a+from, b+to, b+from)
		}
	}
	return wide
}
