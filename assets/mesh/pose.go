package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// PartPose says where a part is drawn. No matrix in it mirrors: a mirrored part is drawn with
// its mesh flipped instead, which keeps winding and lighting right.
type PartPose struct {
	Matrix mgl64.Mat4
	// Palette holds a skinned part's joint matrices, applied before Matrix.
	Palette []mgl64.Mat4
	// Morph holds the weights of the morph targets, applied first. It is nil while they are at rest.
	Morph    []float32
	Mirrored bool
}

// Under returns the pose as a child of parent, which may mirror.
func (p PartPose) Under(parent mgl64.Mat4) PartPose {
	p.Matrix = parent.Mul4(p.Matrix)
	if !mirrors(p.Matrix) {
		return p
	}
	p.Matrix, p.Mirrored, p.Palette = p.Matrix.Mul4(flipX), !p.Mirrored, slices.Clone(p.Palette)
	for i, joint := range p.Palette {
		p.Palette[i] = flipX.Mul4(joint).Mul4(flipX)
	}
	return p
}

// Pose returns every part's pose some seconds into a looping clip. An unknown clip gives the rest pose.
func (m *Model) Pose(clip string, seconds float64) []PartPose {
	return m.PoseOf(m.animatedNodes(clip, seconds))
}

// PoseOf returns every part's pose when the model's nodes are as given.
func (m *Model) PoseOf(nodes []Node) []PartPose {
	placed := Matrices(nodes)
	poses := make([]PartPose, len(m.Parts))
	for i, part := range m.Parts {
		if len(part.Joints) == 0 {
			poses[i] = PartPose{Matrix: mgl64.Ident4()}.Under(placed[part.Node])
		} else {
			poses[i] = skinnedPose(part.Joints, placed)
		}
		if weights := nodes[part.Node].Weights; !slices.Equal(weights, m.Nodes[part.Node].Weights) && len(part.Mesh.Targets) > 0 {
			poses[i].Morph = weights
		}
	}
	return poses
}

// NodeMatrices returns where every node is some seconds into a looping clip. An unknown clip gives the rest pose.
func (m *Model) NodeMatrices(clip string, seconds float64) []mgl64.Mat4 {
	return Matrices(m.animatedNodes(clip, seconds))
}

// skinnedPose ignores the part's own node, since only its joints place a skinned mesh.
func skinnedPose(joints []Joint, placed []mgl64.Mat4) PartPose {
	pose := PartPose{Matrix: mgl64.Ident4(), Palette: make([]mgl64.Mat4, len(joints))}
	for i, joint := range joints {
		pose.Palette[i] = placed[joint.Node].Mul4(joint.InverseBind)
	}
	if pose.Mirrored = mirrors(pose.Palette[0]); pose.Mirrored {
		for i, joint := range pose.Palette {
			pose.Palette[i] = joint.Mul4(flipX)
		}
	}
	return pose
}

func (m *Model) animatedNodes(name string, seconds float64) []Node {
	index := slices.IndexFunc(m.Clips, func(clip Clip) bool { return clip.Name == name })
	if index < 0 {
		return m.Nodes
	}
	clip, nodes := m.Clips[index], slices.Clone(m.Nodes)
	for i := range nodes {
		nodes[i].Weights = slices.Clone(nodes[i].Weights)
	}
	if clip.Duration > 0 {
		seconds -= clip.Duration * math.Floor(seconds/clip.Duration)
	}
	for _, track := range clip.Tracks {
		track.Apply(&nodes[track.Node], seconds)
	}
	return nodes
}

// Matrices returns where each node of a tree is.
func Matrices(nodes []Node) []mgl64.Mat4 {
	placed := make([]mgl64.Mat4, len(nodes))
	for i, node := range nodes {
		if placed[i] = node.Local(); node.Parent >= 0 {
			placed[i] = placed[node.Parent].Mul4(placed[i])
		}
	}
	return placed
}

// PartBounds returns the box around each part as it is drawn at rest.
func (m *Model) PartBounds() []Bounds {
	boxes := make([]Bounds, len(m.Parts))
	for i, pose := range m.Pose("", 0) {
		geometry := m.Parts[i].Mesh
		if pose.Mirrored {
			geometry = geometry.Mirrored()
		}
		boxes[i] = boundsUnder(geometry.Skinned(pose.Palette).Vertices, pose.Matrix)
	}
	return boxes
}

// Bounds returns the box around the model as it is drawn at rest. It visits every vertex.
func (m *Model) Bounds() Bounds {
	if len(m.Parts) == 0 {
		return Bounds{}
	}
	box := nothing()
	for _, part := range m.PartBounds() {
		box = box.Union(part)
	}
	return box
}
