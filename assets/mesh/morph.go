package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// MaxTargets is the most morph targets of one mesh.
const MaxTargets = 1024

// Target is a morph target, which Blender calls a shape key.
type Target struct {
	Name string
	// Rest is the weight that the mesh's vertices already have.
	Rest float32
	// Reach is the box around its offsets and the origin.
	Reach Bounds
}

// Offset is what one target adds to one vertex for each unit of weight.
type Offset struct {
	Target           int32
	Position, Normal mgl32.Vec3
}

// Change returns how far the weight of a target lies from its rest weight. A weight that is left out stays at rest.
func (m *Mesh) Change(weights []float32, target int) float32 {
	if target >= len(weights) {
		return 0
	}
	return weights[target] - m.Targets[target].Rest
}

// Morphed returns a copy that rests at some weights, or m itself if it has no targets or there are no weights.
func (m *Mesh) Morphed(weights []float32) *Mesh {
	if len(m.Targets) == 0 || len(weights) == 0 {
		return m
	}
	morphed := *m
	morphed.Vertices, morphed.Targets, morphed.Offsets = slices.Clone(m.Vertices), slices.Clone(m.Targets), cloneOffsets(m.Offsets)
	for i := range min(len(weights), len(m.Targets)) {
		morphed.Targets[i].Rest = weights[i]
	}
	for i, offsets := range morphed.Offsets {
		vertex := &morphed.Vertices[i]
		position, normal := mgl32.Vec3(vertex.Position), mgl32.Vec3(vertex.Normal)
		for _, offset := range offsets {
			change := m.Change(weights, int(offset.Target))
			position, normal = position.Add(offset.Position.Mul(change)), normal.Add(offset.Normal.Mul(change))
		}
		vertex.Position = position
		// The offsets shrink with the normal, so that other weights still turn it as they did.
		if length := normal.Len(); length > 1e-6 {
			vertex.Normal = normal.Mul(1 / length)
			for k := range offsets {
				offsets[k].Normal = offsets[k].Normal.Mul(1 / length)
			}
		}
	}
	morphed.Bounds = BoundsOf(morphed.Vertices)
	return &morphed
}

// MorphedBounds returns a box that holds the mesh at some weights, without visiting its vertices.
func (m *Mesh) MorphedBounds(weights []float32) Bounds {
	box := m.Bounds
	for i := range min(len(weights), len(m.Targets)) {
		change, reach := float64(m.Change(weights, i)), &m.Targets[i].Reach
		for axis := range 3 {
			a, b := reach.Min[axis]*change, reach.Max[axis]*change
			box.Min[axis], box.Max[axis] = box.Min[axis]+min(a, b), box.Max[axis]+max(a, b)
		}
	}
	return box
}

func cloneOffsets(offsets [][]Offset) [][]Offset {
	all, cloned := slices.Concat(offsets...), slices.Clone(offsets)
	for i, own := range offsets {
		cloned[i], all = all[:len(own):len(own)], all[len(own):]
	}
	return cloned
}

// targetsUnder returns the targets and offsets of the mesh under an affine matrix.
func (m *Mesh) targetsUnder(matrix mgl64.Mat4) ([]Target, [][]Offset) {
	linear, normals := matrix.Mat3(), normalMatrix(matrix)
	targets, offsets := slices.Clone(m.Targets), cloneOffsets(m.Offsets)
	for i := range targets {
		targets[i].Reach = targets[i].Reach.Transformed(linear.Mat4())
	}
	for i, own := range offsets {
		length := max(normals.Mul3x1(widen(m.Vertices[i].Normal)).Len(), 1e-30)
		for k, offset := range own {
			own[k].Position, own[k].Normal = narrow(linear.Mul3x1(widen(offset.Position))), narrow(normals.Mul3x1(widen(offset.Normal)).Mul(1/length))
		}
	}
	return targets, offsets
}
