package presentation

import (
	"cmp"

	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world/surface"
)

// Vec3 is a position or a direction in metres.
type Vec3 [3]float64

// RGB is a linear colour.
type RGB [3]float32

// Object is one draw record, one lamp, or both.
type Object struct {
	ID string `json:"id"`
	// Owner is the authored object, or the part of an instance, that this record belongs to; picking and selection go by it.
	Owner    string   `json:"owner,omitzero"`
	Matrix   Matrix   `json:"matrix"`
	Mesh     Mesh     `json:"mesh,omitzero"`
	Material Material `json:"material,omitzero"`
	// Skin is the joint palette of a skinned part, applied before Matrix.
	Skin []Matrix `json:"skin,omitzero"`
	// Mix poses a skinned part in place of Skin.
	Mix *Mix `json:"mix,omitzero"`
	// Morph holds the weights of a part's morph targets, applied before Skin. Those left out are at rest.
	Morph   []float32 `json:"morph,omitzero"`
	Light   *Light    `json:"light,omitzero"`
	Water   *Water    `json:"water,omitzero"`
	Outline *Outline  `json:"outline,omitzero"`
	Motion  Motion    `json:"motion,omitzero"`
	// Pivot is the point in the world that Spin turns about and Bob takes its phase from,
	// so that the records of one figure move as one.
	Pivot         Vec3   `json:"pivot,omitzero"`
	Detail        Detail `json:"detail,omitzero"`
	CastShadow    bool   `json:"castShadow,omitzero"`
	ReceiveShadow bool   `json:"receiveShadow,omitzero"`
}

// Mesh names geometry: a built-in shape, one part of a model, or a built mesh. The zero Mesh draws nothing.
type Mesh struct {
	Shape string `json:"shape,omitzero"`
	// Text is what the lettering shape spells.
	Text  string `json:"text,omitzero"`
	Model Asset  `json:"model,omitzero"`
	Part  int    `json:"part,omitzero"`
	// Variant picks one of the model's material variants, counted from 1.
	Variant int `json:"variant,omitzero"`
	// Built comes from no file. Messages name it by its hash, and carry its content once.
	Built *mesh.Hashed `json:"built,omitzero"`
	// TwoSided shows the back of a built mesh too.
	TwoSided bool `json:"twoSided,omitzero"`
	// Mirrored asks for the mesh flipped in X, which keeps every Matrix positive.
	Mirrored bool `json:"mirrored,omitzero"`
	// Skinned says that the part has joints. It is set exactly when the record has a palette or a mix.
	Skinned bool `json:"skinned,omitzero"`
}

// Asset identifies a file by its content. Path says where in the world's folder to find it.
type Asset struct {
	Path string `json:"path,omitzero"`
	Hash string `json:"hash,omitzero"`
}

// Material is a surface's values. On a model part, Color and Opacity multiply the part's own, Emission
// adds to it, and Roughness and Metalness stand in for the part's factors.
type Material struct {
	Color     RGB     `json:"color,omitzero"`
	Emission  RGB     `json:"emission,omitzero"`
	Roughness float32 `json:"roughness,omitzero"`
	Metalness float32 `json:"metalness,omitzero"`
	Opacity   float32 `json:"opacity,omitzero"`
	Shading   Shading `json:"shading,omitzero"`
	// Recipe is an ID in the environment's catalog, or empty.
	Recipe     string                   `json:"recipe,omitzero"`
	Parameters map[string]surface.Value `json:"parameters,omitzero"`
	// Maps, on a shape or a built mesh, follow its first UVs.
	Maps *Maps `json:"maps,omitzero"`
	// Matcap is the lit sphere of that shading. Without one it is clay.
	Matcap Asset `json:"matcap,omitzero"`
}

// Maps are images that multiply a material's values. All but Color may be left out. Where that is transparent, the
// surface is cut away.
type Maps struct {
	Color     Asset `json:"color"`
	Normal    Asset `json:"normal,omitzero"`
	Roughness Asset `json:"roughness,omitzero"`
	Occlusion Asset `json:"occlusion,omitzero"`
}

func (m *Maps) assets() [4]*Asset {
	return [...]*Asset{&m.Color, &m.Normal, &m.Roughness, &m.Occlusion}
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
	Matcap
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

// The kinds of detail. AutoDetail simplifies a model's part if it is heavy.
const (
	FullDetail Detail = iota
	TerrainDetail
	AutoDetail
)

// Light is a lamp at the record's origin.
type Light struct {
	Color     RGB     `json:"color,omitzero"`
	Intensity float32 `json:"intensity,omitzero"`
	Range     float32 `json:"range,omitzero"`
	// Angle is the half angle in degrees of a spot along the record's −Y; 0 makes a point light.
	Angle   float32 `json:"angle,omitzero"`
	Shadows bool    `json:"shadows,omitzero"`
	// Directional shines along the record's −Y everywhere, with Intensity on the sun's scale. Range and Angle are ignored.
	Directional bool `json:"directional,omitzero"`
}

// Water draws the record's mesh as water.
type Water struct {
	Color   RGB     `json:"color,omitzero"`
	Clarity float32 `json:"clarity,omitzero"`
	Ripples float32 `json:"ripples,omitzero"`
}

// Outline is a line around everything of one owner.
type Outline struct {
	Color    RGB `json:"color,omitzero"`
	Priority int `json:"priority,omitzero"`
}

// Actor is a traveler, whose gait the renderer works out from where it is drawn.
type Actor struct {
	ID    string `json:"id"`
	Name  string `json:"name,omitzero"`
	Color RGB    `json:"color,omitzero"`
	// Position is the feet; Yaw is in degrees, and 0 faces −Z.
	Position Vec3    `json:"position,omitzero"`
	Yaw      float64 `json:"yaw,omitzero"`
	Grounded bool    `json:"grounded,omitzero"`
	// Height and Width are in metres. Zero stands for the figure's own, which are 1.7 and 0.6.
	Height float64 `json:"height,omitzero"`
	Width  float64 `json:"width,omitzero"`
	// Seated marks a driver, whose Position is the floor under the seat.
	Seated bool   `json:"seated,omitzero"`
	Figure Figure `json:"figure,omitzero"`
	// Mix lies over that gait, and may hide it.
	Mix *Mix `json:"mix,omitzero"`
	// Lead is a speed that a playout knows it is about to have. No message carries it.
	Lead float64 `json:"-"`
	// Stamp is set on a remote traveler, whose motion plays out through a buffer.
	Stamp *Stamp `json:"stamp,omitzero"`
}

// Scale returns the traveler's height and width as multiples of the figure's own.
func (a Actor) Scale() (tall, wide float64) {
	const height, width = 1.7, 0.6
	return cmp.Or(a.Height, height) / height, cmp.Or(a.Width, width) / width
}

// Stamp is the relay's mark on one sample of a traveler's motion.
type Stamp struct {
	Stream   string  `json:"stream,omitzero"`
	Sequence uint64  `json:"sequence,string"`
	TimeMs   float64 `json:"timeMs,omitzero"`
}
