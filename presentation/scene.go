// Package presentation carries a render-only scene from whoever computes it to whoever draws it.
// It knows nothing of documents, colliders or gameplay. Every value is immutable once published,
// and colours are linear.
package presentation

import "github.com/atelier/atelier/world/surface"

// Matrix is a column-major affine transform with a positive determinant.
type Matrix [16]float64

// Vec3 is a position or a direction in metres.
type Vec3 [3]float64

// RGB is a linear colour.
type RGB [3]float32

// Object is one draw record, one lamp, or both.
type Object struct {
	ID string
	// Owner is the authored object that this record belongs to; picking and selection go by it.
	Owner    string
	Matrix   Matrix
	Mesh     Mesh
	Material Material
	// Skin is the joint palette of a skinned part, applied before Matrix.
	Skin          []Matrix
	Light         *Light
	Water         *Water
	Outline       *Outline
	Motion        Motion
	Detail        Detail
	CastShadow    bool
	ReceiveShadow bool
}

// Mesh names geometry: a built-in shape, or one part of a model. The zero Mesh draws nothing.
type Mesh struct {
	Shape string
	// Text is what the lettering shape spells.
	Text  string
	Model Asset
	Part  int
	// Mirrored asks for the mesh flipped in X, which keeps every Matrix positive.
	Mirrored bool
}

// Asset identifies a file by its content. Path says where in the world's folder to find it.
type Asset struct {
	Path string
	Hash string
}

// Material is a surface's values. On a model part, Color and Opacity multiply the part's own, Emission
// adds to it, and Roughness and Metalness stand in for the part's factors.
type Material struct {
	Color     RGB
	Emission  RGB
	Roughness float32
	Metalness float32
	Opacity   float32
	Shading   Shading
	// Recipe is an ID in the environment's catalog, or empty.
	Recipe     string
	Parameters map[string]surface.Value
}

// Shading is a lighting model.
type Shading uint8

// The lighting models.
const (
	PBR Shading = iota
	Lambert
	Phong
	Toon
	Unlit
)

// Motion is cosmetic movement that the renderer derives from the view's time.
type Motion uint8

// The motions. Flicker varies a record's light and emission.
const (
	Still Motion = iota
	Bob
	Spin
	Flicker
)

// Detail says whether a mesh may be drawn coarser from afar.
type Detail uint8

// The kinds of detail.
const (
	FullDetail Detail = iota
	TerrainDetail
)

// Light is a lamp at the record's origin.
type Light struct {
	Color     RGB
	Intensity float32
	Range     float32
	// Angle is the half angle in degrees of a spot along the record's −Y; 0 makes a point light.
	Angle   float32
	Shadows bool
}

// Water draws the record's mesh as water.
type Water struct {
	Color   RGB
	Clarity float32
	Ripples float32
}

// Outline is a line around everything of one owner.
type Outline struct {
	Color    RGB
	Priority int
}

// Actor is a traveler, 1.7 m tall, whose figure and gait the renderer builds.
type Actor struct {
	ID    string
	Name  string
	Color RGB
	// Position is the feet; Yaw is in degrees, and 0 faces −Z.
	Position Vec3
	Yaw      float64
	Grounded bool
	// Stamp is set on a remote traveler, whose motion plays out through a buffer.
	Stamp *Stamp
}

// Stamp is the relay's mark on one sample of a traveler's motion.
type Stamp struct {
	Stream   string
	Sequence uint64
	TimeMs   float64
}
