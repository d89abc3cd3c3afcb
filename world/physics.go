package world

import (
	"math"

	"github.com/atelier/atelier/internal/fields"
)

// Body says how an object takes part in physics.
type Body string

// The kinds of body.
const (
	Static    Body = "static"
	Dynamic   Body = "dynamic"
	Kinematic Body = "kinematic"
	Trigger   Body = "trigger"
	NoBody    Body = "none"
)

// Collider is the solid that stands for an object.
type Collider string

// The colliders. Auto follows the triangles, but is a hull for a dynamic or trigger model and an upright cylinder
// for a skinned one. A dynamic body cannot be a mesh, so there that is a hull around each part.
const (
	AutoCollider     Collider = "auto"
	MeshCollider     Collider = "mesh"
	HullCollider     Collider = "hull"
	BoxCollider      Collider = "box"
	CylinderCollider Collider = "cylinder"
	PartsCollider    Collider = "parts"
)

// Joint holds a prop to another object, or to the place. Its limits are measured from the authored pose.
type Joint struct {
	Kind   JointKind `json:"kind" default:"hinge" help:"A hinge turns about the axis, a slider moves along it, a ball turns any way, and fixed does not move."`
	To     string    `json:"to" ref:"object" help:"The object that holds this one; the place itself when left out."`
	Anchor Vec3      `json:"anchor" range:"-1e6,1e6" step:"0.01" help:"Where the joint is, in the object's own frame: a shape's faces are at ±0.5."`
	Axis   Vec3      `json:"axis" default:"[0,1,0]" range:"-1e6,1e6" step:"0.01" help:"The joint's direction, along the object's own axes."`
	Limits *Limits   `json:"limits" help:"How far it goes each way; with none it goes freely."`
	Motor  *Motor    `json:"motor" help:"Drives a hinge or a slider."`
}

// JointKind is the way a joint moves.
type JointKind string

// The kinds of joint.
const (
	Hinge  JointKind = "hinge"
	Slider JointKind = "slider"
	Ball   JointKind = "ball"
	Fixed  JointKind = "fixed"
)

// Limits bound a joint: in degrees, counter-clockwise about the axis, or for a slider in metres along it.
type Limits struct {
	Min float64 `json:"min" default:"-45" range:"-180,0" step:"0.1" help:"The least angle in degrees, or a slider's least travel in metres."`
	Max float64 `json:"max" default:"45" range:"0,180" step:"0.1" help:"The greatest angle or travel. A ball swings this far from its axis."`
}

// Motor drives a joint.
type Motor struct {
	Speed float64 `json:"speed" default:"90" range:"-2000,2000" step:"0.5" help:"Degrees a second, or metres a second for a slider. At 0 it is a brake."`
	Force float64 `json:"force" default:"1000" range:"0,1e7" step:"5" help:"Its strength in newton metres, or newtons for a slider."`
}

// Vehicle makes a prop drivable. It drives towards its own −Z, on those of its children that are wheels.
type Vehicle struct {
	Speed        float64 `json:"speed" default:"15" range:"0.5,60" unit:"m/s" help:"The top speed in metres a second."`
	Acceleration float64 `json:"acceleration" default:"8" range:"0.5,30" unit:"m/s²" help:"From rest, in metres a second squared."`
	Steering     float64 `json:"steering" default:"35" range:"0,60" unit:"°" help:"How far the steered wheels turn, in degrees."`
	Suspension   float64 `json:"suspension" default:"0.3" range:"0.05,2" unit:"m" help:"How far a wheel can travel, in metres. It rests half way, where it was authored."`
	Seat         Vec3    `json:"seat" range:"-100,100" unit:"m" step:"0.01" help:"Where the driver's feet are, in metres from the vehicle's origin along its axes."`
}

// Wheel is one of a vehicle's. It is as tall as it is drawn, and nothing collides with it.
type Wheel struct {
	Steers bool `json:"steers" help:"Whether it turns with the steering."`
	Drives bool `json:"drives" default:"true" help:"Whether it is powered."`
}

// Traveler is the traveler's measures, in metres, seconds and degrees.
type Traveler struct {
	Height          float64 `json:"height" default:"1.7" range:"0.3,10" unit:"m" step:"0.01" help:"How tall the traveler is."`
	Width           float64 `json:"width" default:"0.6" range:"0.1,5" unit:"m" step:"0.01" help:"How wide the traveler is."`
	WalkSpeed       float64 `json:"walkSpeed" default:"4" range:"0,40" unit:"m/s" step:"0.05" help:"Metres a second."`
	RunSpeed        float64 `json:"runSpeed" default:"7" range:"0,40" unit:"m/s" step:"0.05" help:"Metres a second."`
	Acceleration    float64 `json:"acceleration" default:"40" range:"0.1,1000" unit:"m/s²" step:"0.2" help:"How quickly the speed changes on the ground."`
	AirAcceleration float64 `json:"airAcceleration" default:"16" range:"0,1000" unit:"m/s²" step:"0.2" help:"How quickly it changes in the air."`
	JumpHeight      float64 `json:"jumpHeight" default:"1.156" range:"0,50" unit:"m" step:"0.01" help:"How high a jump lifts the feet."`
	Gravity         float64 `json:"gravity" default:"20" range:"0.1,100" unit:"m/s²" step:"0.1" help:"For props too. It is twice the Earth's, since a true jump feels like floating."`
	StepHeight      float64 `json:"stepHeight" default:"0.4" range:"0.05,5" unit:"m" step:"0.01" help:"The highest step that is walked up."`
	MaxSlope        float64 `json:"maxSlope" default:"53.13" range:"1,80" unit:"°" help:"The steepest floor in degrees; anything steeper is a wall."`
	Reach           float64 `json:"reach" default:"1.2" range:"0,20" unit:"m" step:"0.01" help:"How far away a door, a speaker or a vehicle can be used."`
	FallDepth       float64 `json:"fallDepth" default:"20" range:"1,10000" unit:"m" step:"0.5" help:"How far below everything in the place a fall ends."`
	Layer           int     `json:"layer" range:"0,15" step:"0.05" help:"The collision layer that the traveler is on."`
	Ignores         []int   `json:"ignores" range:"0,15" step:"0.05" limit:"16" help:"The collision layers that the traveler passes through."`

	Model     AssetPath  `json:"model" ref:"model" help:"A rigged glTF file, which is fitted to the height. Left empty, the built-in traveler."`
	Color     Color      `json:"color" default:"#d96b3c" help:"The colour of the built-in traveler's coat, or of a model's material named Tint."`
	Animation *Animation `json:"animation" help:"Which clips the model plays, and where they come from."`
}

var standardTraveler = fields.Default[Traveler]()

// Measures returns the traveler's measures, which the caller must leave alone: the world's own, or else the defaults.
func (w *World) Measures() *Traveler {
	if w.Traveler == nil {
		return &standardTraveler
	}
	return w.Traveler
}

// JumpSpeed returns the speed at which a jump begins.
func (t *Traveler) JumpSpeed() float64 { return math.Sqrt(2 * t.Gravity * t.JumpHeight) }
