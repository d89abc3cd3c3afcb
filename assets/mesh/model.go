package mesh

import "github.com/go-gl/mathgl/mgl64"

// MaxPalette is the most joints that one part uses; a larger skin is split into several parts.
const MaxPalette = 64

// Model is an imported scene: parts hanging from a tree of nodes, and clips that move the nodes.
type Model struct {
	Parts []Part
	// Nodes lists parents before their children.
	Nodes []Node
	Clips []Clip
}

// Part is one mesh with one material, drawn at one node.
type Part struct {
	// Name is unique in the model.
	Name     string
	Mesh     *Mesh
	Material *Material
	Node     int
	// Joints is a skinned part's palette.
	Joints []Joint
}

// Joint is one entry of a skinned part's palette.
type Joint struct {
	Node        int
	InverseBind mgl64.Mat4
}

// Node is a transform in a model's tree.
type Node struct {
	// Parent is -1 for a root.
	Parent      int
	Translation mgl64.Vec3
	Rotation    mgl64.Quat
	Scale       mgl64.Vec3
	// Matrix, when set, stands in for the three above.
	Matrix *mgl64.Mat4
}
