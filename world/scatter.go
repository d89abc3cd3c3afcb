package world

// Vec2 is a point or an extent in a plane.
type Vec2 [2]float64

// Scatter places copies of a prefab or a model at random, over an area around its object and where a brush has painted.
type Scatter struct {
	Prefab string    `json:"prefab" ref:"prefab" help:"What is scattered."`
	Model  AssetPath `json:"model" ref:"model" help:"A glTF or GLB file to scatter, in place of a prefab."`
	Count  int       `json:"count" default:"100" range:"0,1e15" step:"1" help:"How many copies the area gets, less those that a rule forbids."`
	Size   Vec2      `json:"size" default:"[20,20]" range:"0,100000" unit:"m" step:"0.1" help:"The area, in metres along X and Z around the object."`
	Seed   int       `json:"seed" range:"-9e15,9e15" step:"0.1" help:"Another seed gives another layout."`

	Spacing      float64      `json:"spacing" range:"0,1000" unit:"m" step:"0.02" help:"The least distance between two copies."`
	FollowGround bool         `json:"followGround" default:"true" label:"On terrain" help:"Stands the copies on the terrain, if the object is over one."`
	GrassOnly    bool         `json:"grassOnly" help:"Keeps to the terrain's first paint, and so off its paths."`
	Slope        *SlopeRange  `json:"slope" help:"Keeps to ground of some steepness."`
	Height       *HeightRange `json:"height" help:"Keeps to ground between two heights."`

	Turn  float64 `json:"turn" default:"360" range:"0,360" unit:"°" help:"The range of each copy's random turn."`
	Scale Vec2    `json:"scale" default:"[1,1]" range:"0.001,1000" step:"0.01" help:"The least and the greatest random size."`
	Lean  float64 `json:"lean" range:"0,1" help:"At 0 the copies stand upright, and at 1 square to the ground."`

	Density float64  `json:"density" default:"10" range:"0.001,10000" step:"0.1" help:"How many copies the brush paints on 100 square metres, at full strength."`
	Strokes []Stroke `json:"strokes" limit:"16384" help:"What the brush has painted and erased, in order."`
}

// SlopeRange is a range of steepness.
type SlopeRange struct {
	Min float64 `json:"min" range:"0,90" unit:"°" help:"The gentlest slope, in degrees."`
	Max float64 `json:"max" default:"30" range:"0,90" unit:"°" help:"The steepest slope, in degrees."`
}

// HeightRange is a range of heights in the place.
type HeightRange struct {
	Min float64 `json:"min" range:"-1e6,1e6" unit:"m" step:"0.05" help:"The lowest ground, in metres."`
	Max float64 `json:"max" default:"20" range:"-1e6,1e6" unit:"m" step:"0.05" help:"The highest ground, in metres."`
}

// Stroke is one press of a scatter's brush.
type Stroke struct {
	Erase    bool    `json:"erase" help:"Removes the copies under it, those of the area too."`
	Radius   float64 `json:"radius" default:"3" range:"0.001,100000" unit:"m" step:"0.02" help:"How far it reaches from its points."`
	Strength float64 `json:"strength" default:"1" range:"0,1" help:"The share of the scatter's density that it paints."`
	Points   []Vec2  `json:"points" limit:"4096" range:"-1e6,1e6" step:"0.02" help:"The way that the brush went, along the object's X and Z."`
}

func (v *placeValidator) checkScatter(o *Object) {
	s := o.Scatter
	if s == nil {
		return
	}
	v.apply(o, []rule{
		{o.Spline != nil, false, "scatter", "an object has a scatter or a spline, not both"},
		{s.Prefab != "" && s.Model != "", false, "scatter.model", "a scatter has a prefab or a model, not both"},
		{s.Prefab == "" && s.Model == "" && o.Generator == nil, true, "scatter", "a scatter with no prefab, model or generator places nothing"},
		{o.Generator != nil && (s.Prefab != "" || s.Model != ""), true, "generator", "the scatter places a prefab or a model, so the generator is not used"},
		{s.Slope != nil && s.Slope.Min > s.Slope.Max, true, "scatter.slope", "no ground fits: the least slope is above the greatest"},
		{s.Height != nil && s.Height.Min > s.Height.Max, true, "scatter.height", "no ground fits: the least height is above the greatest"},
	})
}
