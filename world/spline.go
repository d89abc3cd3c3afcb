package world

// Spline is a curve through some points. It lays copies along itself, lofts a profile and makes a path in the
// terrain, in any combination, and a Route can follow it.
type Spline struct {
	Points       []Vec3 `json:"points" limit:"1024" range:"-1e6,1e6" step:"0.02" help:"What the curve passes through, in the object's own frame."`
	Smooth       bool   `json:"smooth" default:"true" help:"Curves through the points; otherwise they are corners."`
	Closed       bool   `json:"closed" help:"Joins the last point to the first."`
	FollowGround bool   `json:"followGround" default:"true" label:"On terrain" help:"Lies on the terrain, if the object is over one. A point's Y is then its height above the ground."`

	Prefab    string    `json:"prefab" ref:"prefab" help:"What is laid along the curve, with its X axis along it."`
	Model     AssetPath `json:"model" ref:"model" help:"A glTF or GLB file to lay, in place of a prefab."`
	Spacing   float64   `json:"spacing" default:"2" range:"1e-9,100000" unit:"m" step:"0.02" help:"The distance from one copy to the next, along the curve."`
	Fit       bool      `json:"fit" label:"End to end" help:"Stretches and tilts copies that are as long as the spacing so that they meet, like the bays of a fence."`
	Offset    float64   `json:"offset" range:"-1000,1000" unit:"m" step:"0.02" help:"How far to the right of the curve the copies stand."`
	BothSides bool      `json:"bothSides" help:"Lays a second row as far to the left, facing the first."`

	Profile *Profile `json:"profile" help:"A cross-section to loft along the curve, with the object's material."`
	Path    *Path    `json:"path" help:"Paints and levels the terrain along the curve."`
}

// Profile is the cross-section of a loft.
type Profile struct {
	Shape  ProfileShape `json:"shape" default:"wall" help:"A wall stands upright on the curve, and a pipe is centred on it."`
	Width  float64      `json:"width" default:"0.4" range:"0.001,1000" unit:"m" step:"0.01" help:"A wall's thickness, or a pipe's diameter."`
	Height float64      `json:"height" default:"2" range:"0.001,1000" unit:"m" step:"0.02" help:"A wall's height."`
	Points []Vec2       `json:"points" limit:"64" range:"-1000,1000" step:"0.01" help:"An outline's corners, in metres to the right of the curve and above it."`

	Generator *Generator `json:"generator" help:"A script that builds along the curve, in place of the shape."`
}

// ProfileShape is the kind of a cross-section.
type ProfileShape string

// The cross-sections.
const (
	WallProfile    ProfileShape = "wall"
	PipeProfile    ProfileShape = "pipe"
	OutlineProfile ProfileShape = "outline"
)

// Values lists the cross-sections.
func (ProfileShape) Values() []string { return names(WallProfile, PipeProfile, OutlineProfile) }

// Path is what a spline does to the terrain. The stored terrain is left as it is.
type Path struct {
	Width float64 `json:"width" default:"3" range:"0.1,200" unit:"m" step:"0.02" help:"How wide the path is."`
	Verge float64 `json:"verge" default:"2" range:"0,200" unit:"m" step:"0.02" help:"The distance on each side over which it blends into the ground."`
	Level float64 `json:"level" default:"1" range:"0,1" help:"How fully the ground is levelled."`
	Paint int     `json:"paint" default:"1" range:"0,3" step:"0.05" help:"Which of the terrain's paints it gets, counting from 0."`
	Cover float64 `json:"cover" default:"1" range:"0,1" help:"How fully the paint covers the ground and the foliage is cleared."`
}

// ProfileGenerator returns the generator of the spline's profile. It is nil if there is none, or no spline.
func (s *Spline) ProfileGenerator() *Generator {
	if s == nil || s.Profile == nil {
		return nil
	}
	return s.Profile.Generator
}

func (v *placeValidator) checkSpline(o *Object) {
	s := o.Spline
	if s == nil {
		return
	}
	v.apply(o, []rule{
		{s.Prefab != "" && s.Model != "", false, "spline.model", "a spline lays a prefab or a model, not both"},
		{o.Generator != nil && (s.Prefab != "" || s.Model != ""), true, "generator", "the spline lays a prefab or a model, so the generator is not used"},
		{s.Profile != nil && o.Drawn(), false, "spline.profile", "an object with a shape or a model cannot loft a profile too"},
		{len(s.Points) < 2, true, "spline.points", "a spline with fewer than two points makes nothing"},
	})
}
