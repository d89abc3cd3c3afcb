package mesh

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"
)

// MaxPalette is the most joints that one part uses; a larger skin is split into several parts.
const MaxPalette = 256

// Model is an imported scene: parts hanging from a tree of nodes, and clips that move the nodes.
type Model struct {
	Parts []Part
	// Nodes lists parents before their children.
	Nodes   []Node
	Clips   []Clip
	Lights  []Light
	Cameras []Camera
	// Variants names the sets of other materials that the parts can wear.
	Variants []string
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
	// Skin is the whole rig that Joints is taken from, or nil if Joints is all of it.
	Skin *Skin
	// Variants holds its material in each of the model's variants that changes it, by index.
	Variants map[int]*Material
	// Repeats says how many parts earlier the first one with the same mesh and materials lies, so that they are drawn together.
	Repeats int
}

// MaterialIn returns the part's material in a variant, counted from 1. Variant 0 is the model as it comes.
func (p *Part) MaterialIn(variant int) *Material { return cmp.Or(p.Variants[variant-1], p.Material) }

// Skin is a rig.
type Skin struct {
	Name   string
	Joints []Joint
}

// Joint is one entry of a skinned part's palette.
type Joint struct {
	Node        int
	InverseBind mgl64.Mat4
}

// Node is a transform in a model's tree.
type Node struct {
	Name string
	// Parent is -1 for a root.
	Parent      int
	Translation mgl64.Vec3
	Rotation    mgl64.Quat
	Scale       mgl64.Vec3
	// Matrix, when set, stands in for the three above.
	Matrix *mgl64.Mat4
	// Weights has one entry for each morph target of the node's parts.
	Weights []float32
}

// Local returns the node's transform within its parent.
func (n *Node) Local() mgl64.Mat4 {
	if n.Matrix != nil {
		return *n.Matrix
	}
	return mgl64.Translate3D(n.Translation.Elem()).Mul4(n.Rotation.Mat4()).Mul4(mgl64.Scale3D(n.Scale.Elem()))
}

// Light is a lamp or a sun at a node. It shines along the node's −Z, whatever the node's scale.
type Light struct {
	Node int
	Kind LightKind
	// Color is linear. Intensity is in candela, or in lux for a sun.
	Color     [3]float64
	Intensity float64
	// Range is where a lamp has faded out, in metres; 0 sets no end.
	Range float64
	// Angle is a spot's half angle in degrees.
	Angle float64
}

// LightKind is the shape of a light's beam.
type LightKind uint8

// The kinds of light.
const (
	PointLight LightKind = iota
	SpotLight
	SunLight
)

// Camera is a viewpoint at a node. It looks along the node's −Z.
type Camera struct {
	// Name is unique in the model.
	Name string
	Node int
	// FOV is the vertical field of view in degrees. It is 0 for an orthographic camera, which sees Height metres.
	FOV, Height float64
}
