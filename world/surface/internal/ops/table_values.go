package ops

// Source is one value that the renderer hands to a recipe.
type Source struct {
	Name, Help string
	Format     int
	Type       Type
	// WGSL reads the source, as a triple, from a SurfaceInput called "in".
	WGSL  string
	Range Box
}

var (
	unbounded = Cube(-Limit, Limit)
	direction = Cube(-1, 1)
	unit      = Cube(0, 1)
	positive  = Cube(0, Limit)
)

// Sources lists the surface inputs. The last two have no name: they are time in two parts, for SplitClock.
var Sources = []Source{
	{"localPosition", "The point in the object's own space. Built-in shapes span −0.5 to 0.5.", 1, Vec3, "in.local_position", unbounded},
	{"worldPosition", "The point in the place, in metres.", 1, Vec3, "in.world_position", unbounded},
	{"normal", "The way the surface faces, in world space.", 1, Vec3, "in.normal", direction},
	{"uv", "The texture coordinates, as (u, v, 0).", 1, Vec3, "vec3f(in.uv, 0.0)", Box{{0, 1}, {0, 1}, {}}},
	{"time", "Presentation time in seconds.", 1, Float, "vec3f(in.time.x + in.time.y)", positive},
	{"color", "The incoming colour, after the material's tint and maps.", 1, Vec3, "in.color", unit},
	{"roughness", "The incoming roughness.", 1, Float, "vec3f(in.roughness)", unit},
	{"metalness", "The incoming metalness.", 1, Float, "vec3f(in.metalness)", unit},
	{"emission", "The incoming emission.", 1, Vec3, "in.emission", Cube(0, 20)},
	{"alpha", "The incoming opacity.", 2, Float, "vec3f(in.alpha)", unit},
	{"localNormal", "The way the surface faces, in the object's own space.", 2, Vec3, "in.local_normal", direction},
	{"view", "The direction from the surface to the eye.", 2, Vec3, "in.view", direction},
	{"size", "The object's scale. Times localPosition, it gives metres that move with the object.", 2, Vec3, "in.size", positive},
	{WGSL: "vec3f(in.time.x)", Range: positive},
	{WGSL: "vec3f(in.time.y)", Range: positive},
}

// Indices in Sources.
const (
	WorldPosition = 1
	Time          = 4
	CoarseTime    = 13
	FineTime      = 14
)

// SourceIndex returns the index of a named source, or -1.
func SourceIndex(name string) int {
	for i, source := range Sources[:CoarseTime] {
		if source.Name == name {
			return i
		}
	}
	return -1
}

func sourceNames() []string {
	names := make([]string, CoarseTime)
	for i := range names {
		names[i] = Sources[i].Name
	}
	return names
}

// Output is one property of the surface, with the limits that its value is clamped to.
type Output struct {
	Port
	Low, High float32
	// Incoming names the source that stands in when the output is not wired; without one, zero does.
	Incoming string
}

// Outputs lists the properties that a recipe computes. The optional ones belong to format 2.
var Outputs = [...]Output{
	{port("color", "Colour", Vec3).help("Base colour, linear."), 0, 4, "color"},
	{port("roughness", "Roughness", Float).help("From polished to matte."), 0.06, 1, "roughness"},
	{port("metalness", "Metalness", Float).help("0 for stone, wood and paint; 1 for bare metal."), 0, 1, "metalness"},
	{port("emission", "Emission", Vec3).help("Glow, added before tone mapping. It lights nothing else."), 0, 20, "emission"},
	{Port{Name: "height", Label: "Height", Type: Float, Optional: true, Format: 2, Help: "Relief in metres. It bends the lighting and moves nothing."}, -1, 1, ""},
	{Port{Name: "alpha", Label: "Alpha", Type: Float, Optional: true, Format: 2, Help: "Opacity."}, 0, 1, "alpha"},
	{Port{Name: "offset", Label: "Offset", Type: Vec3, Optional: true, Format: 2, Help: "Moves each vertex, in world metres. Colliders stay put."}, -4, 4, ""},
}

// Indices in Outputs.
const (
	Color = iota
	Roughness
	Metalness
	Emission
	Height
	Alpha
	Offset
)

var valueSetting = Setting{Name: "value", Kind: ValueSetting, Help: "A number or a triple. Colours are linear."}

var valueEntries = []*Entry{
	{Operation: Operation{
		Name: "constant", Title: "Constant", Category: "Values", Format: 1,
		Help:     "A fixed number, vector or colour.",
		Settings: []Setting{valueSetting},
	}},
	{Operation: Operation{
		Name: "parameter", Title: "Parameter", Category: "Values", Format: 2,
		Help: "A value, named by its node's ID, that each object may override.",
		Settings: []Setting{
			valueSetting,
			{Name: "range", Kind: RangeSetting, Help: "The lowest and highest that each component may be: 0 and 1 unless given."},
		},
	}},
	{
		Operation: Operation{
			Name: "input", Title: "Input", Category: "Values", Format: 1,
			Help:     "Something known about the point being shaded: position, normal, UV, time or the incoming surface.",
			Settings: []Setting{choice("source", "", "What to read.", sourceNames()...)},
		},
		ResultIn: func(mode int) Type { return Sources[mode].Type },
	},
	{Operation: Operation{
		Name: "group", Title: "Group", Category: "Groups", Format: 3, Cost: 1,
		Help: "An instance of the group that `group` names. `inputs` gives its inputs by name, and a wire reads `NODE.OUTPUT`. It adds the group's cost.",
	}},
	{Operation: Operation{
		Name: "groupInput", Title: "Group input", Category: "Groups", Format: 3, Only: Group, Synonyms: []string{"argument", "expose"},
		Help:     "An input of the group, named by its node's ID. Its value gives its type and its default.",
		Ports:    []Port{{Name: "a", Label: "Default", Optional: true, Unwired: "value", Help: "A default that is computed, such as a position."}},
		Settings: []Setting{valueSetting},
	}},
	{Operation: Operation{
		Name: "groupOutput", Title: "Group output", Category: "Groups", Format: 3, Only: Group, Synonyms: []string{"result", "return"},
		Help:  "An output of the group, named by its node's ID.",
		Ports: []Port{port("a", "Value", Any)},
	}},
}
