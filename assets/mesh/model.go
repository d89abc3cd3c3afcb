package mesh

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"
)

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

// Material is glTF's metallic-roughness material. Factors are linear; a map may be nil.
type Material struct {
	Name        string
	Color       [4]float32
	Emission    [3]float32
	Roughness   float32
	Metalness   float32
	NormalScale float32
	Occlusion   float32
	Alpha       AlphaMode
	AlphaCutoff float32
	DoubleSided bool
	Unlit       bool

	// ColorMap and EmissionMap are sRGB. MetalRoughMap holds roughness in green and metalness in blue.
	ColorMap, MetalRoughMap, NormalMap, OcclusionMap, EmissionMap *Texture
}

// AlphaMode says what a material's alpha does.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota
	Mask
	Blend
)

// Texture is an image and the way a material samples it.
type Texture struct {
	Image *Image
	UVSet int
	// Transform maps (u, v, 1) to the sampled coordinate, one row for each of u and v.
	Transform    [2][3]float32
	WrapU, WrapV Wrap
	Nearest      bool
}

// Wrap says what lies past a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Image is a decoded picture, tightly packed, with the SHA-256 of the bytes it came from.
type Image struct {
	Hash   string
	Pixels *image.NRGBA
}

// Clip is a named animation.
type Clip struct {
	Name     string
	Duration float64
	Tracks   []Track
}

// Track moves one property of one node through key frames.
type Track struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times         []float64
	// Values has one entry a key, or three for Cubic: in tangent, value, out tangent. Rotations are XYZW.
	Values []mgl64.Vec4
}

// Property is the part of a node's transform that a track moves.
type Property uint8

// The animated properties.
const (
	Translation Property = iota
	Rotation
	Scale
)

// Interpolation is how a track passes from key to key.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	Cubic
)
