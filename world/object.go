package world

import (
	"cmp"
	"strings"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world/surface"
)

// Object is a thing in a place. With no shape and no model it is a group, or just a light.
type Object struct {
	ID       string    `json:"id" required:"true" help:"Unique in the place."`
	Name     string    `json:"name" help:"What people call the object."`
	Parent   string    `json:"parent" ref:"parent" help:"The object that this one moves with."`
	Tags     []string  `json:"tags" limit:"32" help:"Words by which scripts find the object."`
	Shape    Shape     `json:"shape" help:"A built-in shape, filling the unit cube around the origin."`
	Text     string    `json:"text" limit:"256" help:"What a lettering shape spells."`
	Steps    int       `json:"steps" default:"6" range:"1,256" step:"0.1" help:"How many steps stairs have."`
	Bevel    float64   `json:"bevel" range:"0,1000" unit:"m" step:"0.002" help:"How many metres are cut off a box's edges."`
	Cut      bool      `json:"cut" label:"Cuts parent" help:"The object is not drawn, and its shape is taken out of its parent's."`
	Model    AssetPath `json:"model" ref:"model" help:"A glTF or GLB file, in place of a shape."`
	Position Vec3      `json:"position" range:"-1e6,1e6" step:"0.02" help:"Metres from the parent's origin, along its axes."`
	Rotation Vec3      `json:"rotation" range:"-1e6,1e6" unit:"°" step:"0.5" help:"XYZ Euler angles in degrees."`
	Scale    Vec3      `json:"scale" default:"[1,1,1]" range:"-1e6,1e6" step:"0.01" help:"A negative scale mirrors."`

	Prefab    string              `json:"prefab" ref:"prefab" help:"Makes the object a linked instance, with that prefab's parts below it."`
	Overrides map[string]Override `json:"overrides" limit:"4096" help:"What differs in this instance's parts, by their IDs in the prefab."`

	Scatter *Scatter `json:"scatter" help:"Places copies of a prefab or a model at random."`
	Spline  *Spline  `json:"spline" help:"A curve for a fence, a wall, a pipe, a path or a route."`

	Material Material `json:"material" help:"How the surface looks."`
	Parts    []Part   `json:"parts" limit:"256" help:"Recipes for single parts of a model."`
	// ModelVariant is one of the file's own, which has nothing to do with Variants.
	ModelVariant string      `json:"modelVariant" ref:"modelVariant" label:"Variant" help:"One of the sets of materials that the model's file offers."`
	ModelLights  float64     `json:"modelLights" default:"1" range:"0,10000" unit:"×" step:"0.01" label:"Its lights" help:"Multiplies the lights in the model's file; 0 turns them off."`
	Animation    *Animation  `json:"animation" help:"How a model's clips are played."`
	Attachment   *Attachment `json:"attachment" help:"Makes the object follow a bone."`
	Light        *Light      `json:"light" help:"A lamp at the object's origin."`
	Sound        *Sound      `json:"sound" help:"A sound that comes from the object's origin."`
	Water        *Water      `json:"water" help:"Draws the shape as water that nothing collides with."`

	CastShadow    bool     `json:"castShadow" default:"true" help:"Whether the object casts shadows."`
	ReceiveShadow bool     `json:"receiveShadow" default:"true" label:"Take shadow" help:"Whether shadows fall on the object."`
	Outline       *Outline `json:"outline" help:"Draws a line around the object."`
	Motion        Motion   `json:"motion" default:"none" help:"Movement for the eye only; the collider stays put."`
	Detail        Detail   `json:"detail" default:"auto" help:"How a model is drawn from afar. Auto simplifies a heavy mesh where that cannot be seen, full never does, and terrain suits a static piece of ground."`

	Body     Body     `json:"body" default:"static" help:"Static blocks the way; dynamic is a prop; kinematic is moved by rules and reports touches; trigger only reports them; none is walked through."`
	Collider Collider `json:"collider" default:"auto" help:"The solid that stands for the object. Box, cylinder and parts apply to a model."`
	Mass     float64  `json:"mass" default:"20" range:"0.1,10000" unit:"kg" step:"0.5" help:"A dynamic body's mass in kilograms."`
	Friction float64  `json:"friction" default:"0.6" range:"0,2" help:"How well props grip it: 0 is ice, 1 is rubber."`
	Bounce   float64  `json:"bounce" range:"0,1" help:"The share of its speed that a prop keeps when it rebounds."`
	Buoyancy float64  `json:"buoyancy" default:"2" range:"0,10" help:"A prop sinks in water below 1, and floats half under at 2."`
	Layer    int      `json:"layer" range:"0,15" step:"0.05" help:"The collision layer that it is on."`
	Ignores  []int    `json:"ignores" range:"0,15" step:"0.05" limit:"16" help:"The collision layers that it passes through."`
	Joint    *Joint   `json:"joint" help:"Holds a prop to another object, or to the place."`
	Vehicle  *Vehicle `json:"vehicle" help:"Makes a prop with wheels something that the traveler can drive."`
	Wheel    *Wheel   `json:"wheel" help:"Makes a child of a vehicle one of its wheels."`

	Door      *Door      `json:"door" help:"Opens and closes, with its children, when a traveler interacts."`
	Pickup    *Pickup    `json:"pickup" help:"Taken by walking into it."`
	Dialogue  *Dialogue  `json:"dialogue" help:"What the object says when a traveler interacts."`
	Route     *Route     `json:"route" help:"Moves the object, with its children, as a platform that carries riders. An NPC patrols it on foot."`
	Gateway   *Gateway   `json:"gateway" help:"Sends a traveler who walks into the object to another place."`
	Timeline  *Timeline  `json:"timeline" help:"Keyframes that change the object's numbers over time."`
	NPC       *NPC       `json:"npc" help:"A character that walks, sees and hears."`
	Script    *Script    `json:"script" help:"A behaviour, written in TypeScript or JavaScript."`
	Generator *Generator `json:"generator" help:"Has a script build the object's mesh and children."`
	Variants  []Variant  `json:"variants" limit:"32" help:"Other looks for the object; the first whose flag is set applies."`

	Hidden bool `json:"hidden" help:"Out of sight while editing; it still appears in play."`
	Locked bool `json:"locked" help:"Cannot be picked or moved in the viewport."`

	// Built is drawn and collides in place of the shape. Only expansion sets it.
	Built Built `json:"-" derived:"true"`
}

// Built is geometry that expansion made; see package content/built.
type Built interface {
	// Hash identifies its content.
	Hash() string
	// Instances is what it takes of a budget.
	Instances() int
}

// NewObject returns an empty group with every default.
func NewObject(id string) *Object {
	o := fields.Default[Object]()
	o.ID = id
	return &o
}

// Label returns what people call the object: its name, or else its ID, which for a part is that in its prefab.
func (o *Object) Label() string { return cmp.Or(o.Name, o.ID[strings.LastIndexByte(o.ID, '/')+1:]) }

// Drawn reports whether the object has a shape, a model or built geometry, and is no cut.
func (o *Object) Drawn() bool { return !o.Cut && (o.Shape != "" || o.Model != "" || o.Built != nil) }

// instances returns what the object takes of a budget, counting a model as one.
func (o *Object) instances() int {
	switch {
	case !o.Drawn():
		return 0
	case o.Built != nil:
		return o.Built.Instances()
	}
	return 1
}

// Shape names a built-in mesh.
type Shape string

// The shapes. Ramps and stairs rise towards −Z, a gable's ridge and an arch's opening run along Z, a plane
// faces +Y and lettering faces +Z.
const (
	Box       Shape = "box"
	Sphere    Shape = "sphere"
	Cylinder  Shape = "cylinder"
	Cone      Shape = "cone"
	Plane     Shape = "plane"
	Ramp      Shape = "ramp"
	Gable     Shape = "gable"
	Stairs    Shape = "stairs"
	Arch      Shape = "arch"
	Lettering Shape = "lettering"
)

// Convex reports whether the shape is a solid without hollows, as one that cuts must be.
func (s Shape) Convex() bool {
	return s == Box || s == Sphere || s == Cylinder || s == Cone || s == Ramp || s == Gable
}

// Motion is cosmetic movement.
type Motion string

// The motions. Flicker varies an object's light and emission.
const (
	NoMotion Motion = "none"
	Bob      Motion = "bob"
	Spin     Motion = "spin"
	Flicker  Motion = "flicker"
)

// Detail says whether a model may be drawn coarser from afar.
type Detail string

// The kinds of detail.
const (
	AutoDetail    Detail = "auto"
	FullDetail    Detail = "full"
	TerrainDetail Detail = "terrain"
)

// Material is how an object's surface looks. On a model, Color tints and Emission adds to the model's
// own. Roughness and Metalness replace its own unless they are Unset; read them with Factors.
type Material struct {
	Color      Color                    `json:"color" default:"#ffffff" help:"The base colour; it tints a model's own."`
	Image      AssetPath                `json:"image" ref:"image" help:"A picture laid on every face of a shape. Normal, roughness and occlusion maps beside it are found by name."`
	Tile       float64                  `json:"tile" default:"1" range:"0,10000" unit:"m" step:"0.01" help:"The picture's width in metres. 0 fits it once to each face."`
	Roughness  float64                  `json:"roughness" default:"-1" range:"0,1" help:"0 is a mirror, 1 is matte. Left out, a model keeps its own and a shape has 0.8."`
	Metalness  float64                  `json:"metalness" default:"-1" range:"0,1" help:"1 for bare metal, 0 for anything else. Left out, a model keeps its own and a shape has 0."`
	Emission   Color                    `json:"emission" help:"The colour of the surface's own glow."`
	Glow       float64                  `json:"glow" default:"1" range:"0,20" help:"How strong the emission is."`
	Opacity    float64                  `json:"opacity" default:"1" range:"0,1" help:"Below 1 the surface is see-through."`
	Shading    Shading                  `json:"shading" default:"pbr" help:"The lighting model."`
	Matcap     AssetPath                `json:"matcap" ref:"image" help:"For matcap shading, a picture of a lit sphere. Left out, it is grey clay."`
	Graph      string                   `json:"graph" ref:"recipe" label:"Recipe" help:"A recipe from the place's catalog."`
	Parameters map[string]surface.Value `json:"parameters" help:"This object's values for the recipe's parameters."`
}

// Unset is a roughness or a metalness that is left out.
const Unset = -1.0

// What a shape has where its material leaves them out.
const (
	ShapeRoughness = 0.8
	ShapeMetalness = 0.0
)

// Factors returns the roughness and metalness in force on a surface that has the given ones of its own.
func (m *Material) Factors(roughness, metalness float64) (float64, float64) {
	if m.Roughness != Unset {
		roughness = m.Roughness
	}
	if m.Metalness != Unset {
		metalness = m.Metalness
	}
	return roughness, metalness
}

// ShapeFactors returns the roughness and metalness in force on a shape.
func (m *Material) ShapeFactors() (roughness, metalness float64) {
	return m.Factors(ShapeRoughness, ShapeMetalness)
}

// Shading names a lighting model.
type Shading string

// The lighting models.
const (
	PBR     Shading = "pbr"
	Lambert Shading = "lambert"
	Phong   Shading = "phong"
	Toon    Shading = "toon"
	Unlit   Shading = "unlit"
	Matcap  Shading = "matcap"
)

// Part gives one named part of a model its own recipe.
type Part struct {
	Name       string                   `json:"name" required:"true" ref:"part" help:"The part's name in the model."`
	Graph      string                   `json:"graph" ref:"recipe" label:"Recipe" help:"A recipe from the place's catalog."`
	Parameters map[string]surface.Value `json:"parameters" help:"This part's values for the recipe's parameters."`
}

// Light is a lamp at the object's origin. A spot shines along the object's −Y.
type Light struct {
	Kind      LightKind `json:"kind" default:"point" help:"A point shines all round; a spot shines along the object's −Y; a directional light does so everywhere, like the sun."`
	Color     Color     `json:"color" default:"#ffffff" help:"The light's colour."`
	Intensity float64   `json:"intensity" default:"20" range:"0,100000" unit:"cd" step:"0.5" help:"Brightness in candela, or for a directional light on the sun's scale."`
	Range     float64   `json:"range" default:"10" range:"0.1,1000" unit:"m" step:"0.1" help:"The distance at which the light has faded out."`
	Angle     float64   `json:"angle" default:"35" range:"1,85" unit:"°" help:"A spot's half angle in degrees."`
	Shadows   bool      `json:"shadows" help:"Whether the light casts shadows."`
}

// LightKind is the shape of a lamp's beam.
type LightKind string

// The kinds of light.
const (
	Point       LightKind = "point"
	Spot        LightKind = "spot"
	Directional LightKind = "directional"
)

// Water draws the object's shape, usually a plane, as water that nothing collides with.
type Water struct {
	Color   Color   `json:"color" default:"#1d4f5c" help:"The colour of deep water."`
	Clarity float64 `json:"clarity" default:"1" range:"0.05,50" unit:"m" step:"0.02" help:"The depth in metres at which the bed fades from sight."`
	Ripples float64 `json:"ripples" default:"0.5" range:"0,1" help:"How much the surface ripples."`
}

// Outline draws a line around the object.
type Outline struct {
	Color    Color `json:"color" default:"#ffe08a" help:"The line's colour."`
	Priority int   `json:"priority" range:"0,1000" step:"0.5" help:"Past eight colours, the lowest priority is dropped."`
}
