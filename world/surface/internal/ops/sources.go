package ops

import (
	"math"
	"slices"
)

// Inputs is what a recipe knows about one point.
type Inputs struct {
	LocalPosition, WorldPosition [3]float32
	Normal, LocalNormal, View    [3]float32
	Size, UV, UV2                [3]float32
	Color, Emission, VertexColor [3]float32
	Roughness, Metalness, Alpha  float32
	Occlusion, BackFace          float32
	Time                         float64
	// Tangent and Bitangent are two directions along the surface, at right angles. Left zero, they follow from the normals.
	Tangent, Bitangent Direction
	// Footprint is the width of the pixel along each of the two, in metres. Zero leaves patterns unfiltered.
	Footprint [2]float32
}

// Direction is how much each coordinate changes in a metre along the surface.
type Direction struct{ WorldPosition, LocalPosition, UV, UV2 [3]float32 }

// Frame gives inputs that have no directions those of a surface whose UVs span a metre, with v running down.
func (in *Inputs) Frame() {
	if in.Tangent != (Direction{}) {
		return
	}
	across, up := tangents(FromArray(in.Normal))
	localAcross, localUp := tangents(FromArray(in.LocalNormal))
	perMetre := FromArray(in.Size).each(func(size float32) float32 { return divide(1, size) })
	in.Tangent = Direction{across.Array(), localAcross.multiply(perMetre).Array(), [3]float32{1, 0}, [3]float32{1, 0}}
	in.Bitangent = Direction{up.Array(), localUp.multiply(perMetre).Array(), [3]float32{0, -1}, [3]float32{0, -1}}
}

// tangents returns a level direction, and the one that runs up the surface.
func tangents(normal Vector) (across, up Vector) {
	normal, across = normal.Clamp(-1, 1), Vector{X: 1}
	if level := (Vector{normal.Z, 0, -normal.X}); level.dot(level) > 1e-6 {
		across = normalize(level)
	}
	return across, normal.cross(across)
}

func (v Vector) cross(w Vector) Vector {
	return Vector{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// Moved returns framed inputs for the point some metres further along each direction.
func (in *Inputs) Moved(across, up float32) Inputs {
	moved := *in
	for _, c := range coordinates {
		*Sources[c.source].Triple(&moved) = FromArray(*Sources[c.source].Triple(in)).
			add(FromArray(c.of(&in.Tangent)).scale(across)).add(FromArray(c.of(&in.Bitangent)).scale(up)).Array()
	}
	return moved
}

// ClockPeriod is how often, in seconds, the coarse part of time advances.
const ClockPeriod = 256

// SplitTime returns whole clock periods, and the seconds since. Both are precise in float32, while their
// sum after a day moves in steps of half a frame.
func SplitTime(seconds float64) (coarse, fine float32) {
	if math.IsNaN(seconds) {
		return 0, 0
	}
	seconds = min(max(seconds, -Limit), Limit)
	whole := math.Trunc(seconds/ClockPeriod) * ClockPeriod
	return float32(whole), float32(seconds - whole)
}

// Source is one value that the renderer hands to a recipe.
type Source struct {
	Name, Help string
	Format     int
	Type       Type
	// WGSL reads the source, as a triple, from a SurfaceInput called "in". Read does so from framed inputs.
	WGSL  string
	Read  func(*Inputs) Vector
	Range Box
	// Triple or Number is the field of a source that is one.
	Triple func(*Inputs) *[3]float32
	Number func(*Inputs) *float32
}

var (
	unbounded = Cube(-Limit, Limit)
	direction = Cube(-1, 1)
	unit      = Cube(0, 1)
	positive  = Cube(0, Limit)
)

func triple(name string, format int, wgsl string, within Box, field func(*Inputs) *[3]float32, help string) Source {
	return Source{name, help, format, Vec3, wgsl, func(in *Inputs) Vector { return FromArray(*field(in)) }, within, field, nil}
}

func pair(name string, format int, member string, field func(*Inputs) *[3]float32, help string) Source {
	source := triple(name, format, "vec3f(in."+member+", 0.0)", Box{{0, 1}, {0, 1}, {}}, field, help)
	source.Read = func(in *Inputs) Vector { return Vector{field(in)[0], field(in)[1], 0} }
	return source
}

func share(name string, format int, member string, field func(*Inputs) *float32, help string) Source {
	return Source{name, help, format, Float, "vec3f(in." + member + ")", func(in *Inputs) Vector { return Splat(*field(in)) }, unit, nil, field}
}

func clock(wgsl string, coarseShare, fineShare float32) Source {
	return Source{WGSL: wgsl, Range: positive, Type: Float, Format: 1, Read: func(in *Inputs) Vector {
		coarse, fine := SplitTime(in.Time)
		return Splat(coarse*coarseShare + fine*fineShare)
	}}
}

func (s Source) named(name, help string) Source {
	s.Name, s.Help = name, help
	return s
}

// Sources lists the surface inputs. Those from CoarseTime on have no name: they are time in two parts, for SplitClock,
// and then the directions and width of each coordinate.
var Sources = append([]Source{
	triple("localPosition", 1, "in.local_position", unbounded, func(in *Inputs) *[3]float32 { return &in.LocalPosition },
		"The point in the object's own space. Built-in shapes span −0.5 to 0.5."),
	triple("worldPosition", 1, "in.world_position", unbounded, func(in *Inputs) *[3]float32 { return &in.WorldPosition }, "The point in the place, in metres."),
	triple("normal", 1, "in.normal", direction, func(in *Inputs) *[3]float32 { return &in.Normal }, "The way the surface faces, in world space."),
	pair("uv", 1, "uv", func(in *Inputs) *[3]float32 { return &in.UV }, "The texture coordinates, as (u, v, 0)."),
	clock("vec3f(in.time.x + in.time.y)", 1, 1).named("time", "Presentation time in seconds."),
	triple("color", 1, "in.color", unit, func(in *Inputs) *[3]float32 { return &in.Color }, "The incoming colour, after the material's tint and maps."),
	share("roughness", 1, "roughness", func(in *Inputs) *float32 { return &in.Roughness }, "The incoming roughness."),
	share("metalness", 1, "metalness", func(in *Inputs) *float32 { return &in.Metalness }, "The incoming metalness."),
	triple("emission", 1, "in.emission", Cube(0, 20), func(in *Inputs) *[3]float32 { return &in.Emission }, "The incoming emission."),
	share("alpha", 2, "alpha", func(in *Inputs) *float32 { return &in.Alpha }, "The incoming opacity."),
	triple("localNormal", 2, "in.local_normal", direction, func(in *Inputs) *[3]float32 { return &in.LocalNormal },
		"The way the surface faces, in the object's own space."),
	triple("view", 2, "in.view", direction, func(in *Inputs) *[3]float32 { return &in.View }, "The direction from the surface to the eye."),
	triple("size", 2, "in.size", positive, func(in *Inputs) *[3]float32 { return &in.Size },
		"The object's scale. Times localPosition, it gives metres that move with the object."),
	pair("uv2", 3, "uv2", func(in *Inputs) *[3]float32 { return &in.UV2 }, "A model's second set of texture coordinates."),
	triple("vertexColor", 3, "in.vertex_color", unit, func(in *Inputs) *[3]float32 { return &in.VertexColor },
		"The colour painted on a model's vertices, or else white."),
	share("occlusion", 3, "occlusion", func(in *Inputs) *float32 { return &in.Occlusion }, "The incoming occlusion, from a model's map."),
	share("backFace", 3, "back_face", func(in *Inputs) *float32 { return &in.BackFace }, "1 on the back of a two-sided surface, and 0 on its front."),
	clock("vec3f(in.time.x)", 1, 0),
	clock("vec3f(in.time.y)", 0, 1),
}, coordinateSources()...)

// Indices in Sources.
const (
	localPosition = 0
	WorldPosition = 1
	normalSource  = 2
	uvSource      = 3
	Time          = 4
	localNormal   = 10
	viewSource    = 11
	sizeSource    = 12
	uv2Source     = 13
	CoarseTime    = 17
	FineTime      = 18
)

type coordinate struct {
	source int
	member string
	of     func(*Direction) [3]float32
}

// coordinates lists the sources that change along the surface.
var coordinates = []coordinate{
	{localPosition, "local_position", func(d *Direction) [3]float32 { return d.LocalPosition }},
	{WorldPosition, "world_position", func(d *Direction) [3]float32 { return d.WorldPosition }},
	{uvSource, "uv", func(d *Direction) [3]float32 { return d.UV }},
	{uv2Source, "uv2", func(d *Direction) [3]float32 { return d.UV2 }},
}

func coordinateSources() (sources []Source) {
	for _, c := range coordinates {
		across := Source{WGSL: "in.tangent." + c.member, Range: unbounded, Read: func(in *Inputs) Vector { return FromArray(c.of(&in.Tangent)) }}
		up := Source{WGSL: "in.bitangent." + c.member, Range: unbounded, Read: func(in *Inputs) Vector { return FromArray(c.of(&in.Bitangent)) }}
		if c.source == WorldPosition {
			across.Range, up.Range = direction, direction
		}
		sources = append(sources, across, up, Source{
			WGSL: "surface_hypot(surface_limit(" + across.WGSL + " * in.footprint.x), surface_limit(" + up.WGSL + " * in.footprint.y))", Range: positive,
			Read: func(in *Inputs) Vector {
				return hypot(across.Read(in).scale(in.Footprint[0]).Bounded(), up.Read(in).scale(in.Footprint[1]).Bounded())
			},
		})
	}
	return sources
}

// Along returns the sources that hold a coordinate's change along the tangent and the bitangent, and its width over the pixel.
func Along(source int) (tangent, bitangent, width int, isCoordinate bool) {
	i := slices.IndexFunc(coordinates, func(c coordinate) bool { return c.source == source })
	first := FineTime + 1 + 3*i
	return first, first + 1, first + 2, i >= 0
}

// SourceIndex returns the index of a named source, or -1.
func SourceIndex(name string) int {
	return slices.IndexFunc(Sources[:CoarseTime], func(source Source) bool { return source.Name == name })
}

func sourceNames() []string {
	names := make([]string, CoarseTime)
	for i := range names {
		names[i] = Sources[i].Name
	}
	return names
}
